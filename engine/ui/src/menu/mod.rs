//! The menus: a stack of pages.

mod browser;
mod dialog;
mod help;
mod hints;
mod keys;
mod letters;
mod list;
mod multiplayer;
mod options;
mod page;
mod setup;
mod sheet;
mod titles;

use temblor_canvas::{Color, Vec2};
use temblor_console::Key;

pub use self::browser::{demos, games, load, maps, save};
pub use self::dialog::{confirm_video, quit};
pub use self::help::help;
use self::hints::Hint;
pub use self::keys::keys;
use self::letters::Letters;
pub use self::multiplayer::multiplayer;
pub use self::options::{Section, option_variables, options, section};
pub use self::page::{Page, Reply};
pub use self::setup::setup;
pub use self::titles::{main, single_player};
use crate::input::Press;
use crate::pen::{LETTER, Lettering, Pen, area};
use crate::scale::{Scales, Screen};
use crate::wrap::wrap;
use crate::{Focus, Host};

/// How much the game behind a menu is darkened.
const SHADE: f32 = 0.6;
/// No field of a menu holds more.
const LONGEST_PASTE: usize = 256;

const MOVE_SOUND: &str = "misc/menu1.wav";
const ENTER_SOUND: &str = "misc/menu2.wav";
const CHANGE_SOUND: &str = "misc/menu3.wav";

/// What became of the menus.
pub enum Outcome {
    Stay,
    /// Another page is showing.
    Turned,
    Leave(Focus),
}

/// What the last click took hold of, on the page that is showing.
#[derive(Debug, Clone, Copy)]
enum Grip {
    Row,
    ScrollBar,
}

#[derive(Default)]
pub struct Menu {
    pub sounds: Vec<&'static str>,
    /// In pixels, if it has been seen.
    pub pointer: Option<Vec2>,
    pages: Vec<Box<dyn Page>>,
    grip: Option<Grip>,
    letters: Option<Letters>,
}

impl Menu {
    pub fn open(&mut self, page: Box<dyn Page>) {
        self.close();
        self.apply(Reply::Open(page));
    }

    pub fn close(&mut self) {
        self.pages.clear();
        self.letters = None;
    }

    pub fn is_open(&self) -> bool {
        !self.pages.is_empty()
    }

    pub fn wants_any_key(&self) -> bool {
        self.pages.last().is_some_and(|page| page.wants_any_key())
    }

    pub fn shows_game(&self) -> bool {
        self.pages.last().is_some_and(|page| page.shows_game())
    }

    /// Lays out the page that is showing, and gives its place.
    pub fn update(&mut self, host: &Host<'_>) -> Option<Screen> {
        let (page, scales) = (self.pages.last_mut()?, Scales::new(host));
        let screen = page.sheet().map_or_else(|| scales.menu_screen(), |sheet| sheet.lay_out(&scales));
        page.update(host);
        Some(screen)
    }

    pub fn key(&mut self, press: Press, host: &mut Host<'_>) -> Outcome {
        let (Some(screen), Some(page)) = (self.update(host), self.pages.last_mut()) else {
            return Outcome::Leave(Focus::Game);
        };
        let reply = match (press.key, &mut self.letters) {
            _ if page.wants_any_key() => page.key(press, host),
            (Key::ESCAPE | Key::YBUTTON | Key::MOUSE1 | Key::MOUSE2, Some(_)) => {
                self.letters = None;
                Reply::Changed
            }
            (Key::DEL | Key::BACKSPACE, Some(_)) => {
                self.page_key(Press { key: Key::BACKSPACE, ..press }, host)
            }
            (key, Some(letters)) => {
                self.sounds.push(MOVE_SOUND);
                return letters.key(key).map_or(Outcome::Stay, |byte| self.character(byte, host));
            }
            (Key::YBUTTON, None) if page.takes_text() => {
                self.letters = Some(Letters::default());
                Reply::Changed
            }
            _ if press.pastes() && page.takes_text() => {
                for byte in host.clipboard.text().trim().bytes().take(LONGEST_PASTE) {
                    if matches!(byte, b' '..=b'~') {
                        self.character(byte, host);
                    }
                }
                Reply::Nothing
            }
            (Key::MOUSE1, None) => self.click(screen, press, host),
            (Key::MOUSE2 | Key::MOUSE4, None) => Reply::Back,
            _ => self.page_key(press, host),
        };
        self.apply(reply)
    }

    fn page_key(&mut self, press: Press, host: &mut Host<'_>) -> Reply {
        let Some(page) = self.pages.last_mut() else { return Reply::Nothing };
        let is_typed_in = page.takes_text() && page.sheet().is_some_and(|sheet| !sheet.has_filter());
        match press.key {
            _ if !is_typed_in && page.sheet().is_some_and(|sheet| sheet.key(press)) => Reply::Nothing,
            Key::ESCAPE => Reply::Back,
            key if page.list().navigate(key) => {
                self.sounds.push(MOVE_SOUND);
                Reply::Nothing
            }
            _ => page.key(press, host),
        }
    }

    fn click(&mut self, screen: Screen, press: Press, host: &mut Host<'_>) -> Reply {
        self.grip = None;
        let (Some(pixel), Some(page)) = (self.pointer, self.pages.last_mut()) else { return Reply::Nothing };
        let (point, on_pad) = (screen.place_of(pixel), host.hardware.pad_in_use);
        if let Some(key) = hints::key_at(&hints_of(&mut **page, on_pad), on_pad, screen.size.y as i32, point)
        {
            self.page_key(Press { key, ..press }, host)
        } else if page.list().scroll_bar().is_at(point) {
            self.grip = Some(Grip::ScrollBar);
            page.list().drag_to(point.y);
            Reply::Nothing
        } else if let Some(row) = page.list().row_at(point) {
            self.grip = Some(Grip::Row);
            page.list().choose(row);
            page.click(point.x, press, host)
        } else {
            Reply::Nothing
        }
    }

    pub fn character(&mut self, byte: u8, host: &mut Host<'_>) -> Outcome {
        let Some(page) = self.pages.last_mut() else { return Outcome::Stay };
        if page.sheet().is_some_and(|sheet| sheet.type_in(byte)) {
            return Outcome::Stay;
        }
        let reply = page.character(byte, host);
        self.apply(reply)
    }

    pub fn pointer_moved(&mut self, button_down: bool, host: &mut Host<'_>) {
        let (Some(screen), Some(pixel), Some(page)) =
            (self.update(host), self.pointer, self.pages.last_mut())
        else {
            return;
        };
        let point = screen.place_of(pixel);
        match self.grip.filter(|_| button_down) {
            Some(Grip::Row) => {
                let reply = page.drag(point.x, host);
                self.apply(reply);
            }
            Some(Grip::ScrollBar) => page.list().drag_to(point.y),
            None if page.wants_any_key() || page.list().scroll_bar().is_at(point) => {}
            None => page.list().row_at(point).into_iter().for_each(|row| page.list().choose(row)),
        }
    }

    pub fn draw(&mut self, window: &mut Pen<'_>, host: &Host<'_>) {
        let (Some(screen), Some(page)) = (self.update(host), self.pages.last_mut()) else { return };
        if !page.shows_game() {
            window.dim(SHADE);
        }
        let mut pen = window.on(screen);
        pen.lettering = Lettering::Small.when(false, host);
        page.draw(&mut pen, host);
        let (on_pad, pointer) = (host.hardware.pad_in_use, self.pointer.map(|pixel| screen.place_of(pixel)));
        match &self.letters {
            Some(letters) => {
                let has_filter = page.sheet().is_some_and(|sheet| sheet.has_filter());
                letters.draw(&mut pen, (!has_filter).then(|| page.list().chosen_y()));
            }
            None => hints::draw(&mut pen, &hints_of(&mut **page, on_pad), on_pad, pointer),
        }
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
                (ENTER_SOUND, if self.is_open() { Outcome::Turned } else { Outcome::Leave(Focus::Game) })
            }
        };
        if !matches!(outcome, Outcome::Stay) {
            (self.grip, self.letters) = (None, None);
        }
        self.sounds.push(sound);
        outcome
    }
}

/// The page's own hints and those of every sheet, if there are any to show.
fn hints_of(page: &mut dyn Page, on_pad: bool) -> Vec<Hint> {
    let (mut hints, takes_text) = (page.hints(), page.takes_text());
    let is_bare = page.shows_game() || page.wants_any_key();
    let Some(sheet) = page.sheet().filter(|_| !is_bare) else { return Vec::new() };
    hints.extend(
        (on_pad && takes_text).then_some((Key::YBUTTON, if sheet.has_filter() { "Find" } else { "Type" })),
    );
    hints.push((Key::ESCAPE, if sheet.is_filtered() { "Clear" } else { "Back" }));
    hints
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
