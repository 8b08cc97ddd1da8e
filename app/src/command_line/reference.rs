//! The command line described: for `--help`, the manual page and the shells' completions.

use clap::{Arg, ArgAction, Command, CommandFactory, ValueHint};
use clap_complete::Shell;

use super::Words;

/// What may follow the program's name.
const USAGES: &[&str] = &[
    "[PATH] [-flag...] [+command...]",
    "shot [PATH] [OPTIONS] -o FILE.png",
    "shots [ZIP...] [OPTIONS] -o DIR",
    "capture --demo NAME [OPTIONS] -o FILE",
    "bench DEMO [OPTIONS]",
    "check [--json] FILE...",
    "fx FILE [OPTIONS] [-o FILE.png]",
    "completions SHELL",
    "info | manual | reference",
];

/// Each of Quake's flags: its name, its value if it takes one, and its help.
const FLAGS: &[(&str, &str, &str)] = &[
    ("basedir", "DIR", "The folder that holds id1; without it, Temblor looks for one. Repeatable"),
    ("game", "MOD", "A mod, by the name of its folder beside id1. Repeatable; the last wins"),
    ("hipnotic", "", "As -game hipnotic, below any -game"),
    ("rogue", "", "As -game rogue, below any -game"),
    ("quoth", "", "As -game quoth, below any -game"),
    ("nehahra", "", "As -game nehahra, below any -game"),
    ("basegame", "NAME", "Takes the place of id1; landfall is the built-in game"),
    ("steam", "", "Take the game from Steam"),
    ("gog", "", "Take the game from GOG"),
    ("epic", "", "Take the game from the Epic Games Store"),
    ("nosteam", "", "Take no game from Steam"),
    ("nogog", "", "Take no game from GOG"),
    ("noepic", "", "Take no game from the Epic Games Store"),
    ("original", "", "Prefer the original Quake"),
    ("remastered", "", "Prefer the rerelease of Quake"),
    ("userdir", "DIR", "Where settings, saves, demos and screenshots go"),
    ("width", "N", "The width of the window"),
    ("height", "N", "The height of the window"),
    ("window", "", "Play in a window; also -w"),
    ("fullscreen", "", "Fill the monitor; also -f"),
    ("nosound", "", "Leave the sound card alone"),
    ("noextmusic", "", "Play no music"),
    ("nomouse", "", "Leave the mouse alone"),
    ("nojoy", "", "Leave gamepads alone"),
    ("dedicated", "[N]", "Run a server for N players with no window, GPU or sound"),
    ("listen", "[N]", "Open the games that you start to N players in all"),
    ("port", "N", "The UDP port of a server; the default is 26000"),
    ("ip", "ADDRESS", "The one address that a server listens on; the default is all"),
    ("nolan", "", "Open no socket at all"),
    ("protocol", "N", "15, 666 or 999, for the server and so for recorded demos"),
    ("condebug", "", "Copy the console to qconsole.log in the user folder"),
];

const OTHER_WORDS: &str = "\
Other flags, such as -heapsize, are ignored.

+COMMAND WORDS... runs a console command after the game's configs, as in +skill 2 +map start.";

const FILES: &str = "\
Settings, saved games, demos and screenshots are kept in ~/.local/share/temblor, or under XDG_DATA_HOME if that is set.";

/// clap has no long flags with one dash. So they are given to it with this before their names, which is then taken
/// out of what it writes, along with the second dash.
const ONE_DASH: &str = "ONEDASH";

/// The start of `--help`, where the lines stand below one another after `Usage: `.
pub fn usage() -> String {
    Vec::from_iter(USAGES.iter().map(|usage| format!("temblor {usage}"))).join("\n       ")
}

/// The end of `--help`.
pub fn quake_words() -> String {
    let line = |(name, value, help): &(_, _, _)| format!("  {:16} {help}\n", format!("-{name} {value}"));
    format!("Quake's flags:\n{}\n{OTHER_WORDS}", FLAGS.iter().map(line).collect::<String>())
}

/// The manual page, in roff.
pub fn manual() -> String {
    let command = Words::command().args(flags()).after_help(format!("{OTHER_WORDS}\n\n{FILES}"));
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let whole = clap_mangen::Man::new(command.clone());
    let mut write = || -> std::io::Result<()> {
        whole.render_title(&mut page)?;
        whole.render_name_section(&mut page)?;
        page.extend(b".SH SYNOPSIS\n");
        let usages = USAGES.iter().map(|usage| format!("\\fBtemblor\\fR {}\n", usage.replace('-', "\\-")));
        page.extend(Vec::from_iter(usages).join(".br\n").bytes());
        whole.render_description_section(&mut page)?;
        whole.render_options_section(&mut page)?;
        // The subcommands have no pages of their own.
        for tool in command.get_subcommands() {
            let mut options = Vec::new();
            clap_mangen::Man::new(tool.clone()).render_options_section(&mut options)?;
            let about = tool.get_about().map(ToString::to_string).unwrap_or_default();
            let heading = format!(".SH \"TEMBLOR {}\"\n{about}.", tool.get_name().to_uppercase());
            page.extend(String::from_utf8_lossy(&options).replace(".SH OPTIONS", &heading).bytes());
        }
        whole.render_extra_section(&mut page)
    };
    write().expect("writing to memory");
    String::from_utf8_lossy(&page).replace(&format!("\\-{ONE_DASH}"), "").replace(".SH EXTRA", ".SH NOTES")
}

/// The script that teaches `shell` the command line.
pub fn completions(shell: Shell) -> String {
    let with_flags = |command: Command, tool| command.mut_subcommand(tool, |tool| tool.args(flags()));
    let mut command = ["shot", "shots", "capture", "bench", "check"]
        .into_iter()
        .fold(Words::command().args(flags()), with_flags);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "temblor", &mut script);
    let script = String::from_utf8_lossy(&script);
    // fish calls them old-style options.
    script
        .replace(&format!("-l {ONE_DASH}"), "-o ")
        .replace(&format!("-{ONE_DASH}"), "")
        .replace(ONE_DASH, "")
}

fn flags() -> impl Iterator<Item = Arg> {
    FLAGS.iter().map(|&(name, value, help)| {
        let long: &str = format!("{ONE_DASH}{name}").leak();
        let flag = Arg::new(long).long(long).help(help).help_heading("Quake flags");
        match value {
            "" => flag.action(ArgAction::SetTrue),
            "[N]" => flag.value_name("N").num_args(0..=1),
            "N" | "ADDRESS" => flag.value_name(value).value_hint(ValueHint::Other),
            _ => flag.value_name(value).value_hint(ValueHint::DirPath).action(ArgAction::Append),
        }
    })
}

#[test]
fn every_flag_that_is_described_does_something() {
    use crate::CommandLine;

    for (name, value, _) in FLAGS {
        let words = [format!("-{name}")].into_iter().chain((!value.is_empty()).then(|| "15".into()));
        assert_ne!(CommandLine::parse(words).unwrap(), CommandLine::default(), "{name}");
    }
}
