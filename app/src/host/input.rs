//! The player's input, which goes to the interface or turns the view.

use glam::Vec2;
use temblor_console::Key;
use temblor_ui::Ui;

use super::Host;

impl Host {
    /// A key or button going down, repeating or going up.
    pub fn key(&mut self, key: Key, down: bool) {
        self.hardware.pad_in_use &= !down;
        if !self.video.shortcut.takes(key, down, &mut self.console.variables) {
            self.give_key_to_ui(key, down);
        }
    }

    pub(super) fn give_key_to_ui(&mut self, key: Key, down: bool) {
        self.with_ui(|ui, host| ui.key(key, down, host));
        // The next key may come in the same frame, and belongs to the menu or console that this one opens.
        self.run_commands();
    }

    /// A typed character.
    pub fn text(&mut self, character: char) {
        self.with_ui(|ui, host| ui.text(character, host));
    }

    /// The pointer's place in the window.
    pub fn cursor(&mut self, place: [f32; 2]) {
        self.with_ui(|ui, host| ui.cursor(place, host));
    }

    /// Movement of the grabbed mouse, right and down.
    pub fn mouse_moved(&mut self, motion: Vec2) {
        if self.wants_mouse() {
            let mut left = Vec2::ZERO;
            self.with_ui(|ui, host| left = ui.mouse_moved(motion, host));
            self.mouse += left;
        }
    }

    /// Whether the mouse turns the view, and so should be grabbed.
    pub fn wants_mouse(&self) -> bool {
        self.ui.game_has_mouse(self.client.status())
    }

    /// Lets go of every key: the window will not hear of their release.
    pub fn focus_lost(&mut self) {
        self.put_pad_down();
        self.pads.is_unfocused = true;
        self.video.shortcut.release_keys();
        self.ui.focus_lost(&mut self.console);
    }

    /// Gamepads report to every program, and count only while the window has the keyboard.
    pub fn focus_gained(&mut self) {
        self.pads.is_unfocused = false;
    }

    pub(super) fn with_ui(&mut self, call: impl FnOnce(&mut Ui, &mut temblor_ui::Host<'_>)) {
        let Self {
            console,
            assets,
            client,
            ui,
            library,
            selection,
            size,
            hardware,
            clipboard,
            saves,
            networking,
            demos,
            ..
        } = self;
        let saves = || saves.list(library, assets);
        let games = || library.choices(selection);
        call(
            ui,
            &mut temblor_ui::Host {
                console,
                assets,
                status: client.status(),
                in_demo_loop: demos.is_looping(),
                size: *size,
                hardware,
                clipboard,
                saves: &saves,
                games: &games,
                local_games: &|| networking.local_games(),
            },
        );
    }
}
