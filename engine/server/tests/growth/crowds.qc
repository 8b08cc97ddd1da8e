// Fills a square room with `temp1` of something, evenly, using the builtins that real game code uses.

.float tick;

// Where number `i` goes when they are `gap` apart.
vector(float i, float gap) place_for = {
    local float across, row;
    across = cvar("saved1");
    row = floor(i / across);
    return ('1 0 0' * (i - row * across) + '0 1 0' * row - '0.5 0.5 0' * (across - 1)) * gap;
};

entity(string class, float movement, float solidity, vector at) thing = {
    local entity e;
    e = spawn();
    e.classname = class;
    e.movetype = movement;
    e.solid = solidity;
    setmodel(e, "progs/box.mdl");
    setorigin(e, at);
    return e;
};

void() vanish = { remove(self); };

void() shoot = {
    local entity nail;
    nail = thing("nail", MOVETYPE_FLYMISSILE, SOLID_BBOX, self.origin);
    setsize(nail, '0 0 0', '0 0 0');
    makevectors(self.angles);
    nail.owner = self;
    nail.velocity = v_forward * 1000;
    nail.touch = nail.think = vanish;
    nail.nextthink = time + 0.1;
};

// A monster's tenth of a second: it looks for the player and steps. Now and then it does more.
void() walk = {
    local entity near;
    self.nextthink = time + 0.1;
    self.tick = (self.tick + 1) & 7;
    self.frame = self.tick & 1;
    checkclient();
    traceline(self.origin, '0 0 30', FALSE, self);
    ChangeYaw();
    if (!walkmove(self.angles_y, 8))
        self.ideal_yaw = random() * 360;
    if (self.tick == 1)
        self.goalentity = find(world, targetname, self.target);
    if (self.tick == 3)
        for (near = findradius(self.origin, 120); near; near = near.chain)
            near.enemy = self;
    if (self.tick == 5)
        shoot();
    if (self.tick == 7)
        self.message = ftos(self.origin_x);
};

void() crowd_of_walkers = {
    local entity e;
    local float i;
    for (i = 0; i < cvar("temp1"); i = i + 1) {
        e = thing("walker", MOVETYPE_STEP, SOLID_SLIDEBOX, place_for(i, 80) + '0 0 25');
        setsize(e, '-16 -16 -24', '16 16 32');
        e.flags = FL_MONSTER;
        e.yaw_speed = 30;
        e.angles_y = e.ideal_yaw = random() * 360;
        e.target = "goal";
        e.tick = i & 7;
        e.think = walk;
        e.nextthink = time + 0.3 + random() * 0.1;
    }
    // The last place that a scan would look.
    spawn().targetname = "goal";
};

void() reverse = {
    self.velocity = '0 0 0' - self.velocity;
    self.nextthink = self.ltime + 0.5;
};

// Each lift has a monster on it, an item beside it, and two entities that do nothing.
void() crowd_of_lifts = {
    local entity e;
    local vector at;
    local float i;
    for (i = 0; i < cvar("temp1"); i = i + 1) {
        at = place_for(i, 160);
        e = thing("lift", MOVETYPE_PUSH, SOLID_BSP, at);
        setmodel(e, self.model);
        e.velocity = '20 0 60';
        e.think = reverse;
        e.nextthink = 0.5;
        e = thing("rider", MOVETYPE_STEP, SOLID_SLIDEBOX, at + '0 0 41');
        setsize(e, '-16 -16 -24', '16 16 32');
        thing("item", MOVETYPE_TOSS, SOLID_TRIGGER, at + '70 70 12');
        spawn();
        spawn();
    }
};
