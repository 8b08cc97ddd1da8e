// How the mission stands: the objective, the drill's core, and the machines that are left.

const float OBJECTIVE_SECONDS = 10;
const float CORE_LAMPS = 30, MACHINE_LAMPS = 20;

// The objective is up for a while when it is new, or until the `objective` command puts it away.
nosave string known_objective;
nosave float objective_end, objective_slide;

// Where the line of `text` that starts at `first` ends.
float line_end(string text, float first)
{
    while (first < strlen(text) && str2chr(text, first) != LINE_MARK)
        first += 1;
    return first;
}

void toggle_objective() { objective_end = pick(cltime < objective_end, 0, cltime + 86400); }

void draw_objective(float is_asked_for)
{
    string text = getstats(STAT_OBJECTIVE);
    if (text != known_objective) {
        if (known_objective)
            strunzone(known_objective);
        known_objective = strzone(text);
        objective_end = greater(objective_end, cltime + OBJECTIVE_SECONDS);
    }
    objective_slide = greater(is_asked_for, approach(objective_slide, cltime < objective_end, 0.25));
    if (text == "" || !objective_slide)
        return;
    float first, columns, rows;
    columns = strlen("OBJECTIVE");
    rows = 0;
    for (first = 0; first < strlen(text); first = line_end(text, first) + 1) {
        columns = greater(columns, line_end(text, first) - first);
        rows += 1;
    }
    float width = columns * LETTER + 12;
    // The top row of the corner is left to the engine's frame rate.
    vector at = vec(floor(screen_x - (width + MARGIN) * ease(objective_slide)), 12, 0);
    panel(at, width, 21 + rows * 10, AMBER);
    label(at + '6 5 0', "OBJECTIVE", AMBER);
    for (first = 0; first < strlen(text); first = line_end(text, first) + 1) {
        at_y += 10;
        label(at + '6 8 0', substring(text, first, line_end(text, first) - first), WHITE);
    }
}

// Between the corners, or above them if the window is narrow.
void draw_tally_strip(string name, string figure, float lamps, float share, vector colour)
{
    float width = lamps * 5 + 11;
    vector at = vec(floor((screen_x - width) / 2), screen_y - MARGIN - 24, 0);
    if (at_x < CORNER_WIDTH + MARGIN * 2)
        at_y -= CORNER_HEIGHT + CHIP_HEIGHT + 6;
    panel(at, width, 24, colour);
    label(at + '6 5 0', name, DULL);
    label_ending(at + vec(width - 6, 5, 0), figure, WHITE);
    gauge(at + '6 16 0', lamps, 3, share, colour);
}

void draw_progress()
{
    float core = getstatf(STAT_CORE), machines = getstatf(STAT_ALL_MACHINES), left = machines - getstatf(STAT_KILLS);
    if (core > 0)
        draw_tally_strip("DRILL CORE", strcat(ftos(-floor(-core * 100)), "%"), CORE_LAMPS, core, ALARM);
    else if (left > 0)
        draw_tally_strip("MACHINES", ftos(left), MACHINE_LAMPS, left / machines, DULL);
}
