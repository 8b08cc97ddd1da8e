// The HUD's colours and parts. Everything under hud/ runs on the client, in a copy of this program of its own.

const vector WHITE = '1 1 1', DULL = '0.62 0.68 0.76', NIGHT = '0.03 0.04 0.07';
const vector CYAN = '0.28 0.86 0.96', AMBER = '1 0.58 0.18', ALARM = '1 0.22 0.3';
const float LETTER = 8, FIGURE = 24, MARGIN = 8;

nosave vector screen;
// Everything is drawn at this opacity, so that a part can fade as a whole.
nosave float fade;

void box(vector at, float width, float tall, vector colour, float opacity)
{
    drawfill(at, vec(width, tall, 0), colour, opacity * fade, 0);
}

// Dark glass with two corners cut off, and a line of `accent` along the top.
void panel(vector at, float width, float tall, vector accent)
{
    float glass = cvar("scr_sbaralpha"), row;
    box(at + '3 0 0', width - 3, 1, accent, 0.9);
    for (row = 1; row < 4; row += 1) {
        box(at + vec(3 - row, row, 0), 1, 1, accent, 0.9);
        box(at + vec(4 - row, row, 0), width - 4 + row, 1, NIGHT, glass);
        box(at + vec(0, tall - row, 0), width - 4 + row, 1, NIGHT, glass);
    }
    box(at + '0 4 0', width, tall - 7, NIGHT, glass);
}

void label(vector at, string text, vector colour) { drawrawstring(at, text, '8 8 0', colour, fade, 0); }
float width_of(string text) { return strlen(text) * LETTER; }
void label_ending(vector at, string text, vector colour) { label(at - vec(width_of(text), 0, 0), text, colour); }
void label_around(vector at, string text, vector colour) { label(at - vec(width_of(text) / 2, 0, 0), text, colour); }

void icon(vector at, string name, float opacity) { drawpic(at, name, drawgetimagesize(name), WHITE, opacity * fade, 0); }

// Large digits, colons and slashes that end at `at`.
void figures_ending(vector at, string text, float is_alarming)
{
    float place;
    for (place = strlen(text) - 1; place >= 0; place -= 1) {
        string mark = substring(text, place, 1), name;
        if (mark == ":")
            name = "gfx/num_colon";
        else if (mark == "/")
            name = "gfx/num_slash";
        else
            name = strcat(pick_text(is_alarming, "gfx/anum_", "gfx/num_"), mark);
        vector extent = drawgetimagesize(name);
        at_x -= extent_x;
        icon(at, name, 1);
    }
}

// A row of `lamps`, five units apart, of which `share` are lit.
void gauge(vector at, float lamps, float tall, float share, vector colour)
{
    float lit = -floor(-clamp(share, 0, 1) * lamps), lamp;
    for (lamp = 0; lamp < lamps; lamp += 1)
        box(at + vec(lamp * 5, 0, 0), 4, tall, colour, pick(lamp < lit, 1, 0.16));
}

// Between 0.5 and 1, for what needs attention.
float throb() { return 0.75 + 0.25 * sin(time * 8); }

// Moves `value` toward 1 or 0, all the way in `seconds`.
float approach(float value, float is_rising, float seconds)
{
    return clamp(value + pick(is_rising, clframetime, -clframetime) / seconds, 0, 1);
}

string out_of(float done, float all) { return strcat(ftos(floor(done)), "/", ftos(all)); }

string clock(float seconds)
{
    float rest = floor(modulo(seconds, 60));
    return strcat(ftos(floor(seconds / 60)), pick_text(rest < 10, ":0", ":"), ftos(rest));
}
