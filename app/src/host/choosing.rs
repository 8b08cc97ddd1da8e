//! Changing the game or mod, and opening what the player points at.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use temblor_assets::LoadStep;
use temblor_assets::discovery::{Findings, Origin};
use temblor_console::{Args, Source};

use super::{Host, Role};
use crate::error::{Error, Result};
use crate::library::{Opening, Start, describe};
use crate::maps;

const NEEDS_QUAKE: &str = "This needs Quake or LibreQuake, and neither was found. The Games menu says how to get \
    them. If it was made for Landfall, give -basegame landfall.";

impl Host {
    /// Takes a file or folder that was dropped on the window. It is opened in the next frame.
    pub fn drop_file(&mut self, path: PathBuf) {
        // A map is often dropped along with its `.lit` and its readme.
        let opens = |path: &Path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case("bsp"));
        if !self.dropped.as_deref().is_some_and(opens) {
            self.dropped = Some(path);
        }
    }

    pub(super) fn open_dropped_file(&mut self) {
        if let Some(Err(error)) = self.dropped.take().map(|path| self.open(&path)) {
            self.fail(error);
        }
    }

    /// Plays whatever `path` is. If that cannot be done, whatever was running goes on.
    pub(super) fn open(&mut self, path: &Path) -> Result {
        // Unpacking a zip can take long, and this brings up the bar of a load.
        self.assets.progress.set(Some(LoadStep::Map));
        let opening = self.library.open_path(path, &self.selection)?;
        if let Some(Start::Save(save)) = &opening.start {
            self.try_save(save, &opening.assets)?;
        }
        self.change_to(opening);
        Ok(())
    }

    pub(super) fn change_mods(&mut self, args: &Args) -> Result {
        if args.count() == 0 {
            self.print_game();
            return Ok(());
        }
        // Other engines take a mission pack as a flag: `game mod -quoth`.
        let mut mods: Vec<String> = (1..=args.count()).map(|word| args.text(word).into_owned()).collect();
        mods.sort_by_key(|name| !name.starts_with('-'));
        let mods = mods.iter().map(|name| name.trim_start_matches('-').trim_end_matches(['/', '\\']));
        // Whatever the game's own folder is called, `game id1` is how players ask for no mod.
        let mods = mods.filter(|name| !name.eq_ignore_ascii_case("id1")).map(String::from).collect();
        let selection = self.selection.with_mods(mods);
        // A change runs the start-up scripts again, and so the one that asked for it.
        if selection != self.selection || !matches!(args.source, Source::Game | Source::Launch) {
            self.change_to(self.library.at_menu(selection)?);
        }
        Ok(())
    }

    pub(super) fn list_or_choose_game(&mut self, args: &Args) -> Result {
        if args.count() == 0 {
            for (choice, number) in self.library.choices(&self.selection).iter().zip(1..) {
                let mark = if choice.is_current { '*' } else { ' ' };
                self.console.print_line(match choice.is_mod {
                    true => format!("{number:3}{mark}   {}", choice.name),
                    false => format!("{number:3}{mark} {}: {}", choice.name, choice.place),
                });
            }
            return Ok(());
        }
        let row = (args.number(1) as usize).checked_sub(1);
        let chosen = row.and_then(|row| self.library.shelf(&self.selection).into_iter().nth(row));
        let chosen = chosen.ok_or_else(|| Error::refused("games needs a number from its list"))?;
        // The menu's new game would not reach a map that is not called `start`.
        let opening = match self.library.is_download(&chosen) {
            true => self.library.at_first_map(chosen)?,
            false => self.library.at_menu(chosen)?,
        };
        self.change_to(Opening { is_choice: true, ..opening });
        Ok(())
    }

    fn change_to(&mut self, Opening { selection, assets, start, is_choice, left_out }: Opening) {
        self.disconnect();
        self.console.forget_game();
        (self.selection, self.assets, self.start, self.failure) = (selection, Arc::new(assets), start, None);
        self.ui.change_game(&self.assets);
        self.audio.set_game(self.assets.clone());
        self.greet_game(is_choice, &left_out);
        self.queue_start_up();
    }

    /// Says what is played now, and remembers it if the player chose it.
    pub(super) fn greet_game(&mut self, is_choice: bool, left_out: &[String]) {
        self.print_game();
        if !left_out.is_empty() {
            let folders = left_out.join(", ");
            self.console
                .print_line(format_args!("Left out of the zip: {folders}. Unpack it by hand to open these."));
        }
        self.lacks_quake = self.role == Role::Player && self.library.lacks_quake(&self.selection);
        let top = self.assets.files.folders().games.len() - 1;
        let maps = maps::in_folder(&self.assets, top);
        if matches!(self.start, Some(Start::Map(_))) && top > 0 && maps.len() > 1 {
            self.console.print_line(format_args!("Its maps: {}", maps.join(" ")));
        }
        let stored = match self.role {
            Role::Player if is_choice => self.library.remember(&self.selection),
            Role::Player => self.library.note_visitor(&self.selection, &self.assets),
            Role::Dedicated | Role::Tool => Ok(()),
        };
        if let Err(error) = stored {
            self.fail(Error::in_file("Your choice could not be stored")(error));
        }
    }

    /// Comes after the map has begun, as that takes any banner away, and does not hide why it has not.
    pub(super) fn tell_if_quake_is_missing(&mut self) {
        if self.start.is_none() && std::mem::take(&mut self.lacks_quake) {
            let fault = self.failure.as_ref().map(|fault| format!("{fault}\n")).unwrap_or_default();
            self.ui.show_error(&mut self.console, fault + NEEDS_QUAKE);
        }
    }

    pub(crate) fn print_game(&mut self) {
        let mods = &self.assets.files.folders().games[self.selection.game.folders.len()..];
        let mods = if mods.is_empty() { String::new() } else { format!(", with {}", mods.join(" + ")) };
        self.console.print_line(format_args!("Game: {}{mods}", describe(&self.selection.game)));
    }

    /// Says what else the search at the start came across.
    pub(super) fn print_findings(&mut self, findings: &Findings) {
        for (place, fault) in &findings.passed_over {
            self.console.print_line(format_args!("Passed over {}: {fault}", place.display()));
        }
        let on_disk = || findings.games.iter().filter(|game| game.origin != Origin::BuiltIn);
        for game in on_disk().filter(|game| !game.is(&self.selection.game)) {
            self.console.print_line(format_args!("Also found: {}", describe(game)));
        }
        if on_disk().next().is_none() && self.selection.game.origin == Origin::BuiltIn {
            self.console.print_line("No Quake or LibreQuake was found. The Games menu says how to get them.");
        }
    }

    /// What was opened and has not begun yet. A tool begins it in its own way.
    pub(crate) fn take_start(&mut self) -> Option<Start> {
        self.start.take()
    }

    pub(super) fn begin(&mut self, start: Start) -> Result {
        match start {
            Start::Map(map) => self.start_map(&map),
            Start::Demo(_) if self.role == Role::Dedicated => Err(Error::refused("a demo needs a player")),
            Start::Demo(demo) => self.play_demo(demo, false),
            Start::Save(path) => self.load_file(&path),
        }
    }
}
