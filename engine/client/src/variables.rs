//! The client's console variables.

temblor_console::variables! {
    SENSITIVITY "sensitivity" = "3", Saved, "How fast the mouse turns the view.";
    M_YAW "m_yaw" = "0.022", Saved, "Degrees turned for each step of the mouse, before sensitivity.";
    M_PITCH "m_pitch" = "0.022", Saved, "Degrees up or down for each step of the mouse; below 0 inverts it.";
    M_FORWARD "m_forward" = "1", Saved, "How fast the mouse walks you forward and back while mouse look is off.";
    M_SIDE "m_side" = "0.8", Saved, "How fast the mouse sidesteps.";
    FREELOOK "freelook" = "1", Saved, "1 lets the mouse look up and down without +mlook.";
    LOOKSPRING "lookspring" = "0", Saved, "1 levels the view when mouse look ends.";
    LOOKSTRAFE "lookstrafe" = "0", Saved, "1 makes the mouse sidestep, and not turn, during mouse look.";
    CL_MAXPITCH "cl_maxpitch" = "90", Saved, "How many degrees down the view may point.";
    CL_MINPITCH "cl_minpitch" = "-90", Saved, "How many degrees up the view may point, as a negative number.";
    CL_ALWAYSRUN "cl_alwaysrun" = "1", Saved, "1 runs unless +speed is held.";
    CL_FORWARDSPEED "cl_forwardspeed" = "200", Saved, "Walking speed forward.";
    CL_BACKSPEED "cl_backspeed" = "200", Saved, "Walking speed backward.";
    CL_SIDESPEED "cl_sidespeed" = "350", Unsaved, "Walking speed sideways.";
    CL_UPSPEED "cl_upspeed" = "200", Unsaved, "Swimming speed up and down.";
    CL_MOVESPEEDKEY "cl_movespeedkey" = "2", Unsaved, "How many times faster running is than walking.";
    CL_YAWSPEED "cl_yawspeed" = "140", Unsaved, "Degrees a second that keys turn the view.";
    CL_PITCHSPEED "cl_pitchspeed" = "150", Unsaved, "Degrees a second that keys tilt the view.";
    CL_ANGLESPEEDKEY "cl_anglespeedkey" = "1.5", Unsaved, "How many times faster the keys turn the view while you run.";
    CL_PREDICT "cl_predict" = "1", Saved, "On a Temblor server, 1 shows your own moves at once; 0 waits for the server.";
    V_CENTERSPEED "v_centerspeed" = "500", Unsaved, "Degrees a second at which the view levels itself.";
    V_CENTERMOVE "v_centermove" = "0.15", Unsaved, "Seconds of walking after which lookspring levels the view.";

    FOV "fov" = "90", Saved, "The field of view across, in degrees, from 10 to 170.";
    FOV_ADAPT "fov_adapt" = "1", Saved, "1 takes fov as that of a 4:3 screen, so that a wider one shows more.";
    ZOOM_FOV "zoom_fov" = "30", Saved, "The field of view when zoomed in.";
    ZOOM_SPEED "zoom_speed" = "8", Saved, "How fast the view zooms: 8 takes an eighth of a second, and 0 no time.";
    CL_BOB "cl_bob" = "0.02", Saved, "How much the view bobs with speed.";
    CL_BOBCYCLE "cl_bobcycle" = "0.6", Unsaved, "Seconds that one bob takes.";
    CL_BOBUP "cl_bobup" = "0.5", Unsaved, "The part of a bob that is spent high.";
    CL_ROLLANGLE "cl_rollangle" = "2", Saved, "Degrees that the view leans in a sidestep.";
    CL_ROLLSPEED "cl_rollspeed" = "200", Unsaved, "The sideways speed at which the view leans fully.";
    V_KICKTIME "v_kicktime" = "0.5", Saved, "Seconds that a hit tilts the view for.";
    V_KICKROLL "v_kickroll" = "0.6", Saved, "How far a hit from the side rolls the view.";
    V_KICKPITCH "v_kickpitch" = "0.6", Saved, "How far a hit from ahead or behind tilts the view.";
    V_GUNKICK "v_gunkick" = "2", Saved, "Weapon recoil: 0 none, 1 abrupt, 2 smooth.";
    V_IDLESCALE "v_idlescale" = "0", Saved, "How much the view sways.";
    V_IPITCH_CYCLE "v_ipitch_cycle" = "1", Unsaved, "How fast the view sways up and down, in radians a second.";
    V_IYAW_CYCLE "v_iyaw_cycle" = "2", Unsaved, "How fast the view sways sideways, in radians a second.";
    V_IROLL_CYCLE "v_iroll_cycle" = "0.5", Unsaved, "How fast the view rocks, in radians a second.";
    V_IPITCH_LEVEL "v_ipitch_level" = "0.3", Unsaved, "Degrees that the view sways up and down, at v_idlescale 1.";
    V_IYAW_LEVEL "v_iyaw_level" = "0.3", Unsaved, "Degrees that the view sways sideways, at v_idlescale 1.";
    V_IROLL_LEVEL "v_iroll_level" = "0.1", Unsaved, "Degrees that the view rocks, at v_idlescale 1.";
    SCR_OFSX "scr_ofsx" = "0", Unsaved, "Moves the eye forward, by at most 14.";
    SCR_OFSY "scr_ofsy" = "0", Unsaved, "Moves the eye to the right, by at most 14.";
    SCR_OFSZ "scr_ofsz" = "0", Unsaved, "Moves the eye up, by at most 14.";
    CON_LOGCENTERPRINT "con_logcenterprint" = "1", Saved, "1 keeps the messages from the middle of the screen in the console.";
    CHASE_ACTIVE "chase_active" = "0", Unsaved, "1 follows the player from behind.";
    CHASE_BACK "chase_back" = "100", Unsaved, "How far behind the player the chase camera is.";
    CHASE_UP "chase_up" = "16", Unsaved, "How far above the eyes the chase camera is.";
    CHASE_RIGHT "chase_right" = "0", Unsaved, "How far to the right the chase camera is.";
    GL_POLYBLEND "gl_polyblend" = "1", Saved, "0 turns off the tints of damage, pickups, powerups and liquids.";
    GL_CSHIFTPERCENT "gl_cshiftpercent" = "100", Saved, "The strength of the tints of damage, pickups, powerups and liquids, in percent.";

    R_DRAWVIEWMODEL "r_drawviewmodel" = "1", Saved, "0 hides the weapon in hand.";
    R_DRAWENTITIES "r_drawentities" = "1", Unsaved, "0 draws the map alone.";
    R_DYNAMIC "r_dynamic" = "1", Saved, "0 turns off the light of shots, explosions and powerups.";
    R_LERPMODELS "r_lerpmodels" = "1", Saved, "Smooth animation: 0 none, 1 all but flames and muzzle flashes, 2 all.";
    R_LERPLEAP "r_lerpleap" = "1", Saved,
        "Lets parts of a model that jump far, such as a muzzle flash, appear at once: 0 smooths them too, and at 2 half as far is enough.";
    R_ENHANCEDMODELS "r_enhancedmodels" = "1", Saved,
        "1 draws an IQM, MD3 or MD5 model in the place of an MDL of the same name, from the next map on.";
    R_LERPMOVE "r_lerpmove" = "1", Saved, "1 smooths the steps of monsters.";
    R_LERPLIGHTSTYLES "r_lerplightstyles" = "1", Saved, "1 smooths lights that pulse or flicker gently.";
    R_NOLERP_LIST "r_nolerp_list" = "progs/flame.mdl,progs/flame2.mdl,progs/braztall.mdl,progs/brazshrt.mdl,\
        progs/longtrch.mdl,progs/flame_pyre.mdl,progs/v_saw.mdl,progs/v_xfist.mdl,progs/h2stuff/newfire.mdl",
        Unsaved, "The models whose animation is not smoothed, with commas between them.";
    R_NOSHADOW_LIST "r_noshadow_list" = "progs/flame.mdl,progs/flame2.mdl,progs/bolt.mdl,progs/bolt2.mdl,\
        progs/bolt3.mdl,progs/beam.mdl,progs/laser.mdl,progs/lavaball.mdl,progs/s_light.mdl",
        Unsaved, "The models that cast no shadow, with commas between them.";
    R_WATERALPHA "r_wateralpha" = "1", Saved, "The opacity of water, from 0 to 1, in maps that were built to be seen through it.";
    R_SLIMEALPHA "r_slimealpha" = "0", Saved, "The opacity of slime; 0 takes r_wateralpha.";
    R_LAVAALPHA "r_lavaalpha" = "0", Saved, "The opacity of lava; 0 takes r_wateralpha.";
    R_TELEALPHA "r_telealpha" = "0", Saved, "The opacity of teleporters; 0 takes r_wateralpha.";
    R_SKYFOG "r_skyfog" = "0.5", Saved, "How far fog hides the sky, from 0 to 1.";
}
