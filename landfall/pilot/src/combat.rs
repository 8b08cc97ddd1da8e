//! Choosing a target and a weapon, aiming, and dodging.

use fastrand::Rng;
use glam::{Vec2, Vec3};
use temblor_server::Edict;

use crate::hands::{Intent, turn_to};
use crate::senses::Senses;

const ENEMIES: [&str; 2] = ["enemy_strider", "enemy_drone"];
/// Enemies further off than this are left for later.
const RANGE: f32 = 800.0;
/// Seconds between looks for a better target.
const GLANCE_SPACING: f32 = 0.25;
/// A target is given up after this long, as something must be keeping shots from it.
const PATIENCE: f32 = 8.0;
/// A shot is fired when it would pass this near.
const GOOD_ENOUGH: f32 = 34.0;
/// How far from the route a dodge may go.
const LEASH: f32 = 110.0;

/// The player's guns: key, `.weapon` and the speed of a shot.
const PULSE_CANNON: (char, f32, f32) = ('1', 1.0, 1900.0);
const LAUNCHER: (char, f32, f32) = ('2', 2.0, 1100.0);
/// Any nearer, and a charge hurts whoever fires it.
const SAFE_BLAST: f32 = 230.0;

#[derive(Debug, Clone)]
pub struct Combat {
    target: Option<Edict>,
    time_on_target: f32,
    given_up: Option<Edict>,
    until_glance: f32,
    /// 1 for left and -1 for right.
    dodge: f32,
    until_swerve: f32,
    random: Rng,
}

impl Combat {
    pub fn new(seed: u64) -> Self {
        Self {
            target: None,
            time_on_target: 0.0,
            given_up: None,
            until_glance: 0.0,
            dodge: 1.0,
            until_swerve: 0.0,
            random: Rng::with_seed(seed),
        }
    }

    /// The enemy to fight, if one is in sight.
    pub fn choose_target(&mut self, senses: &Senses, view: Vec2, seconds: f32) -> Option<Edict> {
        self.until_glance -= seconds;
        self.time_on_target += seconds;
        if self.target.is_some() && self.time_on_target > PATIENCE {
            self.given_up = self.target.take();
        }
        if self.until_glance <= 0.0 || self.target.is_some_and(|target| !senses.can_be_hurt(target)) {
            self.until_glance = GLANCE_SPACING;
            let best = self.best_target(senses, view);
            if std::mem::replace(&mut self.target, best) != best {
                self.time_on_target = 0.0;
            }
        }
        self.target
    }

    /// Near is better than far, ahead than behind, and the one that is half dead than a fresh one.
    fn best_target(&self, senses: &Senses, view: Vec2) -> Option<Edict> {
        let enemies = ENEMIES.into_iter().flat_map(|class| senses.find(class));
        let mut rated: Vec<_> = enemies
            .filter(|&enemy| senses.can_be_hurt(enemy) && Some(enemy) != self.given_up)
            .filter_map(|enemy| {
                let way = senses.centre(enemy) - senses.eye;
                let loyalty = if self.target == Some(enemy) { 350.0 } else { 0.0 };
                let cost = way.length() + turn_to(view, way).length() * 4.0 - loyalty;
                (way.length() < RANGE + loyalty).then_some((cost, enemy))
            })
            .collect();
        rated.sort_by(|a, b| a.0.total_cmp(&b.0));
        rated.into_iter().map(|(_, enemy)| enemy).find(|&enemy| senses.sees(senses.centre(enemy)))
    }

    /// Sidesteps to and fro, near `post`.
    pub fn dodge(&mut self, senses: &Senses, target: Edict, post: Vec3, seconds: f32) -> Vec2 {
        let left = (senses.centre(target) - senses.origin).truncate().normalize_or_zero().perp();
        let is_open = |side: f32| {
            let place = senses.origin + (left * side * 56.0).extend(0.0);
            place.truncate().distance(post.truncate()) < LEASH && senses.can_stroll_to(place)
        };
        self.until_swerve -= seconds;
        if (self.until_swerve <= 0.0 || !is_open(self.dodge)) && is_open(-self.dodge) {
            (self.dodge, self.until_swerve) = (-self.dodge, 0.7 + self.random.f32() * 0.8);
        }
        let home = (post - senses.origin).truncate();
        match is_open(self.dodge) {
            true => left * self.dodge,
            false if home.length() > 24.0 => home,
            false => Vec2::ZERO,
        }
    }
}

/// Aims ahead of `target`, with the better weapon for it.
pub fn attack(senses: &Senses, target: Edict, view: Vec2) -> Intent {
    let way = senses.centre(target) - senses.eye;
    let is_worth_a_charge = senses.number(target, "health") > 50.0 && way.length() > SAFE_BLAST;
    let (key, weapon, speed) =
        if is_worth_a_charge && senses.own("ammo_nails") >= 1.0 { LAUNCHER } else { PULSE_CANNON };
    let mark = way + senses.velocity(target) * (way.length() / speed);
    let miss = turn_to(view, mark).length().to_radians() * way.length();
    // The view lags behind a moving mark, by about this many seconds.
    let lag = (senses.velocity(target) - senses.own_velocity) * 0.11;
    let is_in_hand = senses.own("weapon") == weapon;
    Intent {
        look: Some(mark + lag),
        is_aiming: true,
        fire: is_in_hand && miss < GOOD_ENOUGH && senses.sees(senses.centre(target)),
        weapon: (!is_in_hand).then_some(key),
        ..Intent::default()
    }
}
