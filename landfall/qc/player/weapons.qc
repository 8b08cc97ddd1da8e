// The pulse cannon and the launcher. Cells are kept in .ammo_shells and charges in .ammo_nails, which are the
// status bar's first two counts.

const float WEAPON_IDLE = 0;
const vector WEAPON_FIRE = '1 4 0';
const float SWITCH_SECONDS = 0.2;

const float IMPULSE_PULSE_CANNON = 1, IMPULSE_LAUNCHER = 2, IMPULSE_CHEAT = 9;
const float IMPULSE_NEXT = 10, IMPULSE_PREVIOUS = 12, IMPULSE_OBJECTIVE = 20;

.float next_recharge;

void precache_weapons()
{
    precache_model("progs/v_pulse.mdl");
    precache_model("progs/v_launch.mdl");
    precache_sound("weapons/pulse.wav");
    precache_sound("weapons/launch.wav");
    precache_sound("weapons/empty.wav");
}

// Brings the status bar and the weapon in hand up to date.
void show_weapon()
{
    self.items = without(self.items, IT_CELLS | IT_CHARGES);
    if (self.weapon == IT_LAUNCHER) {
        self.weaponmodel = "progs/v_launch.mdl";
        self.currentammo = self.ammo_nails;
        self.items |= IT_CHARGES;
    } else {
        self.weaponmodel = "progs/v_pulse.mdl";
        self.currentammo = self.ammo_shells;
        self.items |= IT_CELLS;
    }
}

void select_weapon(entity player, float which)
{
    if (player.weapon == which || !(player.items & which))
        return;
    player.weapon = which;
    player.weaponframe = WEAPON_IDLE;
    player.nextthink = 0;
    player.gun_ready = greater(player.gun_ready, time + SWITCH_SECONDS);
}

// The player's think function belongs to the weapon, as engines blend its frames over the time between thoughts.
void weapon_animate()
{
    self.weaponframe = pick(self.weaponframe < last_frame(WEAPON_FIRE), self.weaponframe + 1, WEAPON_IDLE);
    if (self.weaponframe != WEAPON_IDLE)
        think_in(self, self.frame_seconds, weapon_animate);
}

// Fires from `offset` (forward, right, up) at what is under the crosshair, and kicks the view up by `kick`.
void discharge(void(vector from, vector direction) shoot, vector offset, float interval, float kick)
{
    makevectors(self.v_angle);
    vector eye = self.origin + self.view_ofs, ahead = v_forward;
    vector from = eye + ahead * offset_x + v_right * offset_y + v_up * offset_z;
    traceline(eye, eye + ahead * 4096, WALLS_AND_BODIES, self);
    vector mark = trace_endpos;
    if (vlen(mark - eye) < offset_x * 2 || !is_clear_between(eye, from) || !is_clear_between(from, mark - ahead * 16))
        shoot(eye, ahead);
    else
        shoot(from, normalize(mark - from));

    self.punchangle_x = -kick;
    // Counted from when it was due, so that the rate of fire does not depend on the length of a frame.
    self.gun_ready = greater(self.gun_ready, time - frametime) + interval;
    self.weaponframe = WEAPON_FIRE_x;
    self.frame_seconds = lesser(interval / WEAPON_FIRE_y, 0.12);
    think_in(self, self.frame_seconds, weapon_animate);
}

void pull_trigger()
{
    if (self.weapon == IT_LAUNCHER && self.ammo_nails >= 1) {
        self.ammo_nails -= 1;
        sound(self, CHAN_WEAPON, "weapons/launch.wav", 1, ATTN_NORM);
        discharge(launch_charge, '32 7 -7', CHARGE_INTERVAL, 4);
    } else if (self.weapon == IT_PULSE_CANNON && self.ammo_shells >= 1) {
        self.ammo_shells -= 1;
        self.next_recharge = time + RECHARGE_DELAY;
        sound(self, CHAN_WEAPON, "weapons/pulse.wav", random_between(0.7, 0.9), ATTN_NORM);
        discharge(launch_pulse, '32 7 -6', PULSE_INTERVAL, 1.6);
    } else {
        sound(self, CHAN_WEAPON, "weapons/empty.wav", 0.8, ATTN_IDLE);
        self.gun_ready = time + 0.4;
        select_weapon(self, IT_PULSE_CANNON);
    }
}

// The cannon makes a few cells of its own, so that no player is ever left helpless.
void recharge()
{
    if (self.ammo_shells < RECHARGE_LIMIT && time >= self.next_recharge) {
        self.ammo_shells += 1;
        self.next_recharge = time + RECHARGE_INTERVAL;
    }
}

void give_everything()
{
    self.items |= IT_LAUNCHER | IT_ARMOR;
    self.ammo_shells = MOST_CELLS;
    self.ammo_nails = MOST_CHARGES;
    self.armorvalue = MOST_ARMOR;
    self.armortype = ARMOR_SHARE;
}

void obey_impulse()
{
    switch (self.impulse) {
    case IMPULSE_PULSE_CANNON:
        select_weapon(self, IT_PULSE_CANNON);
        break;
    case IMPULSE_LAUNCHER:
        select_weapon(self, IT_LAUNCHER);
        break;
    case IMPULSE_NEXT:
    case IMPULSE_PREVIOUS:
        select_weapon(self, pick(self.weapon == IT_LAUNCHER, IT_PULSE_CANNON, IT_LAUNCHER));
        break;
    case IMPULSE_CHEAT:
        if (!coop && !deathmatch)
            give_everything();
        break;
    case IMPULSE_OBJECTIVE:
        if (objective != "")
            show_notice(self, objective);
        break;
    }
    self.impulse = 0;
}

// Runs for each living player in each frame.
void handle_weapons()
{
    if (self.impulse)
        obey_impulse();
    if (self.button0 && time >= self.gun_ready)
        pull_trigger();
    recharge();
    show_weapon();
}
