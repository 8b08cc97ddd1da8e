// The drone: a flier, fast and frail. It steers by velocity, so it swoops, banks and is thrown by blasts.

const vector DRONE_HOVER = '0 4 0', DRONE_FIRE = '4 3 0', DRONE_PAIN = '7 2 0';
// It flies between these heights above a target that it can see.
const float DRONE_LOW = 30, DRONE_HIGH = 110;
// The part of the difference from its wanted velocity that it makes up in a STRIDE.
const float DRONE_AGILITY = 0.3;

.float last_bump;

void drone_touch() { self.last_bump = time; }

vector drone_course()
{
    vector way = self.goal - self.origin;
    float altitude = pick(self.sees_enemy, DRONE_LOW + (DRONE_HIGH - DRONE_LOW) * self.shyness, 12);
    way_z = self.last_seen_at_z + altitude - self.origin_z;
    vector course = normalize(way) * lesser(vlen(way) * 4, DRONE_SPEED);
    if (time < self.last_bump + STRIDE * 2) {
        if (random() < 0.08)
            self.handedness = -self.handedness;
        course += vec(-course_y, course_x, 0) * self.handedness;
    }
    return course;
}

void drone_advance()
{
    self.flags = without(self.flags, FL_ONGROUND);
    self.velocity += (drone_course() - self.velocity) * DRONE_AGILITY;
    float forward = self.velocity * heading(self.angles_y), sideways = self.velocity * v_right;
    self.angles_x = clamp(forward * -0.05, -15, 15);
    self.angles_z = clamp(sideways * 0.1, -25, 25);
    loop_frames(DRONE_HOVER);
}

// The engine spends nothing on a flier that is "on the ground".
void drone_settle()
{
    self.velocity = '0 0 0';
    self.angles = vec(0, self.angles_y, 0);
    self.flags |= FL_ONGROUND;
}

void drone_break_up()
{
    sound(self, CHAN_VOICE, "drone/death.wav", 1, ATTN_NORM * 0.7);
    play_sprite("progs/s_explod.spr", centre_of(self), 6, 0.4, EF_DIMLIGHT);
    particle(centre_of(self), '0 0 3', COLOUR_FIRE, 60);
    throw_scrap(centre_of(self), 4, 190);
    remove(self);
}

void enemy_drone()
{
    precache_sound("drone/death.wav");
    self.sight_sound = "drone/sight.wav";
    self.pain_sound = "drone/pain.wav";
    self.fire_sound = "drone/fire.wav";
    self.idle_frames = DRONE_HOVER;
    self.fire_frames = DRONE_FIRE;
    self.pain_frames = DRONE_PAIN;
    self.guns = 1;
    self.muzzle = '18 0 -5';
    self.movetype = MOVETYPE_FLY;
    self.flags = FL_FLY;
    self.health = DRONE_HEALTH;
    self.attack_range = DRONE_RANGE;
    self.yaw_speed = 40;
    self.touch = drone_touch;
    self.advance = drone_advance;
    self.settle = drone_settle;
    self.break_up = drone_break_up;
    enlist("progs/drone.mdl");
}
