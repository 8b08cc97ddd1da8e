use std::sync::Arc;

use glam::{UVec2, uvec2};
use temblor_gfx::{Error, RenderDevice};
use temblor_shell::canvas::{Canvas, Color, Fonts, Image, Rect, TextStyle};

use super::rehearsal::{Cue, Rehearsal};
use super::stage::{Orbit, Stage};
use crate::Effect;

const CELL: UVec2 = uvec2(320, 240);
const GRID: UVec2 = uvec2(4, 3);

/// Twelve moments of an effect, each with its time, in a picture of 1280 by 720. They are closer together at the start,
/// where most happens.
pub fn contact_sheet(gpu: &RenderDevice, effect: &Arc<Effect>, cue: Cue) -> Result<Image, Error> {
    let mut rehearsal = Rehearsal::new(effect.clone(), cue);
    let (mut stage, orbit, count) = (Stage::new(gpu), Orbit::around(&rehearsal), GRID.element_product());
    let (mut canvas, mut fonts) = (Canvas::default(), Fonts::built_in());
    let mut sheet = canvas.painter();
    for cell in 0..count {
        let time = rehearsal.length() * ((cell as f32 + 1.0) / (count as f32 + 1.0)).powf(1.8);
        rehearsal.seek(time);
        let picture = stage.draw(&rehearsal, &orbit, CELL)?.read(gpu)?;
        let corner = (uvec2(cell % GRID.x, cell / GRID.x) * CELL).as_vec2();
        sheet.image(&Image::from_fn(CELL.x, CELL.y, |x, y| Color(picture.pixel(x, y))), corner, Color::WHITE);
        sheet.outline(Rect::at(corner, CELL.as_vec2()), 1.0, Color::BLACK);
        sheet.write(&mut fonts, &format!("{time:.2} s"), corner + 8.0, &TextStyle::new(13.0, Color::WHITE));
    }
    temblor_shell::compose::snapshot(gpu, &canvas, (CELL * GRID).into())
}
