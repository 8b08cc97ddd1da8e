//! Lists of things to play, each with a picture: maps, demos, saves and games.

mod background;
mod demos;
mod games;
mod maps;
mod saves;
mod servers;
mod thumbnails;

use std::time::SystemTime;

use temblor_console::Key;

pub use self::demos::demos;
pub use self::games::games;
pub use self::maps::maps;
pub use self::saves::{load, save};
pub use self::servers::servers;
use self::thumbnails::{Subject, Thumbnails};
use super::hints::Hint;
use super::list::List;
use super::sheet::{MARGIN, RULE, Sheet, TOP, Title};
use super::{Page, Reply};
use crate::Host;
use crate::input::Press;
use crate::pen::{LETTER, Pen, area};
use crate::wrap::wrap;

const WIDTH: i32 = 620;
const ROW_HEIGHT: i32 = 31;
/// The size of the picture in a row.
const SMALL: [i32; 2] = [48, 27];
const INDENT: i32 = 12;

/// One row of a browser.
#[derive(Debug, Clone, Default)]
pub struct Item {
    /// What its shelf knows it by.
    pub name: String,
    pub title: Vec<u8>,
    /// The line below that.
    pub detail: Vec<u8>,
    /// Shown while it is chosen.
    pub facts: Vec<String>,
    /// The first of these that has a picture is shown.
    pub subjects: Vec<Subject>,
    pub is_indented: bool,
    /// Whether the list opens at it.
    pub is_current: bool,
}

/// What a browser lists, and what choosing does.
pub trait Shelf: Send {
    fn title(&self) -> Title;

    /// Brings `items` up to date, and says whether they have changed. It is called in every frame.
    fn restock(&mut self, items: &mut Vec<Item>, host: &Host<'_>) -> bool;

    /// What to say while there are no items.
    fn when_empty(&self) -> &'static str;

    fn hints(&self, item: &Item) -> Vec<Hint>;

    /// Takes one of the keys in its hints.
    fn key(&mut self, key: Key, item: &Item, host: &mut Host<'_>) -> Reply;
}

struct Browser<S> {
    shelf: S,
    items: Vec<Item>,
    /// The places in `items` of those that the filter lets through.
    shown: Vec<usize>,
    sheet: Sheet,
    thumbnails: Thumbnails,
    /// Whether the current item is still to arrive, and to be chosen when it does.
    awaits_current: bool,
}

pub fn browser(shelf: impl Shelf + 'static) -> Box<dyn Page> {
    let sheet = Sheet::new(shelf.title(), WIDTH, ROW_HEIGHT, 2).with_pane();
    let (items, shown, thumbnails) = Default::default();
    Box::new(Browser { shelf, items, shown, sheet, thumbnails, awaits_current: true })
}

impl<S> Browser<S> {
    fn chosen(&self) -> Option<&Item> {
        self.shown.get(self.sheet.list.chosen).map(|&place| &self.items[place])
    }

    fn draw_pane(&self, pen: &mut Pen<'_>, item: &Item) {
        let x = self.sheet.list.width() + MARGIN;
        let width = pen.width - x - MARGIN;
        pen.fill(area(x - MARGIN, TOP - 6, 1, self.sheet.foot() - TOP + 6), RULE);
        self.thumbnails.draw(pen, area(x, TOP, width, width * 9 / 16), &item.subjects);
        let columns = width / pen.letter_width();
        let title = wrap(&item.title, columns).take(3).map(|row| (row, false));
        let facts = item.facts.iter().flat_map(|fact| wrap(fact.as_bytes(), columns)).map(|row| (row, true));
        let places = (TOP + width * 9 / 16 + LETTER..self.sheet.foot() - LETTER).step_by(LETTER as usize + 3);
        for ((row, is_fact), y) in title.chain(facts).zip(places) {
            if is_fact { pen.tinted(x, y, row) } else { pen.text(x, y, row) }
        }
    }
}

impl<S: Shelf> Page for Browser<S> {
    fn list(&mut self) -> &mut List {
        &mut self.sheet.list
    }

    fn sheet(&mut self) -> Option<&mut Sheet> {
        Some(&mut self.sheet)
    }

    fn update(&mut self, host: &Host<'_>) {
        let (row, name) = (self.sheet.list.chosen, self.chosen().map(|item| item.name.clone()));
        let has_new_filter = self.sheet.take_new_filter();
        self.awaits_current &= row == 0 && !has_new_filter;
        if self.shelf.restock(&mut self.items, host) || has_new_filter {
            let admits = |item: &Item| {
                self.sheet.admits(&[&item.title, &item.detail, item.facts.join(" ").as_bytes()])
            };
            self.shown = (0..self.items.len()).filter(|&place| admits(&self.items[place])).collect();
            let shown = || self.shown.iter().map(|&place| &self.items[place]);
            let row = match self.awaits_current {
                true => shown().position(|item| item.is_current).unwrap_or(0),
                false if has_new_filter && self.sheet.is_filtered() => 0,
                false => shown().position(|item| Some(&item.name) == name.as_ref()).unwrap_or(row),
            };
            self.sheet.list.refill(shown().map(|_| false), row);
        }
        let in_sight = self.sheet.list.rows().map(|(row, _)| &self.items[self.shown[row]].subjects[..]);
        self.thumbnails.fetch(in_sight, host);
    }

    fn draw(&self, pen: &mut Pen<'_>, host: &Host<'_>) {
        self.sheet.draw(pen, host.time());
        for (row, y) in self.sheet.list.rows() {
            let item = &self.items[self.shown[row]];
            let left = MARGIN + if item.is_indented { INDENT } else { 0 };
            self.thumbnails.draw(pen, area(left, y, SMALL[0], SMALL[1]), &item.subjects);
            let x = left + SMALL[0] + 6;
            let room = self.sheet.list.width() - MARGIN - x;
            pen.text(x, y + 4, pen.fitted(&item.title, room));
            pen.tinted(x, y + 15, pen.fitted(&item.detail, room));
        }
        match self.chosen() {
            Some(item) if self.sheet.shows_pane() => self.draw_pane(pen, item),
            Some(item) => self.sheet.draw_help(pen, item.facts.join(", ")),
            None => self.sheet.draw_notice(pen, self.shelf.when_empty()),
        }
    }

    fn key(&mut self, press: Press, host: &mut Host<'_>) -> Reply {
        let is_offered = self.hints().iter().any(|&(key, _)| key == press.key);
        match self.chosen().filter(|_| is_offered).cloned() {
            Some(item) => self.shelf.key(press.key, &item, host),
            None => Reply::Nothing,
        }
    }

    fn hints(&self) -> Vec<Hint> {
        self.chosen().map(|item| self.shelf.hints(item)).unwrap_or_default()
    }
}

/// A level's title on one line, or else its map's name.
fn title_or(title: &[u8], name: &str) -> Vec<u8> {
    let words = title.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    Some(bstr::join(" ", words)).filter(|title| !title.is_empty()).unwrap_or_else(|| name.into())
}

/// How long ago `then` was, in the largest unit that fits.
fn age(then: SystemTime) -> String {
    const UNITS: [(u64, &str); 5] =
        [(31_557_600, "year"), (2_629_800, "month"), (86_400, "day"), (3600, "hour"), (60, "minute")];
    let seconds = then.elapsed().unwrap_or_default().as_secs();
    match UNITS.iter().map(|&(length, unit)| (seconds / length, unit)).find(|&(count, _)| count > 0) {
        Some((1, unit)) => format!("1 {unit} ago"),
        Some((count, unit)) => format!("{count} {unit}s ago"),
        None => "just now".into(),
    }
}

/// What to sort names by, so that `map9` comes before `map10`.
pub fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_ascii_lowercase()))
        .collect()
}
