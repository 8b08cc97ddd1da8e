// Arithmetic, and small things that every part needs.

float pick(float condition, float if_so, float if_not)
{
    if (condition)
        return if_so;
    return if_not;
}

string pick_text(float condition, string if_so, string if_not)
{
    if (condition)
        return if_so;
    return if_not;
}

vector vec(float x, float y, float z)
{
    vector v;
    v_x = x;
    v_y = y;
    v_z = z;
    return v;
}

float without(float bits, float unwanted) { return bits - (bits & unwanted); }
float lesser(float a, float b) { return pick(a < b, a, b); }
float greater(float a, float b) { return pick(a > b, a, b); }
float clamp(float value, float low, float high) { return lesser(greater(value, low), high); }
float random_between(float low, float high) { return low + (high - low) * random(); }
float random_sign() { return pick(random() < 0.5, -1, 1); }

// A point in the cube from -1 to 1.
vector random_vector() { return vec(random_between(-1, 1), random_between(-1, 1), random_between(-1, 1)); }

float modulo(float value, float period) { return value - floor(value / period) * period; }

// The shortest turn between two angles, from -180 to 180.
float turn_between(float from, float to) { return modulo(to - from + 180, 360) - 180; }

// Goes from 0 to 1 as `value` goes from `from` to `to`.
float progress(float value, float from, float to) { return clamp((value - from) / (to - from), 0, 1); }

// The same range, with a gentle start and end.
float ease(float part) { return part * part * (3 - 2 * part); }

vector flat(vector v) { return vec(v_x, v_y, 0); }
vector centre_of(entity e) { return e.origin + (e.mins + e.maxs) * 0.5; }

// The level unit vector at `yaw`. It overwrites v_forward, v_right and v_up.
vector heading(float yaw)
{
    makevectors(vec(0, yaw, 0));
    return v_forward;
}

const float DEGREES_IN_RADIAN = 57.29578;

// The view angles that look along `direction`. vectoangles gives whole degrees, which would make a pan
// judder, so what it leaves over is measured and added.
vector view_along(vector direction)
{
    vector view = vectoangles(direction);
    view_x = turn_between(view_x, 0);
    makevectors(view);
    direction = normalize(direction);
    view_x -= (direction * v_up) * DEGREES_IN_RADIAN;
    view_y -= (direction * v_right) * DEGREES_IN_RADIAN / greater(vlen(flat(direction)), 0.1);
    return view;
}

float is_clear_between(vector from, vector to)
{
    traceline(from, to, WALLS_ONLY, self);
    return trace_fraction == 1;
}

float is_live_player(entity e) { return (e.flags & FL_CLIENT) && e.health > 0; }

// The player after `player`, or the first after `world`.
entity next_player(entity player) { return find(player, classname, "player"); }

void think_in(entity e, float seconds, void() thought)
{
    e.think = thought;
    e.nextthink = time + seconds;
}

void do_nothing() {}
void remove_self() { remove(self); }

// Runs `action` as `actor`, with `cause` as `other`.
void call_as(entity actor, entity cause, void() action)
{
    entity old_self = self, old_other = other;
    self = actor;
    other = cause;
    action();
    self = old_self;
    other = old_other;
}

// An animation is a vector: its first frame, and how many frames it has.
float last_frame(vector animation) { return animation_x + animation_y - 1; }

// Steps to the next frame of `animation`, round and round.
void loop_frames(vector animation)
{
    self.frame += 1;
    if (self.frame < animation_x || self.frame >= animation_x + animation_y)
        self.frame = animation_x;
}

// Gives a map's point entity its model and box.
void take_shape(string path, vector low, vector high)
{
    setmodel(self, precache_model(path));
    setsize(self, low, high);
}

// Gives whether there was one. A mapper hears of it under `developer 1` if not.
float drop_to_floor()
{
    if (droptofloor())
        return TRUE;
    dprint(self.classname, " has no floor at ", vtos(self.origin), "\n");
    return FALSE;
}
