// Scenes, in which every player watches through one camera.
//
// A scene is a function of the time since it began, and all its state is in globals and fields, so a game
// that is saved in the middle of one carries on when loaded. Watchers are carried to the camera, since an
// engine sends a client only what its player could see.

enum { SCENE_NONE, SCENE_LANDING, SCENE_DEPARTURE, SCENE_TALLY, SCENE_FINALE };

float scene, scene_start;
vector camera_origin, camera_angles;

// Run once a frame, and when a watcher presses fire or jump.
void scene_frame();
void scene_skip();

.float was_pressing;

// Presses in a scene's first moments were meant for what came before it.
const float SKIP_GUARD = 0.5;

float scene_time() { return time - scene_start; }

void begin_scene(float which)
{
    scene = which;
    scene_start = time;
    scene_frame();
}

void aim_camera(vector from, vector subject)
{
    camera_origin = from;
    camera_angles = view_along(subject - from);
}

// Whether the player has pressed fire or jump since this was last asked.
float has_just_pressed()
{
    float was = self.was_pressing;
    self.was_pressing = (self.button0 || self.button2);
    return self.was_pressing && !was;
}

void become_watcher()
{
    self.is_watching = TRUE;
    self.was_pressing = TRUE;
    self.movetype = MOVETYPE_NONE;
    self.solid = SOLID_NOT;
    self.takedamage = DAMAGE_NO;
    self.flags = without(self.flags, FL_ONGROUND);
    // This hides it from others. It keeps its .modelindex, without which QuakeSpasm does not move the view.
    self.model = "";
    self.nextthink = 0;
    self.velocity = self.view_ofs = self.punchangle = '0 0 0';
    self.weaponmodel = "";
}

void follow_camera()
{
    setorigin(self, camera_origin);
    self.angles = self.v_angle = camera_angles;
    self.fixangle = TRUE;
}

// Runs for each player in each frame of a scene.
void watch_scene()
{
    if (!self.is_watching)
        become_watcher();
    if (has_just_pressed() && scene_time() > SKIP_GUARD)
        scene_skip();
    follow_camera();
}

// Where a scene's camera stands, by its targetname.
void info_camera() {}

// The camera called `name`, or else the player's start.
vector camera_place(string name)
{
    entity camera = find(world, targetname, name);
    if (!camera)
        camera = find(world, classname, "info_player_start");
    return camera.origin;
}
