//! What another machine's server, a demo or a mod may do with the console.

use temblor_console::{Args, Author, Names, Rights};

use crate::error::{Error, Result};

const PICTURE_AND_SOUND: &str =
    "fog sky skyroom bf v_cshift play playvol stopsound music music_* help menu_main";
const CONTROLS: &str = "+* -* impulse centerview togglezoom bind unbind unbindall";
const SCRIPTS: &str = "alias unalias unaliasall echo wait set seta toggle cycle inc reset";

/// Those that only change what is seen and heard, and how the player moves.
const VARIABLES: Names = Names(&[
    "r_* gl_* v_* scr_* chase_* zoom_* fov viewsize crosshair gamma contrast con_notifytime",
    "!r_automapshot !scr_screenshot*",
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

/// What reaches other machines, other games or the player's saves, and what keeps a screen that may be black.
pub const ONLY_FOR_THE_PLAYER: Names =
    Names(&["connect reconnect slist open games deletesave vid_confirm vid_revert"]);

/// Refuses a command that its author may not give. The console has already held a stranger to the lists above.
pub fn check_author(args: &Args) -> Result {
    match (args.author, &args.name().to_ascii_lowercase()[..]) {
        // A server's `reconnect` only says that the level has ended.
        (Author::Player, _) | (Author::Server, b"reconnect") => Ok(()),
        // It would overwrite a demo of the player's.
        (Author::Server, b"record") => Err(Error::refused("game code may not record a demo")),
        (_, name) if ONLY_FOR_THE_PLAYER.has(name) => Err(Error::refused(format!(
            "only the player may use {}, and not a game's or mod's code, configs, keys or aliases",
            args.name()
        ))),
        _ => Ok(()),
    }
}
