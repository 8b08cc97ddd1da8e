//! What another machine's server, a demo or a mod's script may do with the console. `docs/console.md` states the same lists.

use temblor_console::{Args, Names, Rights, Source, split_commands};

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

/// What reaches another machine, or opens a port to them.
const FOR_THE_PLAYER: [&[u8]; 2] = [b"connect", b"maxplayers"];

/// A mod's script without the commands that name those, if it has any. Its keys, aliases and `autoexec.cfg` run as the
/// player's, so by then it is too late to ask who wrote them.
pub fn without_networking(script: &[u8]) -> Option<Vec<u8>> {
    let names_one = |line: &[u8]| {
        line.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_')
            .any(|word| FOR_THE_PLAYER.iter().any(|name| word.eq_ignore_ascii_case(name)))
    };
    let mut commands = split_commands(script);
    let count = commands.len();
    commands.retain(|line| !names_one(line) || Args::parse(line, Source::Game).name() == "echo");
    (commands.len() < count).then(|| bstr::join("\n", commands))
}
