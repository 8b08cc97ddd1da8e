// Every number that decides how hard the game is. Times are in seconds, distances in map units.

// The fire-then-cool-down rule. An enemy that holds an attack slot and has a clear shot glows for `wind_up`,
// fires a burst at where its target is, and then may not fire until it has cooled down.
float wind_up;          // the warning before a burst
float burst_shots;
float shot_interval;
float cool_down;        // the least time from a burst's last shot to the next wind-up
float cool_down_extra;  // up to this much more, so that enemies fall out of step
float burst_spacing;    // the least time between two enemies starting on one target
float bolt_speed;
float bolt_damage;
float bolt_scatter;     // how far a bolt may stray, for each unit that it flies

float by_skill(float easy, float normal, float hard)
{
    float skill = cvar("skill");
    if (skill < 1)
        return easy;
    if (skill < 2)
        return normal;
    return hard;
}

void set_balance()
{
    wind_up         = by_skill(0.6,  0.45, 0.3);
    burst_shots     = by_skill(2,    3,    4);
    shot_interval   = by_skill(0.25, 0.2,  0.15);
    cool_down       = by_skill(2.2,  1.4,  0.9);
    cool_down_extra = by_skill(1.2,  1,    0.8);
    burst_spacing   = by_skill(0.9,  0.5,  0.25);
    bolt_speed      = by_skill(500,  650,  850);
    bolt_damage     = by_skill(5,    7,    9);
    bolt_scatter    = by_skill(0.06, 0.045, 0.03);
}

// Enemies
const float STRIDER_HEALTH = 100, STRIDER_SPEED = 115, STRIDER_RANGE = 280;
const float DRONE_HEALTH = 45, DRONE_SPEED = 260, DRONE_RANGE = 210;
const float SIGHT_RANGE = 900;      // a quiet player is noticed within this
const float HEARING_RANGE = 1800;   // and one who is shooting, within this
const float ENGAGE_RANGE = 1000;    // no attack slot is asked for from further away
const float MEMORY = 8;             // how long a target that is out of sight is hunted
const float GRACE = 4;              // how long a player who has just arrived is not fired at
const float FLINCH_SPACING = 2.5;   // so that steady fire cannot keep an enemy from shooting back

// The player
const float MOST_HEALTH = 100, MOST_ARMOR = 100, MOST_CELLS = 150, MOST_CHARGES = 30;
const float ARMOR_SHARE = 0.6;
const float STARTING_CELLS = 80;
const float RECHARGE_LIMIT = 30, RECHARGE_DELAY = 0.7, RECHARGE_INTERVAL = 0.2;
const float PULSE_DAMAGE = 15, PULSE_SPEED = 1900, PULSE_INTERVAL = 0.14;
const float CHARGE_DAMAGE = 130, CHARGE_RADIUS = 190, CHARGE_SPEED = 1100, CHARGE_INTERVAL = 0.8;
const float OWN_BLAST_SHARE = 0.35;

// Pickups and things to shoot
const float HEALTH_PICKUP = 25, CELLS_PICKUP = 40, CHARGES_PICKUP = 5;
const float BARREL_HEALTH = 25, BARREL_DAMAGE = 150, BARREL_RADIUS = 220;
const float CORE_HEALTH = 700;
