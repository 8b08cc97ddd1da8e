// Sounds that go on and on.

// ATTN_IDLE fades to nothing at this distance.
const float EARSHOT = 500;

// The value of `loads` when its loop was started, or 0 while it is not playing.
.float playing_since;

float is_anyone_in_earshot()
{
    entity player;
    for (player = next_player(world); player; player = next_player(player))
        if (vlen(player.origin - self.origin) < EARSHOT - 30)
            return TRUE;
    return FALSE;
}

// Engines drop a sound that starts out of earshot, so the loop is started whenever someone comes near.
void ambience_listen()
{
    think_in(self, 0.2, ambience_listen);
    if (!is_anyone_in_earshot()) {
        self.playing_since = 0;
    } else if (self.playing_since != loads) {
        self.playing_since = loads;
        sound(self, CHAN_BODY, self.noise, self.volume, ATTN_IDLE);
    }
}

// A silent sound takes over the loop's channel.
void ambience_stop()
{
    self.nextthink = 0;
    sound(self, CHAN_BODY, "misc/talk.wav", 0, ATTN_IDLE);
}

// With a targetname, it stops when used.
void ambient_sound()
{
    if (self.noise == "")
        self.noise = "ambience/hum.wav";
    if (!self.volume)
        self.volume = 0.5;
    precache_sound(self.noise);
    if (self.targetname != "") {
        self.use = ambience_stop;
        think_in(self, 0.2, ambience_listen);
    } else {
        ambientsound(self.origin, self.noise, self.volume, ATTN_IDLE);
        remove(self);
    }
}
