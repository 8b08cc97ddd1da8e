//! Entities that never change, such as torches. The server sends them once, so the client must cull them.

use std::ops::{ControlFlow, Range};

use glam::Vec3;
use temblor_assets::Model;
use temblor_formats::Bsp;
use temblor_net::EntityState;
use temblor_scene::Level;
use temblor_world::{VisibleSet, leafs_touching};

use super::Entity;

/// An entity in more leafs than this is always drawn, which is cheaper than testing them.
const MOST_LEAFS: usize = 128;

#[derive(Debug, Default)]
pub struct Statics {
    /// Each with its entries in `leafs`, or none if it is always drawn.
    entities: Vec<(Entity, Option<Range<usize>>)>,
    leafs: Vec<u32>,
    visible: VisibleSet,
}

impl Statics {
    pub fn add(&mut self, state: EntityState, level: &Level) {
        let Some(model) = level.model(state.model.into()) else { return };
        let [mins, maxs] =
            bounds(model, state.angles).map(|corner| state.origin + corner * state.scale.factor());
        let first = self.leafs.len();
        let walk = leafs_touching(&level.world, mins, maxs, |leaf| {
            self.leafs.push(leaf as u32);
            if self.leafs.len() - first > MOST_LEAFS {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        if walk.is_break() {
            self.leafs.truncate(first);
        }
        self.entities.push((Entity::new(state), walk.is_continue().then_some(first..self.leafs.len())));
    }

    /// Those that may be seen from any of `eyes`, or all if there are none.
    pub fn seen_from<E: Iterator<Item = Vec3>>(
        &mut self,
        world: &Bsp,
        eyes: Option<E>,
    ) -> impl Iterator<Item = &mut Entity> {
        let sees_all = eyes.is_none();
        if let Some(eyes) = eyes.filter(|_| !self.entities.is_empty()) {
            self.visible.look_from_around_each(world, eyes);
        }
        let (leafs, visible) = (&self.leafs, &self.visible);
        self.entities.iter_mut().filter_map(move |(entity, range)| {
            let is_seen =
                |range: Range<usize>| leafs[range].iter().any(|&leaf| visible.contains(leaf as usize));
            (sees_all || range.clone().is_none_or(is_seen)).then_some(entity)
        })
    }
}

/// The corners of a box round `model`, from its origin.
fn bounds(model: &Model, angles: Vec3) -> [Vec3; 2] {
    let (mins, maxs) = match model {
        Model::Brush { bsp, index } => (bsp.models[*index].mins, bsp.models[*index].maxs),
        Model::Alias(alias) => (alias.extent.min, alias.extent.max),
        Model::Sprite(sprite) => {
            let reach = Vec3::splat(sprite.size[0].max(sprite.size[1]) as f32);
            (-reach, reach)
        }
    };
    let radius = Vec3::splat(mins.abs().max(maxs.abs()).length());
    if angles == Vec3::ZERO { [mins - 1.0, maxs + 1.0] } else { [-radius, radius] }
}
