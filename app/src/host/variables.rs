//! The program's own console variables.

temblor_console::variables! {
    HOST_MAXFPS "host_maxfps" = "250", Saved, "The most frames a second, from 10 up; 0 is no limit. The game ticks 72 times a second regardless.";
    HOST_TIMESCALE "host_timescale" = "0", Unsaved, "The speed of the game: 0.5 is half, and 0 or 1 normal.";
    HOST_FRAMERATE "host_framerate" = "0", Unsaved, "If not 0, every frame is one tick of this many seconds, however long it takes.";
    SYS_TICRATE "sys_ticrate" = "0.01", Unsaved, "Seconds between a dedicated server's looks at the network. The game ticks 72 times a second regardless.";
    SV_SEED "sv_seed" = "0", Rule, "Decides the random numbers of a new game; 0 takes a new seed each time.";
    CL_STARTDEMOS "cl_startdemos" = "1", Saved, "Plays the game's demos behind the menu.";
    CL_AUTODEMO "cl_autodemo" = "0", Saved, "1 records every game that you play, each to a new demo in the autodemos folder.";
    GL_LOAD24BIT "gl_load24bit" = "1", Saved, "0 leaves texture packs and other replacement images unused, from the next map on.";
    MAP_AUTORELOAD "map_autoreload" = "0", Saved, "1 runs reloadmap whenever the map has been compiled anew.";
    R_SHOWBBOXES "r_showbboxes" = "0", Unsaved, "Draws entities' boxes, and the fields and targets of the one that you aim at: 1 all, 2 those that vis lets you see.";
    VID_VSYNC "vid_vsync" = "0", Saved, "Shows one frame for each refresh of the monitor.";
}
