//! The command line: Quake's `-flag` and `+command` words are split off, and clap takes the rest.

pub mod reference;
mod tools;
mod values;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, ValueHint};
use temblor_assets::discovery::{Edition, Origin};
use temblor_console::{Source, quoted};

pub use self::tools::{
    BenchOptions, CaptureOptions, CheckOptions, FxOptions, ShotOptions, ShotsOptions, Tool,
};
pub use self::values::JPEG_QUALITY;

/// A fast Quake engine.
///
/// It plays the Quake or LibreQuake that it finds, or else Landfall, the game built into it.
#[derive(Debug, Parser)]
#[command(name = "temblor", version, override_usage = reference::usage(), after_help = reference::quake_words())]
struct Words {
    /// A game's or mod's folder, or a .bsp, .dem, .sav, .pak, .pk3 or .zip to play
    #[arg(value_hint = ValueHint::AnyPath)]
    path: Option<PathBuf>,
    /// Only say whether the other words ask for a game in a window; `cargo xtask play` has to know
    #[arg(long, hide = true)]
    would_play: bool,
    #[command(subcommand)]
    tool: Option<Tool>,
}

/// Everything that the command line asks for.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct CommandLine {
    pub tool: Option<Tool>,
    /// Whether to do nothing but say if the rest asks for a game in a window.
    pub asks_whether_it_plays: bool,
    /// A file or folder to open.
    pub path: Option<PathBuf>,
    pub bases: Vec<PathBuf>,
    pub user_folder: Option<PathBuf>,
    pub base_games: Vec<String>,
    /// In rising priority.
    pub mods: Vec<String>,
    /// The only store to take the game from.
    pub store: Option<Origin>,
    pub shunned_stores: Vec<Origin>,
    /// The edition to take if there is a choice.
    pub edition: Option<Edition>,
    /// The number of players, if there is to be no client.
    pub dedicated: Option<usize>,
    /// The number of players, if one of them is here.
    pub listen: Option<usize>,
    pub no_network: bool,
    pub no_sound: bool,
    pub no_mouse: bool,
    pub no_gamepads: bool,
    pub log_to_file: bool,
    /// Variables that flags stand for. They are set before the window opens.
    pub variables: Vec<(&'static str, String)>,
    /// The `+` commands, one a line.
    pub commands: Vec<u8>,
}

impl CommandLine {
    /// Reads the words after the program's name. The error may also be the text for `--help` or `--version`.
    pub fn parse(words: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self, clap::Error> {
        let words: Vec<OsString> = words.into_iter().map(Into::into).collect();
        let mut line = Self::default();
        let mut for_clap = vec![OsString::from("temblor")];
        let mut packs = Vec::new();
        for group in words.chunk_by(|_, next| !starts_group(next)) {
            let (first, values) = (group[0].to_string_lossy().to_ascii_lowercase(), &group[1..]);
            if !starts_group(&group[0]) || first.starts_with("--") || matches!(&*first, "-o" | "-h" | "-v") {
                for_clap.extend_from_slice(group);
                continue;
            }
            let used = match &*first {
                "-rogue" | "-hipnotic" | "-quoth" | "-nehahra" => {
                    packs.push(first[1..].to_owned());
                    0
                }
                flag if flag.starts_with('-') => line.take_flag(flag, values)?,
                _ => line.take_command(&group[0], values),
            };
            // So that `shot` may follow `-basedir DIR`, and a stray word is reported.
            for_clap.extend_from_slice(&values[used..]);
        }
        packs.sort_by_key(|pack| ["rogue", "hipnotic"].iter().position(|own| own == pack).unwrap_or(2));
        line.mods.splice(0..0, packs);
        Words { path: line.path, would_play: line.asks_whether_it_plays, tool: line.tool } =
            Words::try_parse_from(for_clap)?;
        let tools_own = match &mut line.tool {
            Some(Tool::Shot(shot)) => shot.path.take(),
            Some(Tool::Bench(BenchOptions { demo, .. }) | Tool::Capture(CaptureOptions { demo, .. })) => {
                Some(PathBuf::from(&*demo)).filter(|path| path.is_file())
            }
            _ => None,
        };
        line.path = tools_own.or(line.path);
        Ok(line)
    }

    /// Whether one of the `+` commands starts a level or a demo.
    pub(crate) fn starts_something(&self) -> bool {
        let commands = self.commands.split(|&byte| byte == b'\n');
        commands.map(|command| temblor_console::Args::parse(command, Source::Launch)).any(|args| {
            matches!(
                &args.name().to_ascii_lowercase()[..],
                b"map" | b"connect" | b"load" | b"playdemo" | b"timedemo"
            )
        })
    }

    /// Gives the number of `values` that it used.
    fn take_flag(&mut self, flag: &str, values: &[OsString]) -> Result<usize, clap::Error> {
        let needs =
            |what: &str| Words::command().error(ErrorKind::InvalidValue, format!("{flag} needs {what}"));
        let folder = || values.first().ok_or_else(|| needs("a folder"));
        // A shell's completion ends a folder with a slash.
        let name = || folder().map(|name| name.to_string_lossy().trim_end_matches(['/', '\\']).to_owned());
        let number =
            || values.first().and_then(|value| value.to_str()?.parse().ok()).filter(|&n: &usize| n > 0);
        let mut set = |name: &'static str, value: Option<usize>| {
            self.variables.push((name, value.ok_or_else(|| needs("a number above 0"))?.to_string()));
            Ok::<(), clap::Error>(())
        };
        match flag {
            "-basedir" => self.bases.push(folder()?.into()),
            "-userdir" => self.user_folder = Some(folder()?.into()),
            "-game" => self.mods.push(name()?),
            "-basegame" => self.base_games.push(name()?),
            "-width" => set("vid_width", number())?,
            "-height" => set("vid_height", number())?,
            "-protocol" => set("sv_protocol", number())?,
            "-port" | "-ip" => {
                let value = values
                    .first()
                    .ok_or_else(|| needs(if flag == "-ip" { "an address" } else { "a number" }))?;
                self.variables
                    .push((if flag == "-ip" { "net_ip" } else { "port" }, value.to_string_lossy().into()));
            }
            "-dedicated" | "-listen" => {
                *(if flag == "-listen" { &mut self.listen } else { &mut self.dedicated }) =
                    Some(number().unwrap_or(8));
                return Ok(number().is_some().into());
            }
            _ => {
                match flag {
                    "-window" | "-w" => set("vid_fullscreen", Some(0))?,
                    "-fullscreen" | "-f" => set("vid_fullscreen", Some(1))?,
                    "-nolan" | "-noudp" => self.no_network = true,
                    "-nosound" => self.no_sound = true,
                    "-nomouse" => self.no_mouse = true,
                    "-nojoy" => self.no_gamepads = true,
                    "-condebug" => self.log_to_file = true,
                    "-noextmusic" => set("bgmvolume", Some(0))?,
                    "-steam" => self.store = Some(Origin::Steam),
                    "-gog" => self.store = Some(Origin::Gog),
                    "-epic" | "-egs" => self.store = Some(Origin::Epic),
                    "-nosteam" => self.shunned_stores.push(Origin::Steam),
                    "-nogog" => self.shunned_stores.push(Origin::Gog),
                    "-noepic" | "-noegs" => self.shunned_stores.push(Origin::Epic),
                    "-original" | "-preforiginal" => self.edition = Some(Edition::Quake),
                    "-remastered" | "-prefremaster" => self.edition = Some(Edition::Rerelease),
                    // These take no value, so a word after them is the path.
                    "-nocdaudio" | "-current" | "-fitz" => {}
                    _ => return Ok(values.len()),
                }
                return Ok(0);
            }
        }
        Ok(1)
    }

    fn take_command(&mut self, command: &OsStr, values: &[OsString]) -> usize {
        self.commands.extend_from_slice(&command.as_encoded_bytes()[1..]);
        for value in values {
            self.commands.push(b' ');
            self.commands.extend_from_slice(&quoted(value.as_encoded_bytes()));
        }
        self.commands.push(b'\n');
        values.len()
    }
}

/// Whether `word` is a flag or a command, and not a value such as `-64`.
fn starts_group(word: &OsStr) -> bool {
    matches!(word.as_encoded_bytes(), [b'+' | b'-', second, ..] if !second.is_ascii_digit() && *second != b'.')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<CommandLine, clap::Error> {
        CommandLine::parse(line.split(' ').map(|word| word.replace('~', " ")))
    }

    #[test]
    fn commands_are_taken_whole() {
        let long = "x".repeat(1000);
        let line =
            parse(&format!("+setpos 0 -64 -.5 -heapsize 9 +map my-map +name a;b~c +skill~2 +echo {long}"))
                .unwrap();
        let expected = format!(
            "setpos \"0\" \"-64\" \"-.5\"\nmap \"my-map\"\nname \"a;b c\"\nskill 2\necho \"{long}\"\n"
        );
        assert_eq!(String::from_utf8(line.commands).unwrap(), expected);
    }

    #[test]
    fn flags_work_in_any_case_and_unknown_ones_are_ignored() {
        let line =
            parse("-game My~Mod+ -quoth -heapsiz 64000 -ROGUE -BaseDir /a~b -w -width 640 -dedicated -nojoy")
                .unwrap();
        assert_eq!(line.mods, ["rogue", "quoth", "My Mod+"]);
        assert_eq!((line.bases, line.dedicated), (vec!["/a b".into()], Some(8)));
        assert_eq!(line.variables, [("vid_fullscreen", "0".into()), ("vid_width", "640".into())]);
    }

    #[test]
    fn shot_mixes_with_quakes_words() {
        let line = parse("-basedir q shot --at 1 -2 3 +fog 0.1 --look -10 90 -game m --size 64x48 -o a.png")
            .unwrap();
        let Some(Tool::Shot(shot)) = line.tool else { panic!("no shot") };
        assert_eq!(
            (shot.at, shot.look, shot.size),
            (Some(vec![1.0, -2.0, 3.0]), Some(vec![-10.0, 90.0]), [64, 48])
        );
        assert_eq!(
            (shot.output, line.mods, line.commands),
            ("a.png".into(), vec!["m".into()], b"fog \"0.1\"\n".into())
        );
    }

    #[test]
    fn mistakes_are_named() {
        for (line, cause) in [
            ("-basedir", "-basedir needs a folder"),
            ("-width wide", "-width needs a number"),
            ("shot --size 0x1 -o a.png", "WIDTHxHEIGHT"),
            ("shot --at 1 2 nan -o a.png", "expected a number"),
            ("a.bsp -nosound stray", "stray"),
        ] {
            assert!(parse(line).unwrap_err().to_string().contains(cause), "{line}");
        }
        assert_eq!(parse("-game x --version").unwrap_err().kind(), ErrorKind::DisplayVersion);
    }
}
