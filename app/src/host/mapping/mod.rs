//! Tools for mappers: the trail of a leak, entities' boxes, and loading a map anew where the player stands.

mod boxes;
mod misplaced;
mod reloading;

use std::sync::{Arc, Weak};

use glam::Vec3;
use temblor_console::common::DEVELOPER;
use temblor_formats::Bsp;
use temblor_scene::{Frame, Line, Shading, Stroke};

use super::Host;
use super::variables::R_SHOWBBOXES;
use crate::error::{Error, Result};
use crate::names::map_file;

const LEAK: Stroke = Stroke { width: 4.0, color: [255, 40, 40, 255], hidden_color: [255, 40, 40, 70] };
/// Half of the size of the boxes at the ends of a leak.
const LEAK_END_REACH: f32 = 8.0;
/// The light that shows a skin as it is painted.
const EVEN_LIGHT: Vec3 = Vec3::splat(0.5);

#[derive(Default)]
pub(super) struct Mapping {
    /// With the compile of the map that it belongs to.
    leak: Option<(Weak<Bsp>, Vec<Line>)>,
    watch: reloading::Watch,
}

impl Host {
    /// Shows the trail in the map's `.pts` file, or with `off` takes it away.
    pub(super) fn point_file(&mut self, word: &str) -> Result {
        self.mapping.leak = None;
        if word == "0" || word.eq_ignore_ascii_case("off") {
            return Ok(());
        }
        let server = self.server().ok_or_else(|| Error::refused("pointfile needs a running game"))?;
        let file = map_file(server.map());
        let corners = self.assets.leak_trail(&file).map_err(|fault| Error::refused(fault.to_string()))?;
        let (Some(&start), Some(&end)) = (corners.first(), corners.last()) else {
            return Err(Error::refused(format!("{file}: its .pts file is empty")));
        };
        let ends =
            [start, end].into_iter().flat_map(|at| LEAK.edges(at - LEAK_END_REACH, at + LEAK_END_REACH));
        let lines =
            corners.array_windows().flat_map(|&[from, to]| LEAK.arrow(from, to)).chain(ends).collect();
        self.mapping.leak = Some((Arc::downgrade(server.world()), lines));
        let [start, end] = [start, end].map(|at| format!("{:.0} {:.0} {:.0}", at.x, at.y, at.z));
        self.console.print_line(format_args!("The leak runs from {start} to {end}"));
        Ok(())
    }

    /// Shows a leak unasked, to someone who is working on the map.
    pub(super) fn look_for_leak(&mut self, is_reload: bool) {
        if (is_reload || self.console.variables.flag(&DEVELOPER))
            && self.server().is_some_and(|server| !server.world().is_sealed())
        {
            // A map may be meant to float in the void, and then has no trail.
            let _ = self.point_file("");
        }
    }

    /// Adds what mappers have asked to see to the client's scene.
    pub(super) fn draw_for_mappers(&mut self, Frame { scene, settings, .. }: &mut Frame) {
        self.ui.entity_fields.clear();
        let (Some(level), Some(view)) = (&scene.level, scene.view) else { return };
        if let Some((_, lines)) =
            self.mapping.leak.as_ref().filter(|(map, _)| map.as_ptr() == Arc::as_ptr(&level.world))
        {
            scene.lines.extend(lines);
        }
        if settings.shading == Shading::TexturesOnly {
            scene.models.iter_mut().chain(&mut scene.view_model).for_each(|model| model.light = EVEN_LIGHT);
        }
        let mode = self.console.variables.number(&R_SHOWBBOXES).abs();
        if mode > 0.0
            && let (Some(server), Some(player)) = (self.server(), self.player())
        {
            let focus = boxes::draw(server, player, view, mode >= 2.0, &mut scene.lines);
            self.ui.entity_fields = focus.and_then(|edict| server.describe(edict)).unwrap_or_default();
        }
    }
}
