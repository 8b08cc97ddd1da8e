//! The main and single player menus, whose rows are one picture.

use std::ops::Range;

use temblor_canvas::Color;
use temblor_console::Key;
use temblor_csqc::Picture;

use super::list::List;
use super::{Page, Reply, demos, dialog, games, help, load, maps, multiplayer, options, quit, save};
use crate::Host;
use crate::art::glyph;
use crate::input::Press;
use crate::pen::{Pen, area, point};

/// What comes before `map` in starting a single player game.
pub const NEW_GAME: &str = "disconnect\ndeathmatch 0\ncoop 0\nmaxplayers 1";

const LEFT: i32 = 72;
const ROW_HEIGHT: i32 = 20;
/// The rows that no game's picture has, each with a picture of its own.
const ADDED: [(&str, &str); 3] =
    [("Games", "gfx/menugames"), ("Maps", "gfx/menumaps"), ("Demos", "gfx/menudemos")];

/// A row's words, for when the picture is missing, and what choosing it does.
pub type Entry = (&'static str, fn(&mut Host<'_>) -> Reply);

struct Titles {
    heading: (&'static str, &'static str),
    picture: &'static str,
    entries: &'static [Entry],
    list: List,
}

pub fn titles(
    heading: (&'static str, &'static str),
    picture: &'static str,
    entries: &'static [Entry],
) -> Box<dyn Page> {
    Box::new(Titles { heading, picture, entries, list: List::new(entries.len(), 32, ROW_HEIGHT) })
}

pub fn main() -> Box<dyn Page> {
    const ENTRIES: &[Entry] = &[
        ("Single player", |_| Reply::Open(single_player())),
        ("Multiplayer", |_| Reply::Open(multiplayer())),
        ("Options", |host| Reply::Open(options(host))),
        ("Games", |_| Reply::Open(games())),
        ("Help", |_| Reply::Open(help())),
        ("Quit", |_| Reply::Open(quit())),
    ];
    titles(("gfx/ttl_main", "Main"), "gfx/mainmenu", ENTRIES)
}

pub fn single_player() -> Box<dyn Page> {
    const ENTRIES: &[Entry] = &[
        ("New game", new_game),
        ("Load", |_| Reply::Open(load())),
        ("Save", |host| Reply::Open(save(host))),
        ("Maps", |host| Reply::Open(maps(host))),
        ("Demos", |host| Reply::Open(demos(host))),
    ];
    titles(("gfx/ttl_sgl", "Single player"), "gfx/sp_menu", ENTRIES)
}

fn new_game(host: &mut Host<'_>) -> Reply {
    dialog::leave_game_for("Start a new game?", format!("{NEW_GAME}\nmap start"), host)
}

impl Titles {
    fn draw_rows(&self, pen: &mut Pen<'_>) {
        let (picture, mut top) = (pen.image(self.picture), 0);
        let added = |words: &str| ADDED.iter().find(|(own, _)| *own == words).map(|&(_, name)| name);
        let last = self.entries.iter().rposition(|(words, _)| added(words).is_none());
        for (row, y) in self.list.rows() {
            let words = self.entries[row].0;
            match (added(words), &picture) {
                (Some(name), rows) => {
                    let indent =
                        rows.as_ref().zip(pen.image(name)).and_then(|(rows, row)| indent(&row, rows));
                    if !pen.picture(LEFT + indent.unwrap_or(0), y, name) {
                        pen.enlarged(LEFT + 4, y + 2, words);
                    }
                }
                (None, None) => pen.enlarged(LEFT + 4, y + 2, words),
                (None, Some(picture)) => {
                    let [width, height] = picture.size.as_ivec2().to_array();
                    let left_over = (height - top).max(0);
                    let rows = if Some(row) == last { left_over } else { left_over.min(ROW_HEIGHT) };
                    pen.part_of(picture, area(0, top, width, rows), point(LEFT, y), Color::WHITE);
                    top += ROW_HEIGHT;
                }
            }
        }
    }
}

/// How far to move `row` so that it lines up with those of `rows`, which some games centre.
fn indent(row: &Picture, rows: &Picture) -> Option<i32> {
    let (own, first, third) = (ink(row, 0)?, ink(rows, 0)?, ink(rows, 2)?);
    let middle = |ink: &Range<i32>| ink.start.midpoint(ink.end);
    let is_centred = middle(&first).abs_diff(middle(&third)) < first.start.abs_diff(third.start);
    Some(if is_centred { middle(&third) - middle(&own) } else { third.start - own.start })
}

/// The columns between which one row of `picture` is not clear.
fn ink(Picture { image, size }: &Picture, row: i32) -> Option<Range<i32>> {
    let (width, density) = (size.x as i32, image.size().as_vec2() / *size);
    let is_inked = |&(x, y): &(i32, i32)| {
        let texel = ((point(x, y) + 0.5) * density).as_uvec2();
        image.pixel(texel.x, texel.y) != Color::TRANSPARENT
    };
    let places = (row * ROW_HEIGHT..(row + 1) * ROW_HEIGHT).flat_map(|y| (0..width).map(move |x| (x, y)));
    let columns = places.filter(is_inked).map(|(x, _)| x);
    Some(columns.clone().min()?..columns.max()?)
}

impl Page for Titles {
    fn list(&mut self) -> &mut List {
        &mut self.list
    }

    fn draw(&self, pen: &mut Pen<'_>, host: &Host<'_>) {
        pen.picture(16, 4, "gfx/qplaque");
        pen.heading(4, self.heading.0, self.heading.1);
        self.draw_rows(pen);
        let (y, frame) = (self.list.chosen_y(), (host.time() * 10.0) as u64 % 6 + 1);
        if !pen.picture(54, y, format_args!("gfx/menudot{frame}")) {
            pen.enlarged(54, y + 2, [glyph::ARROW]);
        }
    }

    fn key(&mut self, press: Press, host: &mut Host<'_>) -> Reply {
        if press.key == Key::ENTER { self.entries[self.list.chosen].1(host) } else { Reply::Nothing }
    }
}

#[test]
fn the_added_row_lines_up_with_centred_rows_and_with_others() {
    let picture = |rows: &[Range<u32>]| {
        let is_ink = |x, y| rows[y as usize / ROW_HEIGHT as usize].contains(&x);
        let height = rows.len() as u32 * ROW_HEIGHT as u32;
        let texel = |x, y| if is_ink(x, y) { Color::WHITE } else { Color::TRANSPARENT };
        let image = temblor_canvas::Image::from_fn(200, height, texel);
        Picture { size: image.size().as_vec2(), image }
    };
    let row = picture(&[2..42, 0..0]);
    assert_eq!(indent(&row, &picture(&[5..190, 5..150, 6..90])), Some(4));
    assert_eq!(indent(&row, &picture(&[80..120, 70..130, 60..140])), Some(78));
}
