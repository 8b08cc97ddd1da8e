// Marks round the crosshair: that a shot has landed, and where a hit came from.

const float HIT_SECONDS = 0.22, KILL_SECONDS = 0.5, HURT_SECONDS = 1.1;
const float HURT_RADIUS = 56;

// The times at which the marks are gone.
nosave float hit_end, kill_end;
// The latest three hits, each as its bearing in radians, and its end.
nosave vector hurt1, hurt2, hurt3;

void CSQC_Parse_Event()
{
    float event = readbyte();
    if (event == EVENT_HIT) {
        hit_end = time + HIT_SECONDS;
    } else if (event == EVENT_KILL) {
        kill_end = time + KILL_SECONDS;
    } else if (event == EVENT_HURT) {
        hurt3 = hurt2;
        hurt2 = hurt1;
        hurt1 = vec(readbyte() * 360 / 256 / DEGREES_IN_RADIAN, time + HURT_SECONDS, 0);
    }
}

// Four slanting strokes that move outward as they fade.
void draw_strokes(float left, float length, vector colour)
{
    vector middle = vec(floor(screen_x / 2), floor(screen_y / 2), 0);
    float first = 5 + floor(3 * (1 - left)), out;
    fade = lesser(left * 2, 1);
    for (out = first; out < first + length; out += 1) {
        box(middle + vec(out - 1, out, 0), 2, 1, colour, 1);
        box(middle + vec(out - 1, -out - 1, 0), 2, 1, colour, 1);
        box(middle + vec(-out - 1, out, 0), 2, 1, colour, 1);
        box(middle + vec(-out - 1, -out - 1, 0), 2, 1, colour, 1);
    }
}

// An arc of dots that is heaviest in its middle. Up is ahead.
void draw_arc(vector hit)
{
    fade = progress(hit_y - time, 0, HURT_SECONDS / 2);
    float dot;
    for (dot = -4; dot <= 4 && fade > 0; dot += 1) {
        float side = 6 - fabs(dot), turn = hit_x + dot * 0.115;
        vector at = (screen - vec(side, side, 0)) * 0.5 - vec(sin(turn), cos(turn), 0) * HURT_RADIUS;
        box(vec(floor(at_x), floor(at_y), 0), side, side, ALARM, 0.9);
    }
}

void draw_sights()
{
    if (time < kill_end)
        draw_strokes((kill_end - time) / KILL_SECONDS, 7, ALARM);
    else if (time < hit_end)
        draw_strokes((hit_end - time) / HIT_SECONDS, 4, WHITE);
    draw_arc(hurt1);
    draw_arc(hurt2);
    draw_arc(hurt3);
    fade = 1;
}
