// What the engine leaves to the game: jumping, swimming up, climbing out of water, landing and footsteps.

const float JUMP_SPEED = 270, SWIM_UP_SPEED = 110, CLIMB_OUT_SPEED = 260;
// Landing faster than these is heard, and hurts.
const float HARD_LANDING = 300, HARMFUL_LANDING = 700;
const float FOOTSTEP_LENGTH = 110;
const float WAIST_DEEP = 2;

.float fall_speed;
.float since_footstep, is_left_foot;
.float next_hazard;

void precache_movement()
{
    precache_sound("player/jump.wav");
    precache_sound("player/land.wav");
    precache_sound("player/step1.wav");
    precache_sound("player/step2.wav");
    precache_sound("player/splash.wav");
}

void handle_jump()
{
    if (!self.button2) {
        self.flags |= FL_JUMPRELEASED;
    } else if (self.waterlevel >= WAIST_DEEP) {
        self.velocity_z = greater(self.velocity_z, SWIM_UP_SPEED);
    } else if ((self.flags & FL_ONGROUND) && (self.flags & FL_JUMPRELEASED)) {
        self.flags = without(self.flags, FL_ONGROUND | FL_JUMPRELEASED);
        self.velocity_z += JUMP_SPEED;
        sound(self, CHAN_BODY, "player/jump.wav", 0.7, ATTN_NORM);
    }
}

// A swimmer who faces a wall at the chest, with air over it, is thrown up on to it.
void climb_out_of_water()
{
    if (self.waterlevel != WAIST_DEEP || (self.flags & FL_WATERJUMP))
        return;
    vector reach = heading(self.v_angle_y) * 26, chest = self.origin + '0 0 6', overhead = self.origin + '0 0 42';
    if (!is_clear_between(overhead, overhead + reach) || is_clear_between(chest, chest + reach))
        return;
    self.flags |= FL_WATERJUMP;
    self.movedir = flat(trace_plane_normal) * -60;
    self.velocity_z = CLIMB_OUT_SPEED;
    // The engine steers by .movedir until this time, or until the player is out.
    self.teleport_time = time + 1;
}

void feel_liquid()
{
    if (!self.waterlevel) {
        self.flags = without(self.flags, FL_INWATER);
        return;
    }
    if (!(self.flags & FL_INWATER)) {
        self.flags |= FL_INWATER;
        sound(self, CHAN_BODY, "player/splash.wav", 1, ATTN_NORM);
        particle(self.origin - '0 0 16', '0 0 7', COLOUR_WATER, 40);
    }
    if ((self.watertype == CONTENT_SLIME || self.watertype == CONTENT_LAVA) && time >= self.next_hazard) {
        self.next_hazard = time + 0.5;
        hurt(self, world, world, self.waterlevel * pick(self.watertype == CONTENT_LAVA, 15, 3));
    }
}

void feel_landing()
{
    if ((self.flags & FL_ONGROUND) && self.fall_speed > HARD_LANDING && !self.waterlevel) {
        sound(self, CHAN_BODY, "player/land.wav", 1, ATTN_NORM);
        self.punchangle_x = lesser(self.fall_speed / 140, 5);
        if (self.fall_speed > HARMFUL_LANDING)
            hurt(self, world, world, 5);
    }
    self.fall_speed = pick(self.flags & FL_ONGROUND, 0, -self.velocity_z);
}

void sound_footsteps()
{
    if (!(self.flags & FL_ONGROUND) || self.waterlevel >= WAIST_DEEP)
        return;
    self.since_footstep += vlen(flat(self.velocity)) * frametime;
    if (self.since_footstep < FOOTSTEP_LENGTH)
        return;
    self.since_footstep = 0;
    self.is_left_foot = !self.is_left_foot;
    string step = pick_text(self.is_left_foot, "player/step1.wav", "player/step2.wav");
    sound(self, CHAN_AUTO, pick_text(self.waterlevel, "player/splash.wav", step), 0.35, ATTN_IDLE);
}
