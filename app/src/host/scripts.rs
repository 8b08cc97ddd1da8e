//! Start-up scripts and `exec`: which configs run, as whose wishes, and with whose rights.

use temblor_assets::AssetError;
use temblor_console::common::REGISTERED;
use temblor_console::{Args, Author, Key, Provenance, Source, split_commands};
use temblor_formats::text::checked;
use temblor_scene::look::PARTS;
use temblor_ui::UiCommand;

use super::{Host, Role};
use crate::error::{Error, Result};
use crate::{CommandLine, settings_file};

/// For a game with no `quake.rc`.
const START_UP: &str = "exec default.cfg; exec config.cfg; exec autoexec.cfg";
/// For a game with no `default.cfg`.
const DEFAULT_KEYS: &str = include_str!("default.cfg");
/// Quake's own `default.cfg` is from before these were the custom.
const WASD: &str = "bind w +forward; bind a +moveleft; bind s +back; bind d +moveright; bind SPACE +jump; \
    bind MOUSE1 +attack; bind MOUSE2 +jump; bind MWHEELUP \"impulse 10\"; bind MWHEELDOWN \"impulse 12\"";

#[derive(Debug)]
pub(super) struct Scripts {
    /// The `+` commands, until they have been run.
    launch_commands: Vec<u8>,
    /// Whether there are no settings yet, so that another engine's should be taken over.
    pub first_run: bool,
}

impl Scripts {
    pub fn new(line: &CommandLine, role: Role) -> Self {
        let launch_commands = if role == Role::Tool { Vec::new() } else { line.commands.clone() };
        Self { launch_commands, first_run: false }
    }
}

/// Other engines store every setting, chosen or not. Their `r_shadows 0` must not keep shadows out of every preset.
fn without_idle_parts(config: &[u8]) -> Vec<u8> {
    let is_idle = |command: &&[u8]| {
        let args = Args::parse(command, Source::Game);
        let is_part =
            PARTS.iter().any(|part| args.name().eq_ignore_ascii_case(part.variable.name.as_bytes()));
        is_part && args.count() == 1 && args.bytes(1) == "0"
    };
    bstr::join("\n", split_commands(config).into_iter().filter(|command| !is_idle(command)))
}

impl Host {
    /// The menu is opened first, and closed again by whatever the scripts start.
    pub(super) fn queue_start_up(&mut self) {
        if self.role == Role::Player && !self.has_failed() {
            self.with_ui(|ui, host| ui.command(UiCommand::MenuMain, host));
            self.ui.take_sounds().for_each(drop);
        }
        // Quake's game code closes the gates to the later episodes by this.
        let has = |map| self.assets.files.rank_of(map).is_some();
        if has("maps/e1m1.bsp") && !has("maps/e2m1.bsp") && self.assets.files.folders().games.len() == 1 {
            self.console.variables.set(REGISTERED.name, "0", Source::Game);
        }
        // Once the player has chosen settings here, another engine's must not replace them.
        self.scripts.first_run &= self.console.chosen_settings().is_empty();
        let script = match self.role {
            Role::Dedicated => "exec autoexec.cfg",
            _ if self.assets.files.rank_of("quake.rc").is_some() => "exec quake.rc",
            _ => START_UP,
        };
        // In case the game's own script leaves it out.
        self.console.insert(format!("{script}; stuffcmds"), Source::Game);
    }

    /// What was opened begins after them, so that `+skill 2` holds for it.
    pub(super) fn run_launch_commands(&mut self) -> Result {
        let commands = std::mem::take(&mut self.scripts.launch_commands);
        if !commands.is_empty() {
            self.console.insert([&commands[..], b"stuffcmds"].concat(), Source::Launch);
        } else if let Some(start) = self.start.take_if(|_| self.role != Role::Tool) {
            self.begin(start)?;
        }
        Ok(())
    }

    /// A config has no more rights than its `caller`, or a mod could run what it has had written into a demo or a save.
    /// Only the player's files that every start runs are above that.
    pub(super) fn exec(&mut self, name: &str, caller: Provenance) -> Result {
        let files = &self.assets.files;
        let found = if files.rank_of(name).is_some() { name.to_owned() } else { format!("{name}.cfg") };
        let file = files.find(&found)?;
        let in_base_game = file.as_ref().is_some_and(|file| file.rank == 0);
        let is_unpacked = || files.locate(&found).first().is_some_and(|path| self.library.has_unpacked(path));
        // Whoever runs a server or a tool has chosen its configs. A player's mods come with configs of their own.
        let is_players = self.role != Role::Player
            || file.as_ref().is_none_or(|file| in_base_game && file.is_loose && !is_unpacked());
        let mut author = if is_players { Author::Player } else { Author::Game };
        let (mut text, mut from, caller) = (file.map(|file| file.bytes), caller, caller.source);
        match (name.to_ascii_lowercase().as_str(), caller) {
            ("default.cfg", _) => {
                text.get_or_insert(DEFAULT_KEYS.into()).extend(b"\nbindwasd; bindpad");
            }
            ("config.cfg" | "autoexec.cfg", Source::Game) if self.role == Role::Tool => return Ok(()),
            ("autoexec.cfg", Source::Game) => from = Source::Launch.into(),
            // The base game's is the player's, from another engine. A mod's own is one more of its defaults.
            ("config.cfg", Source::Game) if in_base_game && self.scripts.first_run => {
                (from, self.scripts.first_run) = (Source::Player.into(), false);
            }
            ("config.cfg", Source::Game) if in_base_game => return Ok(()),
            ("config.cfg" | settings_file::NAME, Source::Player) => {
                if let Some(own) = self.library.user.read(settings_file::NAME)? {
                    (text, from, author) = (Some(own), Source::Player.into(), Author::Player);
                }
            }
            _ => {}
        }
        text.as_deref().map(checked).transpose().map_err(AssetError::format(name))?;
        if caller == Source::Game && name.eq_ignore_ascii_case("config.cfg") {
            text = text.as_deref().map(without_idle_parts);
        }
        match (text, caller) {
            (Some(text), _) => self.console.insert(text, from.opening(author)),
            (None, Source::Game | Source::Server) => self.console.debug(format!("{name}: not found\n")),
            (None, _) => return Err(Error::refused(AssetError::NotFound(name.into()).to_string())),
        }
        Ok(())
    }

    pub(super) fn bind_wasd(&mut self, source: Source) {
        if Key::from_char('w').is_some_and(|key| self.console.bindings.by_default(key).is_none()) {
            self.console.insert(WASD, source);
        }
    }
}
