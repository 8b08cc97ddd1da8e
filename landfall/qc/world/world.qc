// What the engine calls for the level as a whole.

// Only the original tools ever called this.
void main() {}

void worldspawn()
{
    set_balance();
    declare_stats();
    set_light_styles();
    precache_body();
    precache_movement();
    precache_weapons();
    precache_shots();
    precache_effects();
}

float is_match_over()
{
    entity player;
    for (player = next_player(world); player; player = next_player(player))
        if ((cvar("fraglimit") && player.frags >= cvar("fraglimit")) || (cvar("timelimit") && time > cvar("timelimit") * 60))
            return TRUE;
    return FALSE;
}

void StartFrame()
{
    if (scene)
        scene_frame();
    else if (deathmatch && is_match_over())
        begin_tally();
}
