// Fire, then cool down. The rule and its numbers are in balance.qc.

// An enemy must face within this many degrees of its target.
const float FIRING_ARC = 30;

// Of a target: when the next enemy may start on it.
.float next_burst;

// Of an enemy
.vector fire_frames;    // for each gun in turn, a flash and then a recoil
.float guns;
.vector muzzle;         // the first gun's: forward, right and up from the origin. A second gun mirrors it
.string fire_sound;
.float shots_left;

void enemy_hunt();

float may_fire()
{
    if (!self.slot || !self.has_clear_shot || time < self.gun_ready || time < self.enemy.next_burst)
        return FALSE;
    return holds_slot() && fabs(turn_between(self.angles_y, self.ideal_yaw)) < FIRING_ARC;
}

// Every burst ends here, whether it is finished or cut short.
void end_burst()
{
    self.shots_left = 0;
    self.effects = without(self.effects, EF_PENTALIGHT);
    self.gun_ready = time + cool_down + cool_down_extra * random();
}

void fire_bolt()
{
    float gun = modulo(self.shots_left, self.guns);
    self.frame = self.fire_frames_x + gun * 2;
    vector from = self.origin + heading(self.angles_y) * self.muzzle_x;
    from += v_right * pick(gun, -self.muzzle_y, self.muzzle_y) + v_up * self.muzzle_z;
    if (!is_clear_between(own_eye(), from))
        from = own_eye();
    vector direction = normalize(self.last_seen_at + '0 0 12' - from);
    launch_enemy_bolt(from, normalize(direction + random_vector() * bolt_scatter));
    sound(self, CHAN_WEAPON, self.fire_sound, 1, ATTN_NORM * 0.7);
}

void burst_shoot();

void burst_recover()
{
    self.frame += 1;
    if (self.shots_left > 0 && !has_lost_interest()) {
        think_in(self, shot_interval / 2, burst_shoot);
        return;
    }
    end_burst();
    // The target may have moved, so that another slot is nearer now.
    if (holds_slot())
        request_slot(self.enemy);
    think_in(self, 0.1, enemy_hunt);
}

void burst_shoot()
{
    look_at_enemy();
    refresh_slot();
    face_business();
    self.effects = without(self.effects, EF_PENTALIGHT);
    self.shots_left -= 1;
    fire_bolt();
    think_in(self, shot_interval / 2, burst_recover);
}

void begin_burst()
{
    self.enemy.next_burst = time + burst_spacing;
    self.shots_left = burst_shots;
    self.effects |= EF_PENTALIGHT;
    self.frame = last_frame(self.fire_frames);
    self.velocity = self.velocity * 0.2;
    refresh_slot();
    think_in(self, wind_up, burst_shoot);
}
