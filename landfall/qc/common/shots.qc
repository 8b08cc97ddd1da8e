// What flies out of guns.

const float SHOT_SECONDS = 4;

void precache_shots()
{
    precache_model("progs/pulse.mdl");
    precache_model("progs/bolt_red.mdl");
    precache_model("progs/charge.mdl");
    precache_sound("weapons/hit.wav");
}

// Stops the shot and backs it out of the surface. Gives FALSE if it has only left through the sky.
float shot_arrives()
{
    self.solid = SOLID_NOT;
    if (pointcontents(self.origin) == CONTENT_SKY)
        return FALSE;
    self.movedir = normalize(self.velocity);
    setorigin(self, self.origin - self.movedir * 8);
    return TRUE;
}

void bolt_touch()
{
    if (shot_arrives()) {
        // Sparks in a player's own face would only blind them.
        if (!(other.flags & FL_CLIENT)) {
            play_sprite("progs/s_spark.spr", self.origin, 4, 0.16, self.effects);
            particle(self.origin, self.movedir * -5, self.style, 10);
            if (other.takedamage)
                particle(self.origin, self.movedir * -7 + '0 0 5', COLOUR_FIRE, 16);
        }
        if (other.takedamage)
            sound(self, CHAN_AUTO, "weapons/hit.wav", 1, ATTN_FAR);
        else
            sound(self, CHAN_AUTO, "weapons/hit.wav", 0.4, ATTN_IDLE);
        hurt(other, self, self.owner, self.dmg);
    }
    remove(self);
}

void charge_touch()
{
    if (shot_arrives()) {
        blast(self, self.owner, CHARGE_DAMAGE, CHARGE_RADIUS);
        fireball(self.origin);
        throw_scrap(self.origin, 2, 220);
    }
    remove(self);
}

// Sends a shot of self's on its way.
entity launch(string name, string path, vector from, vector flight, void() arrival)
{
    entity shot = spawn();
    shot.classname = name;
    shot.owner = self;
    // Enemies are a little larger to a MOVETYPE_FLYMISSILE, which flatters the player's aim.
    shot.movetype = pick(self.flags & FL_CLIENT, MOVETYPE_FLYMISSILE, MOVETYPE_FLY);
    shot.solid = SOLID_BBOX;
    shot.velocity = flight;
    shot.angles = vectoangles(flight);
    shot.touch = arrival;
    setmodel(shot, path);
    setsize(shot, '0 0 0', '0 0 0');
    setorigin(shot, from);
    think_in(shot, SHOT_SECONDS, remove_self);
    self.last_shot = time;
    return shot;
}

void launch_pulse(vector from, vector direction)
{
    entity shot = launch("pulse", "progs/pulse.mdl", from, direction * PULSE_SPEED, bolt_touch);
    shot.dmg = PULSE_DAMAGE;
    shot.style = COLOUR_CYAN;
    shot.effects = EF_QUADLIGHT;
}

void launch_charge(vector from, vector direction)
{
    launch("charge", "progs/charge.mdl", from, direction * CHARGE_SPEED, charge_touch);
    // Other shots carry their own light, and a flash as well would bleach the walls.
    self.effects |= EF_MUZZLEFLASH;
}

void launch_enemy_bolt(vector from, vector direction)
{
    entity shot = launch("bolt", "progs/bolt_red.mdl", from, direction * bolt_speed, bolt_touch);
    shot.dmg = bolt_damage;
    shot.style = COLOUR_MAGENTA;
    shot.effects = EF_PENTALIGHT;
}
