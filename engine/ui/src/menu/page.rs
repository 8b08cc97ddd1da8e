//! What a menu is to the stack that holds it.

use temblor_console::Key;

use super::hints::Hint;
use super::list::List;
use super::sheet::Sheet;
use crate::input::Press;
use crate::pen::Pen;
use crate::{Focus, Host};

/// One screen of the menus. Moving between its rows and going back are done for it.
pub trait Page: Send {
    fn list(&mut self) -> &mut List;

    /// If it is a long list. Any other page is laid out on a classic screen.
    fn sheet(&mut self) -> Option<&mut Sheet> {
        None
    }

    /// Brings it up to date, before it is drawn or given input.
    fn update(&mut self, _host: &Host<'_>) {}

    fn draw(&self, pen: &mut Pen<'_>, host: &Host<'_>);

    /// A gamepad's buttons come as the keys that they stand for.
    fn key(&mut self, press: Press, host: &mut Host<'_>) -> Reply;

    /// A typed or pasted character that no filter has taken.
    fn character(&mut self, _byte: u8, _host: &mut Host<'_>) -> Reply {
        Reply::Nothing
    }

    /// Whether typing does something now, so that there can be pasting and letters on the screen.
    fn takes_text(&mut self) -> bool {
        self.sheet().is_some_and(|sheet| sheet.has_filter())
    }

    /// The button went down at `x` on the chosen row.
    fn click(&mut self, _x: f32, press: Press, host: &mut Host<'_>) -> Reply {
        self.key(Press { key: Key::ENTER, ..press }, host)
    }

    /// The pointer moved to `x` with the button still down.
    fn drag(&mut self, _x: f32, _host: &mut Host<'_>) -> Reply {
        Reply::Nothing
    }

    /// What Enter and Delete do on the chosen row of a sheet.
    fn hints(&self) -> Vec<Hint> {
        Vec::new()
    }

    /// Whether it stands aside for the game and its HUD, so that a change can be judged.
    fn shows_game(&self) -> bool {
        false
    }

    /// Whether the next key is the page's own, whichever it is.
    fn wants_any_key(&self) -> bool {
        false
    }
}

/// What a page made of some input.
pub enum Reply {
    Nothing,
    Changed,
    Open(Box<dyn Page>),
    Back,
    Leave(Focus),
}

impl Reply {
    /// Queues `commands` and returns to the game.
    pub(super) fn run(commands: impl AsRef<[u8]>, host: &mut Host<'_>) -> Self {
        host.console.queue(commands);
        Self::Leave(Focus::Game)
    }
}
