// The strider: a walking gun, slow and tough.

const vector STRIDER_STAND = '0 4 0', STRIDER_WALK = '4 8 0', STRIDER_FIRE = '12 4 0';
const vector STRIDER_PAIN = '16 3 0', STRIDER_DIE = '19 8 0';
// With health below this it is blown to pieces, and leaves no wreck.
const float STRIDER_SHATTERS = -25;

// Steps along `way`, or else as little to one side as it can. It keeps to one side so as to get round things.
float step_along(vector way, float distance)
{
    if (vlen(way) < distance)
        return FALSE;
    float yaw = vectoyaw(way), veer;
    for (veer = 0; veer <= 90; veer += 45)
        if (walkmove(yaw + veer * self.handedness, distance))
            return TRUE;
    self.handedness = -self.handedness;
    return FALSE;
}

void strider_advance()
{
    vector way = flat(self.goal - self.origin);
    if (!step_along(way, STRIDER_SPEED * STRIDE)) {
        loop_frames(STRIDER_STAND);
        return;
    }
    loop_frames(STRIDER_WALK);
    // Only attackers are heard walking: a crowd would take every channel.
    if (self.slot && modulo(self.frame - STRIDER_WALK_x, 4) == 0)
        sound(self, CHAN_BODY, "strider/step.wav", 0.6, ATTN_IDLE);
}

void strider_settle() { self.frame = STRIDER_STAND_x; }

void strider_collapse()
{
    particle(self.origin + random_vector() * 10, '0 0 6', COLOUR_FIRE, 10);
    self.frame += 1;
    if (self.frame < last_frame(STRIDER_DIE))
        think_in(self, STRIDE, strider_collapse);
}

void strider_break_up()
{
    sound(self, CHAN_VOICE, "strider/death.wav", 1, ATTN_NORM * 0.7);
    if (self.health < STRIDER_SHATTERS) {
        throw_scrap(centre_of(self), 6, 260);
        remove(self);
        return;
    }
    play_sprite("progs/s_explod.spr", own_eye(), 6, 0.3, EF_DIMLIGHT);
    throw_scrap(own_eye(), 3, 170);
    self.frame = STRIDER_DIE_x;
    think_in(self, STRIDE, strider_collapse);
}

void enemy_strider()
{
    precache_sound("strider/step.wav");
    precache_sound("strider/death.wav");
    self.sight_sound = "strider/sight.wav";
    self.pain_sound = "strider/pain.wav";
    self.fire_sound = "strider/fire.wav";
    self.idle_frames = STRIDER_STAND;
    self.fire_frames = STRIDER_FIRE;
    self.pain_frames = STRIDER_PAIN;
    self.guns = 2;
    self.muzzle = '24 -14 16';
    self.movetype = MOVETYPE_STEP;
    self.health = STRIDER_HEALTH;
    self.attack_range = STRIDER_RANGE;
    self.yaw_speed = 30;
    self.advance = strider_advance;
    self.settle = strider_settle;
    self.break_up = strider_break_up;
    enlist("progs/strider.mdl");
}
