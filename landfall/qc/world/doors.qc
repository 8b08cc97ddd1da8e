// Sliding doors. Leaves that touch are one door, led by the first of them.

// How far from a door it notices someone.
const vector DOOR_REACH = '90 90 8';

.entity leader, next_leaf;
.float next_rattle;

void leaf_open()
{
    if (self.stage == AT_END) {
        mover_wait_and_return();
    } else if (self.stage != GOING_OUT) {
        if (self.stage == AT_HOME)
            fire_targets(other, "");
        self.leader.message = "";
        mover_go_out();
    }
}

// Opens self's whole door for `other`, or holds it open.
void door_open()
{
    entity leaf;
    for (leaf = self.leader; leaf; leaf = leaf.next_leaf)
        call_as(leaf, other, leaf_open);
}

void door_blocked()
{
    if (self.stage == GOING_HOME)
        door_open();
}

void door_sensor_touch()
{
    entity door = self.leader;
    if (door.targetname == "") {
        if (is_live_player(other) || ((other.flags & FL_MONSTER) && other.enemy))
            door_open();
    } else if (is_live_player(other) && door.message != "") {
        if (time >= self.next_rattle)
            sound(door, CHAN_VOICE, "world/locked.wav", 1, ATTN_NORM);
        self.next_rattle = time + 1;
        show_notice(other, door.message);
    }
}

float boxes_touch(vector low, vector high, entity e)
{
    return low_x <= e.absmax_x && low_y <= e.absmax_y && low_z <= e.absmax_z
        && high_x >= e.absmin_x && high_y >= e.absmin_y && high_z >= e.absmin_z;
}

// Takes the lead of every leaf that touches self, and surrounds them all with a sensor.
void door_assemble()
{
    if (self.leader)
        return;
    self.leader = self;
    vector low = self.absmin, high = self.absmax;
    entity leaf;
    for (leaf = find(self, classname, "func_door"); leaf; leaf = find(leaf, classname, "func_door")) {
        if (leaf.leader || !boxes_touch(low, high, leaf))
            continue;
        leaf.leader = self;
        leaf.next_leaf = self.next_leaf;
        self.next_leaf = leaf;
        // One voice is enough.
        leaf.move_sound = leaf.stop_sound = "";
        if (leaf.targetname != "" && self.targetname == "")
            self.targetname = leaf.targetname;
        if (leaf.message != "")
            self.message = leaf.message;
        low = vec(lesser(low_x, leaf.absmin_x), lesser(low_y, leaf.absmin_y), lesser(low_z, leaf.absmin_z));
        high = vec(greater(high_x, leaf.absmax_x), greater(high_y, leaf.absmax_y), greater(high_z, leaf.absmax_z));
    }
    entity sensor = spawn();
    sensor.classname = "door_sensor";
    sensor.leader = self;
    sensor.solid = SOLID_TRIGGER;
    sensor.touch = door_sensor_touch;
    setsize(sensor, low - DOOR_REACH, high + DOOR_REACH);
}

void func_door()
{
    self.move_sound = precache_sound("world/door_move.wav");
    self.stop_sound = precache_sound("world/door_stop.wav");
    precache_sound("world/locked.wav");
    become_slider(160, 3, 8);
    self.on_arrival = mover_wait_and_return;
    self.use = door_open;
    self.blocked = door_blocked;
    mover_think_in(0.05, door_assemble);
}
