//! Centred messages, and the screens between levels.

use temblor_canvas::Vec2;
use temblor_client::{CenterPrint, Status, stat};
use temblor_console::unicode;

use super::numbers::{draw_large, large_width};
use crate::Host;
use crate::pen::{LETTER, Lettering, Pen, point};
use crate::scale::Scales;
use crate::variables::{SCR_CENTERTIME, SCR_PRINTSPEED};
use crate::wrap::{columns_of, first_columns, wrap};

/// Longer rows are hard to read, however wide the window is.
const MAX_COLUMNS: i32 = 60;
/// The room to the right of the tally's labels.
const FIGURES_WIDTH: i32 = 160;

/// Minutes and seconds.
pub fn clock(seconds: f64) -> String {
    let seconds = seconds as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// How long the level has taken, or took.
pub fn level_time(status: &Status) -> String {
    clock(if status.intermission.is_some() { status.completed_time } else { status.time })
}

/// Secrets and kills, each out of its total.
pub fn counts(status: &Status) -> [String; 2] {
    [(stat::FOUND_SECRETS, stat::TOTAL_SECRETS), (stat::KILLED_MONSTERS, stat::TOTAL_MONSTERS)]
        .map(|(count, total)| format!("{}/{}", status.stat(count), status.stat(total)))
}

/// The level's name on one line.
pub fn level_title(status: &Status, columns: usize) -> Vec<u8> {
    first_columns(&title_on_one_line(&status.level_name, &status.map_name), columns).into()
}

/// `title` with spaces for its line breaks; or, if there is none, the name of its `map`.
pub fn title_on_one_line(title: &[u8], map: &str) -> Vec<u8> {
    let title = if title.is_empty() { map.as_bytes() } else { title };
    title.iter().map(|&byte| if byte.is_ascii_whitespace() { b' ' } else { byte }).collect()
}

pub fn draw_tally(pen: &mut Pen<'_>, status: &Status) {
    pen.heading(8, "gfx/complete", "Completed");
    pen.centered(42, level_title(status, pen.columns() as usize));
    let labelled = pen.picture(0, 56, "gfx/inter");
    let [secrets, kills] = counts(status);
    for (y, label, figures) in
        [(64, "Time", clock(status.completed_time)), (104, "Secrets", secrets), (144, "Kills", kills)]
    {
        if !labelled {
            pen.enlarged(16, y + 4, label);
        }
        let width = large_width(figures.as_bytes());
        let shrink = (FIGURES_WIDTH as f32 / width as f32).min(1.0);
        let mut right_edge = pen.part(point(pen.width - LETTER, y + 12), shrink, Vec2::ZERO);
        draw_large(&mut right_edge, -width, -12, figures.as_bytes(), false);
    }
}

pub fn draw_center_print(pen: &mut Pen<'_>, print: &CenterPrint, host: &Host<'_>) {
    let lifetime = f64::from(host.console.variables.number(&SCR_CENTERTIME));
    if (host.status.time - print.start).max(0.0) < lifetime {
        draw_text(pen, host, &print.text, pen.height / 3, true, usize::MAX);
    }
}

pub fn draw_finale(window: &mut Pen<'_>, scales: &Scales, host: &Host<'_>, with_heading: bool) {
    if with_heading {
        window.menu_screen(scales).heading(16, "gfx/finale", "Congratulations");
    }
    if let Some(print) = &host.status.center_print {
        let letters =
            (host.status.time - print.start) * f64::from(host.console.variables.number(&SCR_PRINTSPEED));
        let top = (scales.centered(scales.menu).y / scales.menu) as i32 + 48;
        draw_text(&mut window.scaled(scales.menu), host, &print.text, top, false, letters as usize);
    }
}

/// Draws the first `letters` of wrapped and centred `text`, from `y` down or else around `y`, and higher if it must.
fn draw_text(pen: &mut Pen<'_>, host: &Host<'_>, text: &[u8], y: i32, around: bool, mut letters: usize) {
    let mut pen = pen.lettered(Lettering::Large.when(unicode(text).is_some(), host));
    let row_height = pen.row_height();
    let rows =
        wrap(text.trim_ascii_end(), pen.columns().min(MAX_COLUMNS)).take((pen.height / row_height) as usize);
    let height = rows.clone().count() as i32 * row_height;
    let top = (if around { y - height / 2 } else { y }).min(pen.height - height).max(0);
    for (row, index) in rows.zip(0..) {
        let shown = first_columns(row, letters);
        letters = letters.saturating_sub(columns_of(row));
        let width = pen.measure(row);
        pen.text((pen.width - width) / 2, top + index * row_height, shown);
    }
}
