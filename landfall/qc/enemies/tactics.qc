// Where an enemy wants to be. Choosing costs traces and searches, so it is done a few times a second at most,
// and in between the enemy only heads for its `goal`.

// An enemy weaves this many degrees to each side of its slot, which keeps it well inside its own sector.
const float WEAVE = 13;
// It goes round its target, and never through, by turning at most this far at a time.
const float ORBIT_STEP = 35;
// Those without a slot keep between these distances from the target, and this far from each other.
const float WAIT_NEAR = 480, WAIT_FAR = 1100, ELBOW_ROOM = 110;
const float WALL_MARGIN = 40;

.vector goal;
.float next_plan;
.float attack_range;
// 1 or -1: the way that it weaves, and goes round obstacles.
.float handedness;
// Its own favourite distance, from 0 to 1 of the way from WAIT_NEAR to WAIT_FAR.
.float shyness;

// The point at `distance` from self's enemy along `yaw`, or as near to it as the walls allow.
vector place_around_enemy(float yaw, float distance)
{
    vector outward = heading(yaw), from = self.enemy.origin;
    from_z = greater(from_z, self.origin_z);
    traceline(from, from + outward * distance, WALLS_ONLY, self);
    return trace_endpos - outward * pick(trace_fraction < 1, WALL_MARGIN, 0);
}

vector place_in_slot()
{
    float side = vectoyaw(self.origin - self.enemy.origin);
    float turn = turn_between(side, self.slot.bearing + WEAVE * self.handedness);
    if (fabs(turn) < 4)
        self.handedness = -self.handedness;
    vector place = place_around_enemy(side + clamp(turn, -ORBIT_STEP, ORBIT_STEP), self.attack_range);
    // In a corridor the slot may be against a wall, and standing there would mean hugging the target.
    if (vlen(flat(place - self.enemy.origin)) < self.attack_range * 0.5)
        return place_around_enemy(side, self.attack_range);
    return place;
}

// The way out of the crowd, longer the tighter the crowd is.
vector crowd_pressure()
{
    vector push;
    push = '0 0 0';
    entity e;
    for (e = findradius(self.origin, ELBOW_ROOM); e; e = e.chain)
        if ((e.flags & FL_MONSTER) && e != self)
            push += normalize(flat(self.origin - e.origin));
    return push;
}

vector place_to_wait()
{
    vector away = flat(self.origin - self.enemy.origin);
    float wanted = WAIT_NEAR + (WAIT_FAR - WAIT_NEAR) * self.shyness;
    vector outward = normalize(away), around = vec(-outward_y, outward_x, 0) * self.handedness;
    vector shift = outward * clamp(wanted - vlen(away), -160, 160) + crowd_pressure() * ELBOW_ROOM;
    return self.origin + shift + around * random_between(0, 110);
}

// Looks, sees to its slot, and chooses a goal.
void make_plan()
{
    look_at_enemy();
    if (self.has_clear_shot) {
        if (holds_slot())
            refresh_slot();
        else
            request_slot(self.enemy);
    }
    if (!self.sees_enemy) {
        self.goal = self.last_seen_at + crowd_pressure() * ELBOW_ROOM;
        self.next_plan = time + random_between(0.4, 0.7);
    } else if (holds_slot()) {
        self.goal = place_in_slot();
        self.next_plan = time + 0.25;
    } else {
        self.goal = place_to_wait();
        self.next_plan = time + random_between(0.7, 1.3);
    }
}

// Turns to the enemy if it is in sight, and otherwise to where self is going.
void face_business()
{
    if (self.sees_enemy)
        self.ideal_yaw = vectoyaw(self.enemy.origin - self.origin);
    else
        self.ideal_yaw = vectoyaw(self.goal - self.origin);
    ChangeYaw();
}
