//! Everything that lasts for one level, and how it moves from one frame to the next.

use glam::Vec3;
use temblor_assets::Assets;
use temblor_console::{Console, Variables};
use temblor_formats::bsp::Leaf;
use temblor_formats::mdl::ModelFlags;
use temblor_net::{EntityState, entity_effect, stat};

use crate::clock::Clock;
use crate::effects::{Effects, Stage, Trail};
use crate::entities::{Animation, Entities, Entity, Statics};
use crate::environment::Environment;
use crate::light::LightStyles;
use crate::precache::Precache;
use crate::remote::Foreseen;
use crate::variables::{CHASE_ACTIVE, R_LERPMOVE};
use crate::view::{PlayerView, Tints, chase};
use crate::{Placement, Status};

/// Degrees a second at which pickups turn.
const PICKUP_SPIN: f64 = 100.0;
const USUAL_GRAVITY: f32 = 800.0;

pub struct Game {
    pub precache: Precache,
    pub clock: Clock,
    pub entities: Entities,
    pub statics: Statics,
    pub effects: Effects,
    pub stage: Stage,
    pub styles: LightStyles,
    pub environment: Environment,
    pub view: PlayerView,
    pub tints: Tints,
    pub weapon: Entity,
    /// Where the player is shown, if not where the server last had it.
    pub foreseen: Option<Foreseen>,
    pub music_track: Option<u8>,
    /// The server's frame in which it last set the view's angles.
    pub angles_set_in: Option<u64>,
}

impl Game {
    pub fn new(precache: Precache, console: &mut Console, assets: &Assets) -> Self {
        let environment = || Environment::new(precache.world(), console, assets);
        Self {
            environment: precache.first_environment.get_or_init(environment).clone(),
            precache,
            clock: Clock::default(),
            entities: Entities::default(),
            statics: Statics::default(),
            effects: Effects::default(),
            stage: Stage::default(),
            styles: LightStyles::default(),
            view: PlayerView::default(),
            tints: Tints::default(),
            weapon: Entity::default(),
            foreseen: None,
            music_track: None,
            angles_set_in: None,
        }
    }

    /// Where the entity that is looked out of is shown.
    pub fn viewer(&self, status: &Status) -> Placement {
        self.entities.get(status.view_entity).map(|entity| entity.shown).unwrap_or_default()
    }

    /// Where the server's frames have an entity at the clock's time.
    pub fn place_of(&self, number: u16) -> Option<Vec3> {
        self.entities
            .get(number)
            .filter(|entity| entity.state.model != 0)
            .map(|entity| entity.origin_at(self.clock.now))
    }

    /// Game code steers the view of an unarmed player. Turning it between two ticks would make it shake.
    pub fn is_cutscene(&self) -> bool {
        self.angles_set_in == Some(self.clock.frame) && self.weapon.state.model == 0
    }

    pub fn leaf_at(&self, point: Vec3) -> &Leaf {
        let world = self.precache.world();
        &world.leafs[world.leaf_at(point)]
    }

    /// Takes the weapon from the player's statistics, and its timing from the player's entity.
    pub fn update_weapon(&mut self, status: &Status) {
        let [model, frame] =
            [stat::WEAPON_MODEL, stat::WEAPON_FRAME].map(|number| status.stat(number) as u16);
        if model != self.weapon.state.model {
            self.weapon.animation = Animation::starting_at(frame, self.clock.previous);
        }
        let holder = self.entities.get(status.view_entity);
        let flash = holder.is_some_and(|holder| holder.state.effects & entity_effect::MUZZLE_FLASH != 0);
        self.weapon.animation.change_to(frame, holder.and_then(|holder| holder.interval), flash, &self.clock);
        self.weapon.state =
            EntityState { model, frame, alpha: self.view.player.weapon_alpha, ..Default::default() };
    }

    /// Brings entities and effects to the clock's time, which is `seconds` later than it was.
    pub fn step(&mut self, seconds: f32, status: &Status, variables: &Variables) {
        let time = self.clock.now;
        let smooth_steps = variables.flag(&R_LERPMOVE);
        self.entities.for_each_present(|number, entity| {
            entity.show(time, smooth_steps);
            if let Some(player) = self.foreseen.filter(|_| number == status.view_entity) {
                entity.shown.origin = player.origin;
            }
            let flags = self.precache.flags(entity.state.model);
            if flags.contains(ModelFlags::ROTATE) {
                entity.shown.angles.y = (time * PICKUP_SPIN % 360.0) as f32;
            }
            self.stage.follow(number, entity, (self.clock.frame, seconds), &self.precache);
            entity.trail_end = match Trail::of(flags).filter(|_| !entity.worn.has_trail) {
                Some(trail) => self.effects.extend_trail(trail, entity.trail_end, entity.shown.origin),
                None => entity.shown.origin,
            };
        });
        self.effects.particles.step(seconds, variables.find_number("sv_gravity").unwrap_or(USUAL_GRAVITY));
        self.effects.flashes.step(time, seconds);
        self.effects.beams.step(time, status.view_entity, self.viewer(status).origin);
        self.step_stage();
        self.tints.step(seconds);
    }

    /// Places the camera for a player who looks along `angles`.
    pub fn place_camera(&mut self, angles: Vec3, seconds: f32, status: &Status, variables: &Variables) {
        let body = self.viewer(status);
        if status.intermission.is_some() {
            return self.view.watch_from(body, self.clock.now, variables);
        }
        self.view.follow(Placement { angles, ..body }, &self.clock, seconds, variables);
        self.weapon.shown = self.view.weapon;
        if variables.flag(&CHASE_ACTIVE) {
            self.view.eye = chase(Placement { angles, ..self.view.eye }, self.precache.walls(), variables);
        }
    }
}
