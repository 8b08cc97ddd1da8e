//! What another machine's server, or a demo, may do with the console. `docs/console.md` states the same lists.

use temblor_console::{Names, Rights};

const PICTURE_AND_SOUND: &str =
    "fog sky skyroom bf v_cshift play playvol stopsound music music_* help menu_main";
const CONTROLS: &str = "+* -* impulse centerview togglezoom bind unbind unbindall";
const SCRIPTS: &str = "alias unalias unaliasall echo wait set seta toggle cycle inc reset";

/// Those that only change what is seen and heard, and how the player moves.
const VARIABLES: Names = Names(&[
    "r_* gl_* v_* scr_* chase_* zoom_* fov viewsize crosshair gamma contrast con_notifytime",
    "!r_automapshot !scr_screenshot* !scr_sshot*",
    "volume bgmvolume ambient_* host_timescale host_framerate _cl_name _cl_color sensitivity m_*",
    "cl_bob* cl_roll* cl_forwardspeed cl_backspeed cl_sidespeed cl_upspeed cl_movespeedkey cl_yawspeed",
    "cl_pitchspeed cl_maxpitch cl_minpitch",
]);

/// The last of its commands only go back to the server.
pub const FOR_A_SERVER: Rights = Rights {
    commands: Names(&[
        PICTURE_AND_SOUND,
        CONTROLS,
        SCRIPTS,
        "disconnect",
        "cmd name color say say_team tell kill pause ping status god notarget noclip fly give setpos",
    ]),
    variables: VARIABLES,
};

/// A mod's cutscene says what comes after it.
pub const FOR_A_DEMO: Rights = Rights {
    commands: Names(&[PICTURE_AND_SOUND, CONTROLS, SCRIPTS, "disconnect stopdemo map playdemo"]),
    variables: VARIABLES,
};
