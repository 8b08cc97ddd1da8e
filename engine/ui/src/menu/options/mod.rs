//! The options. Each applies as soon as it is changed.

mod control;
mod table;

use temblor_console::Key;

use self::control::Control;
use self::table::{ROWS, Row};
use super::list::List;
use super::{Page, Reply, SHADE, direction, draw_advice};
use crate::Host;
use crate::input::Press;
use crate::pen::Pen;

const LABELS_END: i32 = 144;

struct Options {
    rows: Vec<&'static Row>,
    list: List,
    /// Whether the last click took hold of a slider.
    gripped: bool,
}

/// The options whose variables exist, opened at the one for `variable`.
pub fn options(host: &Host<'_>, variable: Option<&str>) -> Box<dyn Page> {
    let exists = |name| host.console.variables.find_text(name).is_some();
    let rows: Vec<_> = ROWS.iter().filter(|row| row.control.variable().is_none_or(exists)).collect();
    let mut list = List::of_text(rows.len());
    list.choose(rows.iter().position(|row| row.control.variable() == variable).unwrap_or(0));
    Box::new(Options { rows, list, gripped: false })
}

impl Options {
    fn chosen(&self) -> &'static Row {
        self.rows[self.list.chosen]
    }
}

impl Page for Options {
    fn list(&mut self) -> &mut List {
        &mut self.list
    }

    fn draw(&self, pen: &mut Pen<'_>, host: &Host<'_>) {
        pen.heading(4, "gfx/p_option", "Options");
        for (index, y) in self.list.rows() {
            let row = self.rows[index];
            pen.tinted(LABELS_END - pen.width_of(row.label), y, row.label);
            row.control.draw(pen, y, &host.console.variables);
        }
        self.list.draw_marks(pen, LABELS_END + 8, host.time());
        if !self.shows_status_bar() {
            draw_advice(pen, self.chosen().help);
        }
    }

    fn shows_status_bar(&self) -> bool {
        matches!(self.chosen().control.variable(), Some("viewsize" | "scr_sbarscale" | "scr_sbaralpha"))
    }

    fn shade(&self) -> f32 {
        // Brightness cannot be judged on a darkened picture.
        if matches!(self.chosen().control.variable(), Some("gamma" | "contrast")) { 0.0 } else { SHADE }
    }

    fn key(&mut self, press: Press, host: &mut Host<'_>) -> Reply {
        match (&self.chosen().control, direction(press.key)) {
            (Control::Action(action), _) if press.key == Key::ENTER => action(host),
            (control, Some(steps)) => control.step(steps, &mut host.console.variables),
            (_, None) => Reply::Nothing,
        }
    }

    fn click(&mut self, x: f32, press: Press, host: &mut Host<'_>) -> Reply {
        self.gripped = self.chosen().control.grips(x);
        match self.chosen().control {
            Control::Slider { .. } => self.drag(x, host),
            _ => self.key(Press { key: Key::ENTER, ..press }, host),
        }
    }

    fn drag(&mut self, x: f32, host: &mut Host<'_>) -> Reply {
        if self.gripped {
            self.chosen().control.drag_to(x, &mut host.console.variables)
        } else {
            Reply::Nothing
        }
    }
}
