// What the engine calls on the client.

// How far the black bars of a scene have closed, from 0 to 1.
nosave float letterbox;

void CSQC_Init(float level, string engine, float version)
{
    letterbox = -1;
    // Ironwail would take the command and have nothing to run it with. There, the alias in default.cfg serves.
    if (engine == "Temblor") {
        registercommand("objective");
        localcmd("cmd hud_listens\n");
    }
}

float CSQC_ConsoleCommand(string line)
{
    toggle_objective();
    return TRUE;
}

void draw_letterbox(float is_watching_now)
{
    // A level that starts with a scene starts with its bars.
    letterbox = approach(pick(letterbox < 0, is_watching_now, letterbox), is_watching_now, 0.5);
    float tall = screen_y * 0.1 * ease(letterbox);
    box('0 0 0', screen_x, tall, '0 0 0', 1);
    box(vec(0, screen_y - tall, 0), screen_x, tall, '0 0 0', 1);
}

void CSQC_DrawHud(vector extent, float shows_scores)
{
    float view_size = cvar("viewsize");
    if (intermission || view_size >= 120)
        return;
    screen = extent;
    fade = 1;
    draw_letterbox(getstatf(STAT_IS_WATCHING));
    if (getstatf(STAT_IS_WATCHING))
        return;
    draw_sights();
    fade = 1 - letterbox;
    draw_suit();
    if (getstatf(STAT_HEALTH) <= 0)
        return;
    draw_guns(view_size < 110);
    draw_objective(shows_scores);
    if (view_size < 110 || getstatf(STAT_CORE) > 0)
        draw_progress();
}

void CSQC_DrawScores(vector extent, float shows_scores)
{
    screen = extent;
    fade = 1;
    if (intermission)
        draw_report();
    else if (shows_scores || (getstatf(STAT_HEALTH) <= 0 && cvar("viewsize") < 120))
        draw_scoreboard();
}
