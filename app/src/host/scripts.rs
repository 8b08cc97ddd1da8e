//! Start-up scripts, `exec`, and storing the player's settings.

use temblor_assets::{AssetError, UserFolder};
use temblor_console::common::REGISTERED;
use temblor_console::{Args, Key, Source};
use temblor_formats::text::without_bom;
use temblor_scene::look::PARTS;
use temblor_ui::UiCommand;

use super::network::without_networking;
use super::{Host, Role};
use crate::CommandLine;
use crate::error::{Error, Result};
use crate::settings_file::{self, SettingsFile};

const HISTORY: &str = "history.txt";
/// For a game with no `quake.rc`.
const START_UP: &str = "exec default.cfg; exec config.cfg; exec autoexec.cfg";
/// For a game with no `default.cfg`.
const DEFAULT_KEYS: &str = include_str!("default.cfg");
/// Quake's own `default.cfg` is from before these were the custom.
const WASD: &str = "bind w +forward; bind a +moveleft; bind s +back; bind d +moveright; bind SPACE +jump; \
    bind MOUSE1 +attack; bind MOUSE2 +jump; bind MWHEELUP \"impulse 10\"; bind MWHEELDOWN \"impulse 12\"";
/// The seconds between looks for changed settings.
const STORING_PERIOD: f64 = 2.0;

#[derive(Debug)]
pub(super) struct Scripts {
    /// The `+` commands, until they have been run.
    launch_commands: Vec<u8>,
    /// `None` where settings are not to be stored.
    settings: Option<SettingsFile>,
    /// Whether there are no settings yet, so that another engine's should be taken over.
    first_run: bool,
    next_storing: f64,
    /// The lines of history that were read, so that it is written only if there are more.
    history: Vec<u8>,
}

impl Scripts {
    pub fn new(user: &UserFolder, line: &CommandLine, role: Role) -> Self {
        Self {
            launch_commands: if role == Role::Tool { Vec::new() } else { line.commands.clone() },
            settings: (role == Role::Player).then(|| SettingsFile::new(user.clone())),
            first_run: false,
            next_storing: 0.0,
            history: Vec::new(),
        }
    }
}

/// Other engines store every setting, chosen or not. Their `r_shadows 0` must not keep shadows out of every preset.
fn without_idle_parts(config: &[u8]) -> Vec<u8> {
    let is_idle = |line: &&[u8]| {
        let args = Args::parse(line, Source::Game);
        let is_part =
            PARTS.iter().any(|part| args.name().eq_ignore_ascii_case(part.variable.name.as_bytes()));
        is_part && args.count() == 1 && args.bytes(1) == "0"
    };
    let lines = without_bom(config).split_inclusive(|&byte| byte == b'\n');
    lines.filter(|line| !is_idle(line)).flatten().copied().collect()
}

impl Host {
    /// Runs before the game's scripts, whose defaults then give way to it.
    pub(super) fn load_settings(&mut self) {
        let Some(file) = self.scripts.settings.take() else { return };
        match file.read() {
            Ok(text) => {
                self.scripts.first_run = text.is_none();
                self.console.queue(text.unwrap_or_default());
                self.run_commands();
            }
            Err(error) => self.fail(error.into()),
        }
        self.scripts.settings.insert(file).mark_loaded(&self.console);
        self.ui.restore_history(&self.library.user.read(HISTORY).ok().flatten().unwrap_or_default());
        self.scripts.history = self.ui.history();
    }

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

    pub(super) fn exec(&mut self, name: &str, caller: Source) -> Result {
        let files = &self.assets.files;
        let found = if files.rank_of(name).is_some() { name.to_owned() } else { format!("{name}.cfg") };
        let file = files.find(&found)?;
        let is_loose = files.locate(&found).first().is_some_and(|path| path.is_file());
        let in_base_game = file.as_ref().is_some_and(|file| file.rank == 0);
        let mut text = file.map(|file| file.bytes);
        if !(in_base_game && is_loose)
            && self.role == Role::Player
            && let Some(rest) = text.as_deref().and_then(without_networking)
        {
            self.console.print_line(format_args!(
                "{found} belongs to a game or mod, so its lines with connect or maxplayers are left out"
            ));
            text = Some(rest);
        }
        let mut source = caller;
        match (name.to_ascii_lowercase().as_str(), caller) {
            ("default.cfg", _) => {
                text.get_or_insert(DEFAULT_KEYS.into()).extend(b"\nbindwasd; bindpad");
            }
            ("config.cfg" | "autoexec.cfg", Source::Game) if self.role == Role::Tool => return Ok(()),
            ("autoexec.cfg", Source::Game) => source = Source::Launch,
            // The base game's is the player's, from another engine. A mod's own is one more of its defaults.
            ("config.cfg", Source::Game) if in_base_game && self.scripts.first_run => {
                (source, self.scripts.first_run) = (Source::Player, false);
            }
            ("config.cfg", Source::Game) if in_base_game => return Ok(()),
            ("config.cfg" | settings_file::NAME, Source::Player) => {
                text = self.library.user.read(settings_file::NAME)?.or(text);
            }
            _ => {}
        }
        if caller == Source::Game && name.eq_ignore_ascii_case("config.cfg") {
            text = text.as_deref().map(without_idle_parts);
        }
        match (text, caller) {
            (Some(text), _) => self.console.insert(text, source),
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

    /// So that being killed loses next to nothing.
    pub(super) fn store_settings_now_and_then(&mut self) {
        if self.console.log.time < self.scripts.next_storing {
            return;
        }
        self.scripts.next_storing = self.console.log.time + STORING_PERIOD;
        if let Err(error) = self.store_settings() {
            self.console.print_line(format_args!("Your settings could not be stored: {error}"));
            // Once is enough; it is tried again on the way out.
            self.scripts.next_storing = f64::INFINITY;
        }
    }

    pub(super) fn write_config(&mut self) -> Result {
        if self.role != Role::Player {
            return Err(Error::refused("only a player's settings are stored"));
        }
        self.store_settings()?;
        let path = self.library.user.path(settings_file::NAME)?;
        self.console.print_line(format_args!("Your settings are in {}", path.display()));
        Ok(())
    }

    pub(super) fn store_everything(&mut self) -> Result {
        self.store_settings()?;
        if self.role == Role::Player && self.ui.history() != self.scripts.history {
            self.library.user.write(HISTORY, &self.ui.history())?;
        }
        Ok(())
    }

    fn store_settings(&mut self) -> Result {
        self.scripts.settings.as_mut().map_or(Ok(()), |file| Ok(file.store(&self.console)?))
    }
}
