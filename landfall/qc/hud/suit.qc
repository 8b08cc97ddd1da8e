// The two lower corners: the suit on the left, the guns on the right.

const float CORNER_WIDTH = 111, CORNER_HEIGHT = 40, STRIP_HEIGHT = 16, CHIP_WIDTH = 54, CHIP_HEIGHT = 22;
const float LOW_HEALTH = 25;

nosave float last_health, wince_until;

// A picture beside a large number, above a gauge.
void draw_corner(vector at, string picture, float amount, float most, float is_low, vector colour)
{
    if (is_low)
        colour = ALARM * throb();
    panel(at, CORNER_WIDTH, CORNER_HEIGHT, colour);
    icon(at + '5 4 0', picture, 1);
    figures_ending(at + '106 4 0', ftos(clamp(amount, 0, 999)), is_low);
    gauge(at + '6 31 0', 20, 4, amount / most, colour);
}

void draw_suit()
{
    float suit = getstatf(STAT_HEALTH), armour = getstatf(STAT_ARMOR);
    if (suit < last_health)
        wince_until = time + 0.2;
    last_health = suit;
    vector at = vec(MARGIN, screen_y - MARGIN - CORNER_HEIGHT, 0);
    string face = pick_text(time < wince_until, "gfx/face_p", "gfx/face");
    draw_corner(at, strcat(face, ftos(5 - clamp(floor(suit / 20), 0, 4))), suit, MOST_HEALTH, suit <= LOW_HEALTH, CYAN);
    if (armour <= 0)
        return;
    at_y -= STRIP_HEIGHT + 2;
    panel(at, CORNER_WIDTH, STRIP_HEIGHT, AMBER);
    gauge(at + '6 6 0', 14, 5, armour / MOST_ARMOR, AMBER);
    label_ending(at + '105 5 0', ftos(armour), WHITE);
}

// One gun that the player has, with its count. The one in hand has a line that grows as it gets ready to fire.
void draw_chip(vector at, float gun, string name, float stat, vector colour)
{
    if (!(getstatbits(STAT_ITEMS, 0, 23) & gun))
        return;
    float is_held = (getstatf(STAT_WEAPON) == gun);
    if (!is_held)
        colour = DULL * 0.6;
    panel(at, CHIP_WIDTH, CHIP_HEIGHT, colour);
    icon(at + '2 3 0', strcat(pick_text(is_held, "gfx/inv2_", "gfx/inv_"), name), 1);
    label_ending(at + '52 7 0', ftos(getstatf(stat)), WHITE * pick(is_held, 1, 0.6));
    float delay_left = getstatf(STAT_GUN_READY) - time;
    if (is_held && gun == IT_LAUNCHER && delay_left > 0)
        box(at + '3 19 0', 47 * progress(delay_left, CHARGE_INTERVAL, 0), 1, colour, 1);
}

void draw_guns(float is_full)
{
    vector at = screen - vec(MARGIN + CORNER_WIDTH, MARGIN + CORNER_HEIGHT, 0);
    float ammo = getstatf(STAT_AMMO);
    if (getstatf(STAT_WEAPON) == IT_LAUNCHER)
        draw_corner(at, "gfx/sb_nails", ammo, MOST_CHARGES, ammo < 1, AMBER);
    else
        draw_corner(at, "gfx/sb_shells", ammo, MOST_CELLS, ammo <= 10, CYAN);
    if (!is_full)
        return;
    at_y -= CHIP_HEIGHT + 2;
    draw_chip(at, IT_PULSE_CANNON, "shotgun", STAT_CELLS, CYAN);
    draw_chip(at + vec(CORNER_WIDTH - CHIP_WIDTH, 0, 0), IT_LAUNCHER, "sshotgun", STAT_CHARGES, AMBER);
}
