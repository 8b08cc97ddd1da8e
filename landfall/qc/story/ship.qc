// The supply ship: where it is, and how it looks, at each point of its flight.

const float SHIP_FLYING = 0, SHIP_GEAR = 1, SHIP_LANDED = 5, SHIP_RAMP = 6;
const float SHIP_PART_FRAMES = 4;
const float APPROACH_LENGTH = 1500, APPROACH_HEIGHT = 900;
// Cameras look this far above its feet.
const vector SHIP_MIDDLE = '0 0 60';

entity ship;
.vector pad;
.float next_dust;

// The frame that is `part` of the way through the gear's or the ramp's movement.
float ship_part_frame(float first, float part)
{
    return first + lesser(floor(part * SHIP_PART_FRAMES), SHIP_PART_FRAMES - 1);
}

void raise_dust(float amount)
{
    if (time < ship.next_dust)
        return;
    ship.next_dust = time + 0.04;
    for (; amount > 0; amount--) {
        vector outward = heading(random() * 360);
        particle(ship.pad + outward * random_between(70, 190) + '0 0 10', outward * 7.9 + '0 0 2', COLOUR_DUST, 14);
    }
}

// Puts the ship on its approach: 1 is the far end and 0 is the pad. It slows over the pad, then sinks.
void fly_ship(float away)
{
    float back = APPROACH_LENGTH * away * away * (0.4 + 0.6 * away);
    float up = APPROACH_HEIGHT * away * away * (2 - away);
    float flare = 4 * away * (1 - away);
    setorigin(ship, ship.pad - heading(ship.ideal_yaw) * back + vec(0, 0, up));
    ship.angles = vec(9 * flare * flare - 6 * away * away, ship.ideal_yaw, -14 * away * away);
    ship.frame = pick(away > 0.45, SHIP_FLYING, ship_part_frame(SHIP_GEAR, progress(away, 0.45, 0.3)));
    ship.effects = EF_DIMLIGHT;
    if (up < 260)
        raise_dust(pick(up < 120, 4, 2));
}

// Stands the ship on its pad, with the ramp `open` from 0 to 1.
void park_ship(float open)
{
    setorigin(ship, ship.pad);
    ship.angles = vec(0, ship.ideal_yaw, 0);
    ship.frame = pick(open > 0, ship_part_frame(SHIP_RAMP, open), SHIP_LANDED);
    ship.effects = 0;
}

// The engine's loop plays until another of these replaces it. Only cameras hear it, so it does not fade.
void ship_sound(string path, float loudness)
{
    ship.noise = path;
    sound(ship, CHAN_BODY, path, loudness, ATTN_NONE);
}

void misc_ship()
{
    precache_sound("ship/engine.wav");
    precache_sound("ship/touchdown.wav");
    precache_sound("ship/ramp.wav");
    take_shape("progs/ship.mdl", '-170 -170 0', '170 170 130');
    ship = self;
    // A model is lit by the floor below its origin, which must not be in that floor.
    self.pad = self.origin + '0 0 1';
    self.ideal_yaw = self.angles_y;
    park_ship(1);
}
