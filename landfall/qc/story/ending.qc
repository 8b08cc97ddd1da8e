// The end of a level: the ship leaves, the tally, the last words, and what comes next.

const float RAMP_IS_SHUT = 0.6, LIFT_OFF = 1.2, DEPARTURE_ENDS = 7;
// A level with no trigger_ending is won this long after its last enemy dies.
const float VICTORY_PAUSE = 3;
// A player who touches the exit this early is only setting out, and is not told that it is shut.
const float SETTING_OUT = 30;

entity level_exit;
.float is_armed;

void leave_level()
{
    if (level_exit.map != "")
        changelevel(level_exit.map);
    else if (coop || deathmatch)
        changelevel("start");
    else
        localcmd("disconnect\nstartdemos demo1\nmenu_main\n");
}

void begin_finale()
{
    begin_scene(SCENE_FINALE);
    WriteByte(MSG_ALL, SVC_FINALE);
    if (level_exit)
        WriteString(MSG_ALL, "The drill is silent, and for the\nfirst time in months the moon\n"
            "lies still beneath its planet.\n\nYou set a course for home.\n\n"
            "Then the radio crackles. Another\nstation. Four hundred machines.\n\nPress fire to answer the call.");
    else
        WriteString(MSG_ALL, "The last machine sparks, and stops.\n\nNobody will believe your report.\n\n"
            "Thank you for playing Landfall.");
}

void begin_tally()
{
    entity spot = find(world, classname, "info_intermission"), player = next_player(world);
    if (spot) {
        camera_origin = spot.origin;
        camera_angles = spot.mangle;
    } else if (!scene) {
        camera_origin = player.origin + EYE_OFFSET;
        camera_angles = player.v_angle;
    }
    if (ship) {
        ship_sound("ship/ramp.wav", 0);
        ship.model = "";
    }
    begin_scene(SCENE_TALLY);
    WriteByte(MSG_ALL, SVC_INTERMISSION);
}

void departure_frame()
{
    float now = scene_time();
    if (now >= DEPARTURE_ENDS) {
        begin_tally();
        return;
    }
    if (now < LIFT_OFF) {
        park_ship(progress(now, RAMP_IS_SHUT, 0));
    } else {
        if (ship.noise != "ship/engine.wav")
            ship_sound("ship/engine.wav", 1);
        // It leaves by the air that it came through, which is known to be open, and so turns round.
        float away = progress(now, LIFT_OFF, DEPARTURE_ENDS);
        fly_ship(away);
        ship.angles = vec(12 * away, ship.ideal_yaw + 180 * ease(progress(away, 0.15, 0.7)), ship.angles_z);
    }
    aim_camera(camera_place("shot3"), ship.origin + SHIP_MIDDLE);
}

void ending_touch()
{
    if (!is_live_player(other) || scene)
        return;
    if (!self.is_armed) {
        if (self.message != "" && time > SETTING_OUT)
            show_notice(other, self.message);
        return;
    }
    level_exit = self;
    entity player;
    for (player = next_player(world); player; player = next_player(player))
        clear_notice(player);
    if (ship) {
        ship_sound("ship/ramp.wav", 0.6);
        begin_scene(SCENE_DEPARTURE);
    } else {
        begin_tally();
    }
}

void ending_use() { self.is_armed = TRUE; }

void declare_victory()
{
    entity player = next_player(world);
    if (player.health > 0 || coop)
        begin_tally();
    remove(self);
}

void check_victory()
{
    if (killed_monsters == total_monsters && !find(world, classname, "trigger_ending"))
        think_in(spawn(), VICTORY_PAUSE, declare_victory);
}

// Where the tally is watched from.
void info_intermission() {}
