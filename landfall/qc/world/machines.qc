// Brushes other than doors: walls, buttons, lifts and things that spin.

// A lift leaves this long after someone is well on to it, and comes back this long after they step off.
const float LIFT_DELAY = 0.35, LIFT_PATIENCE = 2.5;
// How far in from a lift's edge a rider's middle must be.
const float LIFT_MARGIN = 12;
const float SPIN_DOWN_SECONDS = 4;

.float is_locked;

// Shows its other textures, +a for +0, when it is used.
void wall_use() { self.frame = !self.frame; }

void func_wall()
{
    become_solid_brush();
    self.use = wall_use;
}

void func_illusionary()
{
    self.angles = '0 0 0';
    setmodel(self, self.model);
    makestatic(self);
}

void button_release()
{
    self.frame = 0;
    mover_go_home();
}

void button_arrive()
{
    fire_targets(self.goalentity, self.message);
    if (self.wait >= 0)
        mover_think_in(self.wait, button_release);
}

void button_press()
{
    if (self.stage != AT_HOME)
        return;
    self.goalentity = other;
    self.frame = 1;
    mover_go_out();
    sound(self, CHAN_VOICE, "world/button.wav", 1, ATTN_NORM);
}

void button_touch()
{
    if (is_live_player(other))
        button_press();
}

void func_button()
{
    precache_sound("world/button.wav");
    become_slider(40, 1, 4);
    self.on_arrival = button_arrive;
    self.touch = button_touch;
    self.use = button_press;
}

float is_well_aboard(entity rider)
{
    return rider.origin_z > self.absmax_z
        && rider.origin_x > self.absmin_x + LIFT_MARGIN && rider.origin_x < self.absmax_x - LIFT_MARGIN
        && rider.origin_y > self.absmin_y + LIFT_MARGIN && rider.origin_y < self.absmax_y - LIFT_MARGIN;
}

// Someone who stands on a brush touches it in every frame.
void lift_touch()
{
    if (!is_live_player(other))
        return;
    if (self.is_locked) {
        if (self.message != "")
            show_notice(other, self.message);
    } else if (self.stage == AT_END) {
        mover_wait_and_return();
    } else if (self.stage == AT_HOME && self.nextthink <= self.ltime && is_well_aboard(other)) {
        mover_think_in(LIFT_DELAY, mover_go_out);
    }
}

void lift_unlock() { self.is_locked = FALSE; }

void func_plat()
{
    self.move_sound = precache_sound("world/lift_move.wav");
    self.stop_sound = precache_sound("world/lift_stop.wav");
    become_solid_brush();
    if (!self.speed)
        self.speed = 150;
    if (!self.wait)
        self.wait = LIFT_PATIENCE;
    self.end = self.origin;
    self.home = self.end - vec(0, 0, pick(self.height, self.height, self.size_z - 8));
    setorigin(self, self.home);
    self.is_locked = self.targetname != "";
    self.on_arrival = mover_wait_and_return;
    self.touch = lift_touch;
    self.use = lift_unlock;
    self.blocked = mover_reverse;
}

void spinner_slow_down()
{
    self.count -= STRIDE;
    self.avelocity = self.movedir * progress(self.count, 0, SPIN_DOWN_SECONDS);
    if (self.count > 0)
        think_in(self, STRIDE, spinner_slow_down);
}

void spinner_use()
{
    self.use = do_nothing;
    self.movedir = self.avelocity;
    self.count = SPIN_DOWN_SECONDS;
    spinner_slow_down();
}

// Quake cannot collide with a turned brush, so this is not solid.
void func_spinner()
{
    self.movetype = MOVETYPE_NOCLIP;
    self.use = spinner_use;
    setmodel(self, self.model);
}
