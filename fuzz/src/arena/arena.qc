// What the arena adds to the test game: one entity for each way to move, and many kinds of message.

string(string name) cvar_string = #448;
string(string text) strzone = #118;
float(string name) particleeffectnum = #335;
void(float effect, entity owner, vector start, vector end) trailparticles = #336;
void(float effect, vector origin, vector velocity, float count) pointparticles = #337;
void(vector from, vector low, vector high, vector to, float nomonsters, entity ignored) tracebox = #90;
float(entity e, vector near) getsurfacenearpoint = #438;
vector(entity e, float face, vector near) getsurfaceclippedpoint = #439;
void(float stat, float kind, .float source) clientstat = #232;

.float alpha, scale, gravity, traileffectnum;

void(void() act) every_frame = {
    self.think = act;
    self.nextthink = time + 0.01;
};

void(string file) show = {
    setmodel(self, precache_model(file));
};

void() light = {
    show("progs/box.mdl");
    makestatic(self);
};

void() animate = {
    self.frame = self.frame + 1;
    self.frame = self.frame & 3;
    self.skin = self.frame & 1;
    self.angles_y = self.angles_y + 10;
    every_frame(animate);
};

// It shows the model that the variable `exhibit` names.
void() exhibit = {
    if (cvar_string("exhibit") == "")
        show("progs/thing.mdl");
    else
        show(strzone(cvar_string("exhibit")));
    self.colormap = 1;
    animate();
};

void() spark = {
    show("progs/spark.spr");
    self.effects = 8;
    animate();
};

void() walk = {
    self.enemy = self.goalentity = nextent(world);
    movetogoal(8);
    checkbottom(self);
    checkclient();
    traceline(self.origin, self.enemy.origin, FALSE, self);
    tracebox(self.origin, '-32 -32 -24', '32 32 64', '0 0 40', TRUE, self);
    getsurfaceclippedpoint(world, getsurfacenearpoint(world, self.origin), self.origin);
    findradius(self.origin, 100);
    every_frame(walk);
};

void() walker = {
    self.solid = SOLID_SLIDEBOX;
    self.movetype = MOVETYPE_STEP;
    self.flags = FL_MONSTER;
    self.takedamage = DAMAGE_AIM;
    show("progs/player.mdl");
    setsize(self, '-16 -16 -24', '16 16 32');
    droptofloor();
    every_frame(walk);
};

void() bouncer = {
    self.solid = SOLID_BBOX;
    self.movetype = MOVETYPE_BOUNCE;
    self.avelocity = '300 300 300';
    self.traileffectnum = particleeffectnum("trial");
    show("progs/thing.mdl");
    setsize(self, '0 0 0', '0 0 0');
};

void() func_fan = {
    self.solid = SOLID_BSP;
    self.movetype = MOVETYPE_PUSH;
    self.velocity = '-32 0 0';
    self.angles = '0 5 0';
    self.nextthink = 100;
    setmodel(self, self.model);
};

void(vector place) write_place = {
    WriteCoord(MSG_BROADCAST, place_x);
    WriteCoord(MSG_BROADCAST, place_y);
    WriteCoord(MSG_BROADCAST, place_z);
};

void(float kind) write_effect = {
    WriteByte(MSG_BROADCAST, 23);
    WriteByte(MSG_BROADCAST, kind);
};

void() burst = {
    write_effect(self.frame & 3);
    write_place(self.origin);
    write_effect(6);
    WriteEntity(MSG_BROADCAST, self);
    write_place(self.origin);
    write_place('16 0 0');
    self.frame = self.frame + 1;
    particle(self.origin, '0 0 1', 73, 5);
    pointparticles(particleeffectnum("trial"), self.origin, '0 0 40', 2);
    trailparticles(particleeffectnum("trial"), self, self.origin, '90 0 4');
    sound(self, CHAN_VOICE, "beep.wav", 1, ATTN_NORM);
    if (nextent(world).classname == "player")
        centerprint(nextent(world), "$greeting", ftos(self.frame));
    every_frame(burst);
};

void() fireworks = {
    precache_model("progs/bolt2.mdl");
    ambientsound(self.origin, precache_sound("loop.wav"), 1, ATTN_STATIC);
    clientstat(40, 2, alpha);
    every_frame(burst);
};
