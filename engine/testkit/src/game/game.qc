// The test game: a player who walks, jumps and fires, a box of shells, a lift and an exit.

.string map;
.float height, arriving, was_firing;

float IT_SHOTGUN = 1, IT_SHELLS = 256;

void() worldspawn = {
    precache_model("progs/player.mdl");
    precache_model("progs/box.mdl");
    precache_sound("beep.wav");
    lightstyle(0, "m");
    lightstyle(1, "az");
};

void() info_player_start = {};

void() SetNewParms = {
    parm1 = 100;
    parm2 = 25;
};

void() SetChangeParms = {
    parm1 = self.health;
    parm2 = self.ammo_shells;
};

void() PutClientInServer = {
    local entity start;
    start = find(world, classname, "info_player_start");
    self.classname = "player";
    self.health = parm1;
    self.currentammo = self.ammo_shells = parm2;
    self.weapon = IT_SHOTGUN;
    self.items = IT_SHOTGUN | IT_SHELLS;
    self.movetype = MOVETYPE_WALK;
    self.solid = SOLID_SLIDEBOX;
    self.takedamage = DAMAGE_AIM;
    self.flags = FL_CLIENT;
    self.view_ofs = '0 0 22';
    self.angles = start.angles;
    self.fixangle = TRUE;
    setmodel(self, "progs/player.mdl");
    setsize(self, '-16 -16 -24', '16 16 32');
    setorigin(self, start.origin + '0 0 1');
    self.arriving = TRUE;
};

void() ClientKill = {
    localcmd("restart\n");
};

void() PlayerPreThink = {
    if (self.button2 && (self.flags & FL_ONGROUND)) {
        self.flags = self.flags - FL_ONGROUND;
        self.velocity_z = 270;
    }
};

void() PlayerPostThink = {
    // What is printed from PutClientInServer never reaches the player.
    if (self.arriving)
        sprint(self, "entered ", mapname, " with ", ftos(self.ammo_shells), " shells\n");
    self.arriving = FALSE;

    if (self.button0 && !self.was_firing && self.ammo_shells > 0) {
        self.ammo_shells = self.ammo_shells - 1;
        sound(self, CHAN_WEAPON, "beep.wav", 1, ATTN_NORM);
        sprint(self, "fired, ", ftos(self.ammo_shells), " shells left\n");
    }
    self.was_firing = self.button0;
    self.currentammo = self.ammo_shells;

    if (self.impulse == 1)
        sprint(self, "at ", vtos(self.origin), "\n");
    else if (self.impulse)
        sprint(self, "impulse ", ftos(self.impulse), "\n");
    self.impulse = 0;
};

void() shells_touch = {
    if (other.classname != "player")
        return;
    other.ammo_shells = other.ammo_shells + 10;
    sound(other, CHAN_ITEM, "beep.wav", 1, ATTN_NORM);
    sprint(other, "got 10 shells\n");
    remove(self);
};

void() item_shells = {
    self.solid = SOLID_TRIGGER;
    self.touch = shells_touch;
    setmodel(self, "progs/box.mdl");
    setsize(self, '-8 -8 -8', '8 8 8');
};

void() lift_stop = {
    self.velocity = '0 0 0';
    bprint("the lift is up\n");
};

void() lift_touch = {
    if (other.classname != "player" || !self.height)
        return;
    self.velocity = '0 0 64';
    self.think = lift_stop;
    self.nextthink = self.ltime + self.height / 64;
    self.height = 0;
};

void() func_plat = {
    self.solid = SOLID_BSP;
    self.movetype = MOVETYPE_PUSH;
    self.touch = lift_touch;
    setmodel(self, self.model);
};

void() exit_touch = {
    if (other.classname == "player")
        changelevel(self.map);
};

void() trigger_changelevel = {
    self.solid = SOLID_TRIGGER;
    self.touch = exit_touch;
    setmodel(self, self.model);
    self.modelindex = 0;
    self.model = "";
};
