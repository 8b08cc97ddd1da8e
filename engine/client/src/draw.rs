//! Describes the level, as it stands, to the renderer.

use glam::Vec3;
use temblor_assets::{AliasModel, Model};
use temblor_console::Variables;
use temblor_console::common::VIEWSIZE;
use temblor_net::{EntityState, entity_effect, stat};
use temblor_scene::{BrushEntity, Leap, ModelEntity, ModelId, PlayerColors, Scene, SpriteEntity, View};

use crate::effects::{draw_swarm, glow};
use crate::entities::{Animation, Entity};
use crate::game::Game;
use crate::light::Lighting;
use crate::variables::*;
use crate::view::{item, submerges};
use crate::{Client, Score, Signon, Status};

/// What red, green and blue add up to at least, so that these are never lost in the dark.
const LEAST_WEAPON_LIGHT: f32 = 72.0;
const LEAST_PLAYER_LIGHT: f32 = 24.0;
/// With more lights than this the nearest go first, in case a renderer drops the rest.
const CERTAIN_LIGHTS: usize = 256;
/// From this `viewsize` on the weapon is hidden.
const BARE_VIEW: f32 = 130.0;

impl Client {
    /// Fills `scene` for a target of `size` pixels. It has no view unless a level is being played.
    pub fn draw(&mut self, size: [u32; 2], variables: &Variables, scene: &mut Scene) {
        scene.clear();
        let camera = self.detached_camera();
        let Some(game) = &mut self.game else { return };
        scene.level = Some(game.precache.level.clone());
        if self.status.signon != Signon::Playing {
            return;
        }
        scene.time = game.clock.now;
        scene.light_styles = game.styles.values(scene.time, variables.flag(&R_LERPLIGHTSTYLES));
        game.effects.particles.draw(&game.precache.level.palette, &mut scene.particles);
        game.stage.draw(scene);

        let eye = camera.unwrap_or(game.view.eye);
        let follows_player = camera.is_none() && self.status.intermission.is_none();
        let contents = game.leaf_at(eye.origin).contents;
        scene.view = Some(View {
            origin: eye.origin,
            angles: eye.angles,
            fov: self.input.zoom.field_of_view(size, variables),
            blend: game.tints.blend(contents, follows_player.then_some(self.status.items), variables),
            underwater: submerges(contents),
        });
        game.environment.draw(variables, scene);
        if variables.flag(&R_DYNAMIC) {
            game.draw_lights(eye.origin, scene);
        }
        if variables.flag(&R_DRAWENTITIES) {
            game.draw_entities(
                eye.origin,
                follows_player.then_some(self.input.angles),
                &self.status,
                variables,
                scene,
            );
        }
    }
}

impl Game {
    fn draw_lights(&mut self, eye: Vec3, scene: &mut Scene) {
        scene.lights.extend(self.effects.flashes.lights().chain(self.stage.lights()));
        self.entities.for_each_present(|number, Entity { state, shown, worn, .. }| {
            if state.model != 0 && !worn.has_light {
                let flags = self.precache.flags(state.model);
                scene.lights.extend(glow(number, shown.origin, state.effects, flags, scene.time));
            }
        });
        if scene.lights.len() > CERTAIN_LIGHTS {
            scene.lights.sort_by_key(|light| light.origin.distance_squared(eye).to_bits());
        }
    }

    /// `aim` is where the player looks, if the camera follows the player.
    fn draw_entities(
        &mut self,
        eye: Vec3,
        aim: Option<Vec3>,
        status: &Status,
        variables: &Variables,
        scene: &mut Scene,
    ) {
        self.precache.set_lists(variables);
        let (styles, lights) = (scene.light_styles, std::mem::take(&mut scene.lights));
        let painter = Painter {
            lighting: Lighting { precache: &self.precache, styles: &styles, lights: &lights },
            scores: &status.scores,
            time: scene.time,
            view_yaw: scene.view.map_or(0.0, |view| view.angles.y),
            blending: match variables.number(&R_LERPMODELS) as i32 {
                0 => Blending::Never,
                2 => Blending::Always,
                _ => Blending::ExceptFlashes(variables.number(&R_LERPLEAP)),
            },
        };
        let chased_aim = aim.filter(|_| variables.flag(&CHASE_ACTIVE));
        self.entities.for_each_present(|number, entity| {
            if number == status.view_entity && !status.has_free_camera() {
                let Some(aim) = chased_aim else { return };
                // The body turns with the mouse, and not a tick later.
                entity.shown.angles = Vec3::new(-0.3 * aim.x, aim.y, entity.shown.angles.z);
            }
            painter.entity(number, entity, scene);
        });
        let culls = variables.find_number("r_novis").is_none_or(|value| value == 0.0);
        let eyes = [eye].into_iter().chain(scene.skyroom.map(|room| room.origin));
        for entity in self.statics.seen_from(self.precache.world(), culls.then_some(eyes)) {
            painter.entity(0, entity, scene);
        }
        for (kind, place) in self.effects.beams.links(scene.time).filter(|&(kind, _)| !self.stages_beam(kind))
        {
            let mut link =
                Entity::new(EntityState { origin: place.origin, angles: place.angles, ..Default::default() });
            scene.models.extend(painter.alias(self.precache.beam_model(kind), &mut link, 0.0));
        }
        if aim.is_some() && shows_weapon(status, variables) {
            scene.view_model =
                painter.alias(self.weapon.state.model.into(), &mut self.weapon, LEAST_WEAPON_LIGHT);
        }
        scene.lights = lights;
    }
}

fn shows_weapon(status: &Status, variables: &Variables) -> bool {
    let wanted = variables.flag(&R_DRAWVIEWMODEL)
        && !variables.flag(&CHASE_ACTIVE)
        && variables.number(&VIEWSIZE) < BARE_VIEW;
    wanted && status.stat(stat::HEALTH) > 0 && status.items & item::INVISIBILITY == 0
}

/// Which changes of pose are blended.
#[derive(Debug, Clone, Copy)]
enum Blending {
    Never,
    /// A muzzle flash is part of the model, and would be seen sliding out of the barrel. This has `r_lerpleap`.
    ExceptFlashes(f32),
    Always,
}

/// Turns entities into what the renderer takes.
struct Painter<'a> {
    lighting: Lighting<'a>,
    scores: &'a [Score],
    time: f64,
    view_yaw: f32,
    blending: Blending,
}

impl Painter<'_> {
    /// `number` is 0 for a static entity.
    fn entity(&self, number: u16, entity: &mut Entity, scene: &mut Scene) {
        let level = &self.lighting.precache.level;
        let (state, origin, angles) = (entity.state, entity.shown.origin, entity.shown.angles);
        let (model, scale, alpha) = (state.model.into(), state.scale.factor(), opacity(&state));
        let Some(kind) = level.model(model) else { return };
        if state.effects & entity_effect::BRIGHT_FIELD != 0 {
            draw_swarm(origin, self.time, &level.palette, &mut scene.particles);
        }
        match kind {
            _ if alpha == 0.0 => {}
            Model::Brush { .. } => {
                scene.brushes.push(BrushEntity {
                    model,
                    origin,
                    angles,
                    scale,
                    alpha,
                    alternate: state.frame != 0,
                });
            }
            Model::Alias(_) => {
                let is_player = (1..=self.scores.len()).contains(&number.into());
                scene.models.extend(self.alias(
                    model,
                    entity,
                    if is_player { LEAST_PLAYER_LIGHT } else { 0.0 },
                ));
            }
            Model::Sprite(_) if entity.worn.hides_sprite => {}
            Model::Sprite(sprite) => {
                let seed =
                    u64::from(if number == 0 { origin.element_sum().to_bits() } else { number.into() });
                let head_start = if sprite.random_sync { fastrand::Rng::with_seed(seed).f64() } else { 0.0 };
                let frame = state.frame.into();
                let side = sprite.image_from(frame, self.view_yaw - angles.y);
                let image = side.unwrap_or_else(|| sprite.image_at(frame, self.time + head_start)) as u32;
                scene.sprites.push(SpriteEntity { model, origin, angles, scale, alpha, image });
            }
        }
    }

    /// Two poses, how far it is from the first to the second, and which vertices leap there.
    fn poses(&self, id: ModelId, model: &AliasModel, animation: &Animation) -> ([u32; 2], f32, Option<Leap>) {
        let (poses, blend) = animation.poses(&model.frames, self.time);
        let (precache, abrupt) = (self.lighting.precache, ([poses[1]; 2], 0.0, None));
        match self.blending {
            _ if blend == 1.0 || poses[0] == poses[1] => abrupt,
            Blending::Always => (poses, blend, None),
            Blending::ExceptFlashes(strength) if !precache.is_abrupt(id) => {
                let travel = (strength > 0.0).then(|| precache.travels.between(id, model, poses)).flatten();
                // Game code says that there is a flash. If it cannot be told from the rest, nothing is blended.
                if animation.is_firing(&model.frames, self.time)
                    && !travel.is_some_and(|travel| travel.has_flash())
                {
                    return abrupt;
                }
                (poses, blend, travel.map(|travel| travel.leap(strength)))
            }
            Blending::ExceptFlashes(_) | Blending::Never => abrupt,
        }
    }

    /// `entity` as the model `model`, if that has frames and skins.
    fn alias(&self, model: ModelId, entity: &mut Entity, least_light: f32) -> Option<ModelEntity> {
        let Model::Alias(alias) = self.lighting.precache.level.model(model)? else { return None };
        let Entity { state, shown, animation, light, worn, .. } = entity;
        let (poses, blend, leap) = self.poses(model, alias, animation);
        let wearer = state.colormap.checked_sub(1).and_then(|player| self.scores.get(usize::from(player)));
        let ambient = self.lighting.ambient(alias, shown.origin, light);
        Some(ModelEntity {
            model,
            origin: shown.origin,
            angles: shown.angles.with_x(-shown.angles.x),
            scale: state.scale.factor(),
            alpha: opacity(state),
            poses,
            blend,
            leap,
            skin: alias.wardrobe.outfit_at(state.skin.into(), self.time),
            light: self.lighting.on_model(ambient, shown.origin, least_light),
            ambient,
            least_light,
            casts_shadow: self.lighting.precache.casts_shadow(model) && !worn.has_light,
            colors: wearer.map(|score| PlayerColors { top: score.top, bottom: score.bottom }),
        })
    }
}

fn opacity(state: &EntityState) -> f32 {
    state.alpha.opacity().unwrap_or(1.0)
}
