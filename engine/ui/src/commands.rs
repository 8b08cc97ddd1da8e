//! The interface's console commands.

use temblor_console::common::VIEWSIZE;
use temblor_console::{Console, Source};

use crate::menu::{self, Section};
use crate::{Focus, Host, Ui};

temblor_console::commands! {
    /// The commands that [`Ui::command`](crate::Ui::command) runs.
    pub enum UiCommand {
        ToggleConsole "toggleconsole" "Opens or closes the console. Shift+Escape always does.",
        ToggleMenu "togglemenu" "Opens or closes the menu. Escape always does.",
        MenuMain "menu_main" "Opens the main menu.",
        MenuSinglePlayer "menu_singleplayer" "Opens the single player menu.",
        MenuLoad "menu_load" "Opens the list of games to load.",
        MenuSave "menu_save" "Opens the list of places to save in.",
        MenuMultiplayer "menu_multiplayer" "Opens the multiplayer menu.",
        MenuSetup "menu_setup" "Opens the menu of the player's name and colours.",
        MenuOptions "menu_options" "Opens the options.",
        MenuVideo "menu_video" "Opens the options of the window and the monitor.",
        MenuGraphics "menu_graphics" "Opens the options of the look: the preset and its parts.",
        MenuGamepad "menu_gamepad" "Opens the options of the gamepad.",
        MenuMaps "menu_maps" "Opens the list of maps.",
        MenuDemos "menu_demos" "Opens the list of demos.",
        MenuGames "menu_games" "Opens the list of games and mods.",
        MenuKeys "menu_keys" "Opens the menu of controls.",
        MenuQuit "menu_quit" "Asks whether to quit.",
        Help "help" "Shows the game's help pages. To look for a command, use find WORD.",
        Chat "messagemode" "Starts a line of chat to everyone.",
        TeamChat "messagemode2" "Starts a line of chat to the team.",
        ShowScores "+showscores" "Shows the scores, or the level's kills and secrets, while held.",
        HideScores "-showscores" "Ends +showscores.",
        SizeUp "sizeup" "Shows less of the HUD.",
        SizeDown "sizedown" "Shows more of the HUD.",
    }
}

impl Ui {
    /// Runs one of the interface's commands.
    pub fn command(&mut self, command: UiCommand, host: &mut Host<'_>) {
        use UiCommand::*;
        let page = match command {
            ToggleConsole | ToggleMenu if self.keys_go_to(host) == Focus::Console => {
                if host.connected() {
                    return self.leave_for(Focus::Game);
                }
                menu::main()
            }
            ToggleConsole => return self.turn_to(Focus::Console, host.console),
            ToggleMenu if self.focus == Focus::Menu => return self.leave_for(Focus::Game),
            ToggleMenu | MenuMain => menu::main(),
            MenuSinglePlayer => menu::single_player(),
            MenuLoad => menu::load(),
            MenuSave => menu::save(host),
            MenuMultiplayer => menu::multiplayer(),
            MenuSetup => menu::setup(host),
            MenuOptions => menu::options(host),
            MenuVideo => menu::section(Section::Display, host),
            MenuGraphics => menu::section(Section::Graphics, host),
            MenuGamepad => menu::section(Section::Gamepad, host),
            MenuMaps => menu::maps(host),
            MenuDemos => menu::demos(host),
            MenuGames => menu::games(),
            MenuKeys => menu::keys(host),
            MenuQuit => menu::quit(),
            Help => menu::help(),
            Chat | TeamChat if !host.playing() => return,
            Chat | TeamChat => return self.turn_to(Focus::Chat { team: command == TeamChat }, host.console),
            ShowScores | HideScores => return self.scores_held = command == ShowScores,
            SizeUp => return resize_hud(host.console, 10.0),
            SizeDown => return resize_hud(host.console, -10.0),
        };
        self.turn_to(Focus::Menu, host.console);
        self.menu.open(page);
    }
}

fn resize_hud(console: &mut Console, step: f32) {
    let size = console.variables.number(&VIEWSIZE).max(100.0) + step;
    console.variables.set_number(VIEWSIZE.name, size.clamp(100.0, 130.0), Source::Player);
}
