//! The game's help pages.

use temblor_canvas::{Color, Rect, Vec2};

use super::list::List;
use super::{Page, Reply, around, direction};
use crate::Host;
use crate::input::Press;
use crate::pen::Pen;
use crate::scale::CLASSIC;
use crate::wrap::wrap;

const PAGES: usize = 6;
const MISSING: &str = "This game has no help page here.\n\nThe controls are under Options.\n\n\
    In the console, Tab completes a name and find WORD looks for one.";

struct Help {
    page: usize,
    /// One row, so that a click anywhere turns the page.
    list: List,
}

pub fn help() -> Box<dyn Page> {
    Box::new(Help { page: 0, list: List::new(1, 0, CLASSIC.y as i32) })
}

impl Page for Help {
    fn list(&mut self) -> &mut List {
        &mut self.list
    }

    fn draw(&self, pen: &mut Pen<'_>, _: &Host<'_>) {
        match pen.image(format_args!("gfx/help{}", self.page)).map(|picture| picture.image) {
            Some(image) => {
                pen.painter.stretch(&image, image.bounds(), Rect::at(Vec2::ZERO, CLASSIC), Color::WHITE)
            }
            None => pen.paragraph(64, wrap(MISSING.as_bytes(), pen.columns() - 4)),
        }
    }

    fn key(&mut self, press: Press, _: &mut Host<'_>) -> Reply {
        let Some(steps) = direction(press.key) else { return Reply::Nothing };
        self.page = around(self.page, steps, PAGES);
        Reply::Changed
    }
}
