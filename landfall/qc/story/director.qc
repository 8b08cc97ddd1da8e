// What each scene does. A save keeps no global that holds a function, so they are chosen by number.

void scene_frame()
{
    if (scene == SCENE_LANDING)
        landing_frame();
    else if (scene == SCENE_DEPARTURE)
        departure_frame();
}

void scene_skip()
{
    switch (scene) {
    case SCENE_LANDING:
        end_landing();
        break;
    case SCENE_DEPARTURE:
        begin_tally();
        break;
    case SCENE_TALLY:
        begin_finale();
        break;
    case SCENE_FINALE:
        leave_level();
        break;
    }
}
