// The scores while their key is held, and the report at the end of a level.

const float BOARD_WIDTH = 241, ROW_HEIGHT = 12;
const float REPORT_WIDTH = 301, REPORT_ROW = 36;
// Each row of the report counts up for this long, one after the other.
const float COUNTING_SECONDS = 0.6;

float count_players()
{
    float players;
    players = 0;
    while (maxclients > 1 && getplayerkeyvalue(-1 - players, "name") != "")
        players += 1;
    return players;
}

// The players, best first, in as many rows as the window has room for.
void draw_players(vector at, float width)
{
    float rank, players = count_players();
    for (rank = -1; rank >= -players && at_y + ROW_HEIGHT <= screen_y; rank -= 1) {
        vector colour;
        colour = DULL;
        if (stof(getplayerkeyvalue(rank, "viewentity")) == player_localnum + 1)
            colour = WHITE;
        box(at, 8, 4, stov(getplayerkeyvalue(rank, "topcolor_rgb")), 1);
        box(at + '0 4 0', 8, 4, stov(getplayerkeyvalue(rank, "bottomcolor_rgb")), 1);
        label(at + '14 0 0', substring(getplayerkeyvalue(rank, "name"), 0, 15), colour);
        label_ending(at + vec(width, 0, 0), getplayerkeyvalue(rank, "frags"), colour);
        if (getplayerkeyvalue(rank, "ping") != "")
            label_ending(at + vec(width - 36, 0, 0), strcat(getplayerkeyvalue(rank, "ping"), "ms"), DULL);
        at_y += ROW_HEIGHT;
    }
}

void draw_count(vector at, string name, float done, float all)
{
    label(at, name, DULL);
    gauge(at + '74 2 0', 17, 4, done / greater(all, 1), CYAN);
    label_ending(at + vec(BOARD_WIDTH - 20, 0, 0), out_of(done, all), WHITE);
}

void draw_scoreboard()
{
    float tall = 56 + count_players() * ROW_HEIGHT;
    // Below the crosshair and the messages, if there is room.
    float top = clamp(screen_y / 2 + 16, 0, greater(screen_y - tall - 80, 0));
    vector at = vec(floor((screen_x - BOARD_WIDTH) / 2), floor(top), 0);
    panel(at, BOARD_WIDTH, tall, CYAN);
    label(at + '10 8 0', substring(world.message, 0, 21), CYAN);
    label_ending(at + vec(BOARD_WIDTH - 10, 8, 0), clock(time), WHITE);
    box(at + '10 20 0', BOARD_WIDTH - 20, 1, DULL, 0.3);
    draw_count(at + '10 26 0', "MACHINES", getstatf(STAT_KILLS), getstatf(STAT_ALL_MACHINES));
    draw_count(at + '10 38 0', "SECRETS", getstatf(STAT_SECRETS), getstatf(STAT_ALL_SECRETS));
    draw_players(at + '10 52 0', BOARD_WIDTH - 20);
}

// How far the report's `row` has counted, from 0 to 1.
float counted(float row) { return progress((time - intermission_time) / COUNTING_SECONDS, row, row + 1); }

void draw_report_count(vector at, string name, float done, float all)
{
    label(at + '0 4 0', name, DULL);
    vector colour;
    colour = CYAN;
    if (done >= all)
        colour = AMBER;
    gauge(at + '0 16 0', 20, 4, done / greater(all, 1), colour);
    figures_ending(at + vec(REPORT_WIDTH - 24, 0, 0), out_of(done, all), FALSE);
}

void draw_report()
{
    float tall = 186 + count_players() * ROW_HEIGHT;
    vector at = vec(floor((screen_x - REPORT_WIDTH) / 2), floor(greater(screen_y - tall, 0) / 2), 0);
    vector middle = vec(floor(screen_x / 2), at_y, 0), title = drawgetimagesize("gfx/complete.lmp");
    panel(at, REPORT_WIDTH, tall, CYAN);
    icon(middle + vec(-floor(title_x / 2), 9, 0), "gfx/complete.lmp", 1);
    label_around(middle + '0 38 0', substring(world.message, 0, 34), CYAN);
    at += '12 52 0';
    float row;
    for (row = 0; row < 4; row += 1)
        box(at + vec(0, row * REPORT_ROW, 0), REPORT_WIDTH - 24, 1, DULL, 0.3);
    at_y += 7;
    label(at + '0 8 0', "TIME", DULL);
    figures_ending(at + vec(REPORT_WIDTH - 24, 0, 0), clock(intermission_time * counted(0)), FALSE);
    at_y += REPORT_ROW;
    draw_report_count(at, "MACHINES", getstatf(STAT_KILLS) * counted(1), getstatf(STAT_ALL_MACHINES));
    at_y += REPORT_ROW;
    draw_report_count(at, "SECRETS", getstatf(STAT_SECRETS) * counted(2), getstatf(STAT_ALL_SECRETS));
    draw_players(at + vec(0, REPORT_ROW + 2, 0), REPORT_WIDTH - 24);
    fade = counted(3) * throb();
    label_around(middle + vec(0, tall - 16, 0), "Press fire to go on", WHITE);
}
