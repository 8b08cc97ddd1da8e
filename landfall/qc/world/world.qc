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

void StartFrame()
{
    if (scene)
        scene_frame();
}
