// What doors, lifts and buttons share: a brush that slides between home and one other place.
// The engine gives such a brush its own clock, .ltime, which stands still while it is blocked.

const float ANGLE_UP = -1, ANGLE_DOWN = -2;

enum { AT_HOME, GOING_OUT, AT_END, GOING_HOME };

.float stage;
.vector home, end;
.string move_sound, stop_sound;
// Called when it gets to its end.
.void() on_arrival;

void mover_think_in(float seconds, void() thought)
{
    self.think = thought;
    self.nextthink = self.ltime + greater(seconds, 0.01);
}

// A sound comes from the middle of a brush entity, wherever its origin is.
void mover_sound(string path)
{
    if (path != "")
        sound(self, CHAN_BODY, path, 1, ATTN_NORM);
}

void mover_arrive()
{
    self.velocity = '0 0 0';
    mover_sound(self.stop_sound);
    if (self.stage == GOING_OUT) {
        self.stage = AT_END;
        setorigin(self, self.end);
        self.on_arrival();
    } else {
        self.stage = AT_HOME;
        setorigin(self, self.home);
    }
}

void mover_travel(float going, vector destination)
{
    vector way = destination - self.origin;
    float seconds = greater(vlen(way) / self.speed, 0.01);
    self.stage = going;
    self.velocity = way * (1 / seconds);
    mover_sound(self.move_sound);
    mover_think_in(seconds, mover_arrive);
}

void mover_go_out() { mover_travel(GOING_OUT, self.end); }
void mover_go_home() { mover_travel(GOING_HOME, self.home); }

// Goes home after its `wait`, unless that is -1.
void mover_wait_and_return()
{
    if (self.wait >= 0)
        mover_think_in(self.wait, mover_go_home);
}

// Nothing is ever crushed: the brush goes back the way it came.
void mover_reverse()
{
    if (self.stage == GOING_HOME)
        mover_go_out();
    else
        mover_go_home();
}

void become_solid_brush()
{
    self.angles = '0 0 0';
    self.solid = SOLID_BSP;
    self.movetype = MOVETYPE_PUSH;
    setmodel(self, self.model);
}

// Sets it up to slide along its `angle` by its own length, less its `lip`.
void become_slider(float usual_speed, float usual_wait, float usual_lip)
{
    vector way = heading(self.angles_y);
    if (self.angles_y == ANGLE_UP)
        way = '0 0 1';
    else if (self.angles_y == ANGLE_DOWN)
        way = '0 0 -1';
    become_solid_brush();
    if (!self.speed)
        self.speed = usual_speed;
    if (!self.wait)
        self.wait = usual_wait;
    if (!self.lip)
        self.lip = usual_lip;
    float length = vec(fabs(way_x), fabs(way_y), fabs(way_z)) * self.size;
    self.home = self.origin;
    self.end = self.home + way * (length - self.lip);
}
