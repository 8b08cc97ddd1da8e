//! Decides, frame by frame, between fighting, fetching and walking on.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use temblor::Host;
use temblor_server::{Edict, Server};
use temblor_world::Hulls;

use crate::combat::{Combat, attack};
use crate::hands::{Hands, Intent};
use crate::route::{Deed, Waypoint};
use crate::senses::Senses;

/// Each pickup, with the field that it fills and the amount below which it is worth a detour.
const PICKUPS: [(&str, &str, f32); 4] = [
    ("item_health", "health", 80.0),
    ("item_armor", "armorvalue", 60.0),
    ("item_cells", "ammo_shells", 100.0),
    ("item_charges", "ammo_nails", 10.0),
];
/// How far from the route a pickup may be.
const DETOUR: f32 = 260.0;
/// A waypoint is reached within this distance, and this height.
const NEAR: f32 = 36.0;
const LEVEL: f32 = 40.0;
/// The eyes run this far ahead of the feet.
const FORESIGHT: f32 = 200.0;
/// After this many seconds of getting nowhere, it jumps and sidesteps.
const STUCK: f32 = 0.8;

/// A copy, taken when the game is saved, can play on from that save.
#[derive(Clone)]
pub struct Pilot {
    hulls: Arc<Hulls>,
    route: Vec<Waypoint>,
    /// The waypoint that is being made for.
    next: usize,
    /// The last place on the route itself, to come back to after a dodge or a detour.
    post: Option<Vec3>,
    is_astray: bool,
    stuck_for: f32,
    combat: Combat,
    hands: Hands,
}

impl Pilot {
    /// For the map that `host` is playing. With no route it holds its ground.
    pub fn new(host: &Host, route: Vec<Waypoint>, seed: u64) -> Result<Self, String> {
        let map = format!("maps/{}.bsp", host.client.status().map_name);
        let map = host.assets().map(&map).map_err(|error| error.to_string())?;
        Ok(Self {
            hulls: Arc::new(Hulls::new(&map)),
            route,
            next: 0,
            post: None,
            is_astray: false,
            stuck_for: 0.0,
            combat: Combat::new(seed),
            hands: Hands::default(),
        })
    }

    /// Where it is going; `None` at the route's end.
    pub fn waypoint(&self) -> Option<&Waypoint> {
        self.route.get(self.next)
    }

    /// Lets go of every key.
    pub fn rest(&mut self, host: &mut Host) {
        self.hands.hold(Vec::new(), host);
    }

    /// Presses keys and moves the mouse for a frame of `seconds`. It sits through scenes.
    pub fn act(&mut self, host: &mut Host, seconds: f32) {
        let hulls = self.hulls.clone();
        let senses = host
            .server()
            .zip(host.player())
            .and_then(|(server, player)| Senses::new(server, player, None, &hulls));
        let plan = senses.and_then(|senses| self.plan(&senses, senses.view(), seconds));
        self.carry_out(plan, host, seconds);
    }

    /// The same for a `host` that has joined `server`, where it is `player`.
    pub fn act_as_guest(&mut self, server: &Server, player: Edict, host: &mut Host, seconds: f32) {
        let (hulls, view) = (self.hulls.clone(), host.client.view_angles().truncate());
        let senses = Senses::new(server, player, host.client.predicted(), &hulls);
        let plan = senses.and_then(|senses| self.plan(&senses, view, seconds));
        self.carry_out(plan, host, seconds);
    }

    fn plan(&mut self, senses: &Senses, view: Vec2, seconds: f32) -> Option<(Intent, Vec2)> {
        let is_in_play = senses.own("health") > 0.0 && senses.own("is_watching") == 0.0;
        is_in_play.then(|| (self.decide(senses, view, seconds), view))
    }

    fn carry_out(&mut self, plan: Option<(Intent, Vec2)>, host: &mut Host, seconds: f32) {
        match plan {
            Some((intent, view)) => self.hands.perform(intent, view, seconds, host),
            None => self.rest(host),
        }
    }

    fn decide(&mut self, senses: &Senses, view: Vec2, seconds: f32) -> Intent {
        let post = *self.post.get_or_insert(senses.origin);
        let target = self.combat.choose_target(senses, view, seconds).or_else(|| self.thing_to_shoot(senses));
        let is_riding =
            self.waypoint().is_some_and(|point| point.deed == Deed::Wait && is_over(senses, point));
        let pickup = wanted_pickup(senses, post).filter(|_| !is_riding);
        let mut intent = match (pickup, target) {
            (Some(place), _) => self.stray(stroll(senses, place)),
            (None, Some(target)) if !is_riding => {
                let walk = self.combat.dodge(senses, target, post, seconds);
                self.stray(Intent { walk, ..Intent::default() })
            }
            _ if self.is_astray && !self.can_rejoin(senses, post) => stroll(senses, post),
            _ => self.follow_route(senses),
        };
        self.get_unstuck(senses, &mut intent, seconds);
        match target {
            Some(target) => Intent { walk: intent.walk, jump: intent.jump, ..attack(senses, target, view) },
            None => intent,
        }
    }

    fn stray(&mut self, intent: Intent) -> Intent {
        self.is_astray = true;
        intent
    }

    fn can_rejoin(&self, senses: &Senses, post: Vec3) -> bool {
        let is_in_reach = |point: &Waypoint| {
            (point.place.z - senses.origin.z).abs() < LEVEL && senses.can_stroll_to(point.place)
        };
        (post - senses.origin).truncate().length() < NEAR || self.waypoint().is_some_and(is_in_reach)
    }

    fn thing_to_shoot(&self, senses: &Senses) -> Option<Edict> {
        let point = self.waypoint().filter(|point| point.deed == Deed::Shoot)?;
        let mut things = ["drill_core", "misc_barrel"].into_iter().flat_map(|class| senses.find(class));
        things.find(|&thing| senses.can_be_hurt(thing) && senses.centre(thing).distance(point.place) < 64.0)
    }

    fn follow_route(&mut self, senses: &Senses) -> Intent {
        (self.post, self.is_astray) = (Some(senses.origin), false);
        let Some(point) = self.waypoint() else { return Intent::default() };
        let after = self.route.get(self.next + 1).unwrap_or(point).place;
        let (way, deed) = (point.place - senses.origin, point.deed);
        let is_there = is_over(senses, point);
        let is_done = match deed {
            Deed::Pass | Deed::Jump => is_there && way.z.abs() < LEVEL,
            Deed::Use => is_pressed(senses, point),
            Deed::Wait => is_there && senses.origin.z > after.z - 8.0,
            Deed::Shoot => self.thing_to_shoot(senses).is_none(),
        };
        let spare = if deed == Deed::Use { 0.0 } else { (FORESIGHT - way.length()).max(0.0) };
        let ahead = way + (after - point.place).clamp_length_max(spare);
        let stands = deed == Deed::Shoot || (deed == Deed::Wait && is_there);
        self.next += usize::from(is_done);
        Intent {
            look: (ahead.truncate().length() > NEAR).then_some(ahead.with_z(ahead.z * 0.4)),
            walk: if stands { Vec2::ZERO } else { way.truncate() },
            jump: (deed == Deed::Jump && is_done) || (senses.own("waterlevel") >= 2.0 && way.z > 24.0),
            ..Intent::default()
        }
    }

    /// Tries each side in turn, hopping.
    fn get_unstuck(&mut self, senses: &Senses, intent: &mut Intent, seconds: f32) {
        let is_stuck =
            intent.walk != Vec2::ZERO && senses.own_velocity.dot(intent.walk.normalize().extend(0.0)) < 40.0;
        self.stuck_for = if is_stuck { self.stuck_for + seconds } else { 0.0 };
        if self.stuck_for > STUCK {
            let side = if ((self.stuck_for / STUCK) as u32).is_multiple_of(2) { 1.0 } else { -1.0 };
            intent.walk += intent.walk.perp() * side * 2.0;
            intent.jump = self.stuck_for % STUCK > STUCK / 2.0;
        }
    }
}

fn is_over(senses: &Senses, point: &Waypoint) -> bool {
    (point.place - senses.origin).truncate().length() < NEAR
}

/// A button that is in shows its second frame.
fn is_pressed(senses: &Senses, point: &Waypoint) -> bool {
    let mut buttons = senses.find("func_button").into_iter();
    buttons.any(|button| {
        senses.number(button, "frame") != 0.0 && senses.centre(button).distance(point.place) < 64.0
    })
}

fn stroll(senses: &Senses, place: Vec3) -> Intent {
    let way = (place - senses.origin).truncate();
    Intent { look: (way.length() > NEAR).then_some(way.extend(0.0)), walk: way, ..Intent::default() }
}

/// The nearest pickup that is needed, and is an easy stroll from the route at `post`.
fn wanted_pickup(senses: &Senses, post: Vec3) -> Option<Vec3> {
    let needed = PICKUPS.into_iter().filter(|&(_, field, enough)| senses.own(field) < enough);
    needed
        .flat_map(|(class, ..)| senses.find(class))
        .map(|item| senses.centre(item))
        .filter(|place| place.distance(post) < DETOUR && (place.z - senses.origin.z).abs() < 24.0)
        .filter(|&place| senses.can_stroll_to(place))
        .min_by(|a, b| a.distance(senses.origin).total_cmp(&b.distance(senses.origin)))
}
