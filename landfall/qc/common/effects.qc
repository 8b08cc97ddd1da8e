// Things that are only seen and heard: sprites, sparks, scrap, fireballs and tremors.

// A particle takes one of the eight palette entries from its colour on.
const float COLOUR_DUST = 40, COLOUR_FIRE = 232, COLOUR_CYAN = 240, COLOUR_MAGENTA = 136, COLOUR_WATER = 184;

.float frame_seconds;

void precache_effects()
{
    precache_model("progs/s_explod.spr");
    precache_model("progs/s_spark.spr");
    precache_model("progs/s_warp.spr");
    precache_model("progs/scrap1.mdl");
    precache_model("progs/scrap2.mdl");
    precache_model("progs/scrap3.mdl");
    precache_sound("world/quake.wav");
    precache_sound("misc/talk.wav");
    // The engine plays these by itself, for explosions and for things that fall.
    precache_sound("weapons/r_exp3.wav");
    precache_sound("misc/h2ohit1.wav");
    precache_sound("demon/dland2.wav");
}

void sprite_advance()
{
    if (self.frame + 1 >= self.count) {
        remove(self);
        return;
    }
    self.frame += 1;
    self.nextthink = time + self.frame_seconds;
}

// Shows each frame of a sprite once, with the light that the effect `glow` gives.
void play_sprite(string path, vector place, float frames, float seconds, float glow)
{
    entity sprite = spawn();
    sprite.classname = "sprite";
    setmodel(sprite, path);
    setorigin(sprite, place);
    sprite.effects = glow;
    sprite.count = frames;
    sprite.frame_seconds = seconds / frames;
    think_in(sprite, sprite.frame_seconds, sprite_advance);
}

string any_scrap_model()
{
    float kind = random() * 3;
    return pick_text(kind < 1, "progs/scrap1.mdl", pick_text(kind < 2, "progs/scrap2.mdl", "progs/scrap3.mdl"));
}

void throw_scrap(vector place, float pieces, float force)
{
    for (; pieces > 0; pieces--) {
        entity scrap = spawn();
        scrap.classname = "scrap";
        scrap.movetype = MOVETYPE_BOUNCE;
        setmodel(scrap, any_scrap_model());
        setsize(scrap, '0 0 0', '0 0 0');
        setorigin(scrap, place);
        scrap.velocity = (random_vector() + '0 0 1.1') * force;
        scrap.avelocity = random_vector() * 500;
        think_in(scrap, random_between(1.5, 3), remove_self);
    }
}

// The look, light and noise of an explosion, with no damage.
void fireball(vector place)
{
    WriteByte(MSG_BROADCAST, SVC_TEMPENTITY);
    WriteByte(MSG_BROADCAST, TE_EXPLOSION);
    WriteCoord(MSG_BROADCAST, place_x);
    WriteCoord(MSG_BROADCAST, place_y);
    WriteCoord(MSG_BROADCAST, place_z);
    play_sprite("progs/s_explod.spr", place, 6, 0.5, 0);
}

// A tremor shakes every player's view, and dies away over its last second.
float tremor_end;
.float next_jolt;

void start_tremor(float seconds)
{
    tremor_end = greater(tremor_end, time + seconds);
    entity player;
    for (player = next_player(world); player; player = next_player(player))
        sound(player, CHAN_AUTO, "world/quake.wav", 1, ATTN_IDLE);
}

// Runs for each player in each frame.
void feel_tremor()
{
    if (time >= tremor_end || time < self.next_jolt)
        return;
    self.next_jolt = time + 0.07;
    self.punchangle = random_vector() * (1 + 1.6 * lesser(tremor_end - time, 1));
    vector overhead = self.origin + heading(self.v_angle_y) * 160 + flat(random_vector()) * 140 + '0 0 70';
    particle(overhead, '0 0 -6', COLOUR_DUST, 8);
}
