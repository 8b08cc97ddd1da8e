//! The menus: a stack of pages, each laid out on a classic screen.

mod dialog;
mod games;
mod help;
mod keys;
mod list;
mod options;
mod saves;
mod setup;
mod titles;

use temblor_canvas::{Color, Vec2};
use temblor_console::Key;

pub use self::dialog::quit;
pub use self::games::games;
pub use self::help::help;
pub use self::keys::keys;
use self::list::List;
pub use self::options::options;
pub use self::saves::{load, save};
pub use self::setup::setup;
pub use self::titles::{main, single_player};
use crate::input::Press;
use crate::pen::{LETTER, Lettering, Pen, area};
use crate::scale::Scales;
use crate::wrap::wrap;
use crate::{Focus, Host};

const SHADE: f32 = 0.6;

const MOVE_SOUND: &str = "misc/menu1.wav";
const ENTER_SOUND: &str = "misc/menu2.wav";
const CHANGE_SOUND: &str = "misc/menu3.wav";

/// One screen of the menus. Moving between its rows and going back are done for it.
pub trait Page: Send {
    fn list(&mut self) -> &mut List;

    fn draw(&self, pen: &mut Pen<'_>, host: &Host<'_>);

    fn key(&mut self, press: Press, host: &mut Host<'_>) -> Reply;

    fn character(&mut self, _byte: u8, _host: &mut Host<'_>) -> Reply {
        Reply::Nothing
    }

    /// The button went down at `x` on the chosen row.
    fn click(&mut self, _x: f32, press: Press, host: &mut Host<'_>) -> Reply {
        self.key(Press { key: Key::ENTER, ..press }, host)
    }

    /// The pointer moved to `x` with the button still down.
    fn drag(&mut self, _x: f32, _host: &mut Host<'_>) -> Reply {
        Reply::Nothing
    }

    /// How much the game behind it is darkened.
    fn shade(&self) -> f32 {
        SHADE
    }

    /// Whether the status bar shows behind it. The two share the foot of the window.
    fn shows_status_bar(&self) -> bool {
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
    fn run(commands: impl AsRef<[u8]>, host: &mut Host<'_>) -> Self {
        host.console.queue(commands);
        Self::Leave(Focus::Game)
    }
}

/// What became of the menus.
pub enum Outcome {
    Stay,
    /// Another page is showing.
    Turned,
    Leave(Focus),
}

#[derive(Default)]
pub struct Menu {
    pub sounds: Vec<&'static str>,
    /// In pixels, if it has been seen.
    pub pointer: Option<Vec2>,
    pages: Vec<Box<dyn Page>>,
    /// Whether the last click was on a row of the page that is showing.
    dragging: bool,
}

impl Menu {
    pub fn open(&mut self, page: Box<dyn Page>) {
        self.close();
        self.apply(Reply::Open(page));
    }

    pub fn close(&mut self) {
        self.pages.clear();
        self.pointer = None;
    }

    pub fn wants_any_key(&self) -> bool {
        self.pages.last().is_some_and(|page| page.wants_any_key())
    }

    pub fn hides_status_bar(&self) -> bool {
        self.pages.last().is_some_and(|page| !page.shows_status_bar())
    }

    pub fn key(&mut self, press: Press, host: &mut Host<'_>) -> Outcome {
        let pointer = self.pointer_on_page(&Scales::new(host));
        let Some(page) = self.pages.last_mut() else { return Outcome::Leave(Focus::Game) };
        let reply = match press.key {
            _ if page.wants_any_key() => page.key(press, host),
            Key::ESCAPE | Key::MOUSE2 | Key::MOUSE4 => Reply::Back,
            Key::MOUSE1 => {
                let hit = pointer.and_then(|point| Some((page.list().row_at(point)?, point.x)));
                self.dragging = hit.is_some();
                hit.map_or(Reply::Nothing, |(row, x)| {
                    page.list().choose(row);
                    page.click(x, press, host)
                })
            }
            key if page.list().navigate(key) => {
                self.sounds.push(MOVE_SOUND);
                Reply::Nothing
            }
            _ => page.key(press, host),
        };
        self.apply(reply)
    }

    pub fn character(&mut self, byte: u8, host: &mut Host<'_>) -> Outcome {
        let reply = self.pages.last_mut().map_or(Reply::Nothing, |page| page.character(byte, host));
        self.apply(reply)
    }

    pub fn pointer_moved(&mut self, scales: &Scales, button_down: bool, host: &mut Host<'_>) {
        let (Some(point), Some(page)) = (self.pointer_on_page(scales), self.pages.last_mut()) else { return };
        if button_down && self.dragging {
            let reply = page.drag(point.x, host);
            self.apply(reply);
        } else if let Some(row) = page.list().row_at(point).filter(|_| !page.wants_any_key()) {
            page.list().choose(row);
        }
    }

    pub fn draw(&self, window: &mut Pen<'_>, scales: &Scales, host: &Host<'_>) {
        if let Some(page) = self.pages.last() {
            window.dim(page.shade());
            page.draw(&mut window.menu_screen(scales).lettered(Lettering::Small.when(false, host)), host);
        }
    }

    fn pointer_on_page(&self, scales: &Scales) -> Option<Vec2> {
        self.pointer.map(|pixel| (pixel - scales.centered(scales.menu)) / scales.menu)
    }

    fn apply(&mut self, reply: Reply) -> Outcome {
        let (sound, outcome) = match reply {
            Reply::Nothing => return Outcome::Stay,
            Reply::Changed => (CHANGE_SOUND, Outcome::Stay),
            Reply::Leave(focus) => (ENTER_SOUND, Outcome::Leave(focus)),
            Reply::Open(page) => {
                self.pages.push(page);
                (ENTER_SOUND, Outcome::Turned)
            }
            Reply::Back => {
                self.pages.pop();
                (
                    ENTER_SOUND,
                    if self.pages.is_empty() { Outcome::Leave(Focus::Game) } else { Outcome::Turned },
                )
            }
        };
        self.dragging &= matches!(outcome, Outcome::Stay);
        self.sounds.push(sound);
        outcome
    }
}

/// Which way `key` turns a setting, if it does: 1 or -1.
fn direction(key: Key) -> Option<i32> {
    match key {
        Key::LEFTARROW => Some(-1),
        Key::RIGHTARROW | Key::ENTER => Some(1),
        _ => None,
    }
}

/// The place `steps` on from `index` in a ring of `count`.
fn around(index: usize, steps: i32, count: usize) -> usize {
    (index as i32 + steps).rem_euclid(count as i32) as usize
}

/// Draws a line or three of advice at the foot of a page.
fn draw_advice(pen: &mut Pen<'_>, advice: impl AsRef<[u8]>) {
    let rows: Vec<&[u8]> = wrap(advice.as_ref(), pen.columns() - 2).take(3).collect();
    if !rows.is_empty() {
        pen.fill(area(0, list::FOOT - 2, pen.width, rows.len() as i32 * LETTER + 4), Color::BLACK.faded(0.8));
    }
    pen.paragraph(list::FOOT, rows.into_iter());
}
