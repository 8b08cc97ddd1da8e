//! The player's name and colours.

use temblor_canvas::{Color, Image};
use temblor_console::common::{CL_COLOR, CL_NAME};
use temblor_console::{Key, quoted};
use temblor_formats::Palette;

use super::list::List;
use super::{Page, Reply, around, direction, draw_advice};
use crate::Host;
use crate::art::to_image;
use crate::editor::Editor;
use crate::input::Press;
use crate::pen::{Pen, area, point};
use crate::wrap::first_columns;

const LABELS: [&str; 4] = ["Name", "Shirt", "Trousers", "Accept"];
const NAME: usize = 0;
const ACCEPT: usize = 3;
const NAME_LENGTH: usize = 15;
/// The palette's last two rows ignore light, so players may not wear them.
const COLORS: usize = 14;
/// The palette rows that art uses for the shirt and the trousers.
const CLOTH_ROWS: [u8; 2] = [1, 6];

struct Setup {
    name: Editor,
    colors: [u8; 2],
    portrait: Option<Image>,
    list: List,
}

pub fn setup(host: &Host<'_>) -> Box<dyn Page> {
    let mut name = Editor::new(NAME_LENGTH);
    name.set(host.console.variables.text(&CL_NAME));
    let both = host.console.variables.number(&CL_COLOR) as u8;
    let colors = [both >> 4, both & 15].map(|color| color.min(COLORS as u8 - 1));
    Box::new(Setup { name, colors, portrait: portrait(colors, host), list: List::new(LABELS.len(), 52, 24) })
}

fn portrait(colors: [u8; 2], host: &Host<'_>) -> Option<Image> {
    let mut picture = host.assets.picture("gfx/menuplyr.lmp").ok()?;
    for index in &mut picture.pixels {
        if let Some(cloth) = CLOTH_ROWS.iter().position(|&row| row == *index / 16) {
            // The palette's second half runs from light to dark.
            let shade = if colors[cloth] < 8 { *index % 16 } else { 15 - *index % 16 };
            *index = colors[cloth] * 16 + shade;
        }
    }
    Some(to_image(&picture, &host.assets.palette, Palette::CLEAR))
}

impl Setup {
    fn accept(&self, host: &mut Host<'_>) -> Reply {
        if !self.name.text().trim_ascii().is_empty() {
            host.console.queue([&b"name "[..], &quoted(self.name.text())].concat());
        }
        host.console.queue(format!("color {} {}", self.colors[0], self.colors[1]));
        Reply::Back
    }
}

impl Page for Setup {
    fn list(&mut self) -> &mut List {
        &mut self.list
    }

    fn draw(&self, pen: &mut Pen<'_>, host: &Host<'_>) {
        pen.picture(16, 4, "gfx/qplaque");
        pen.heading(4, "gfx/p_multi", "Multiplayer");
        for (row, y) in self.list.rows() {
            pen.tinted(68, y, LABELS[row]);
            match row {
                NAME => {
                    pen.text_box(152, y, NAME_LENGTH as i32 + 1, 1);
                    match self.list.chosen {
                        NAME => self.name.draw(pen, 152, y, NAME_LENGTH as i32 + 1, host.time()),
                        _ => pen.text(152, y, first_columns(self.name.text(), NAME_LENGTH)),
                    }
                }
                ACCEPT => {}
                _ => pen.swatch(area(148, y, 40, 8), self.colors[row - 1]),
            }
        }
        self.list.draw_marks(pen, 56, host.time());
        if let Some(portrait) = &self.portrait {
            pen.picture(216, 72, "gfx/bigbox");
            pen.painter.image(portrait, point(228, 80), Color::WHITE);
        }
        draw_advice(
            pen,
            "A saved co-op game knows you by your name. In a team game your trousers are your team.",
        );
    }

    fn key(&mut self, press: Press, host: &mut Host<'_>) -> Reply {
        match (self.list.chosen, press.key, direction(press.key)) {
            (NAME | ACCEPT, Key::ENTER, _) => return self.accept(host),
            (NAME, ..) => self.name.edit(press),
            (ACCEPT, ..) | (.., None) => {}
            (row, _, Some(steps)) => {
                self.colors[row - 1] = around(self.colors[row - 1].into(), steps, COLORS) as u8;
                self.portrait = portrait(self.colors, host);
                return Reply::Changed;
            }
        }
        Reply::Nothing
    }

    fn click(&mut self, _: f32, press: Press, host: &mut Host<'_>) -> Reply {
        if self.list.chosen == NAME {
            Reply::Nothing
        } else {
            self.key(Press { key: Key::ENTER, ..press }, host)
        }
    }

    fn takes_text(&mut self) -> bool {
        self.list.chosen == NAME
    }

    fn character(&mut self, byte: u8, _: &mut Host<'_>) -> Reply {
        if self.list.chosen == NAME {
            self.name.insert(byte);
        }
        Reply::Nothing
    }
}
