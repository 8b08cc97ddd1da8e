//! The colours laid over the view: liquids, damage, pickups and powerups.

use glam::{Vec3, Vec4, vec4};
use temblor_console::Variables;
use temblor_formats::bsp::Contents;

use super::item;
use crate::variables::{GL_CSHIFTPERCENT, GL_POLYBLEND};

/// Red, green, blue and strength, each from 0 to 255.
type Tint = Vec4;

/// The first that the player holds is shown.
const POWERUPS: [(u32, Tint); 4] = [
    (item::QUAD_DAMAGE, vec4(0.0, 0.0, 255.0, 30.0)),
    (item::BIOSUIT, vec4(0.0, 255.0, 0.0, 20.0)),
    (item::INVISIBILITY, vec4(100.0, 100.0, 100.0, 100.0)),
    (item::INVULNERABILITY, vec4(255.0, 255.0, 0.0, 30.0)),
];

#[derive(Debug, Default)]
pub struct Tints {
    /// Set by `v_cshift`, and shown in open air.
    custom: Tint,
    damage: Tint,
    bonus: Tint,
}

/// Whether an eye in these contents is under a liquid.
pub fn submerges(contents: Contents) -> bool {
    !matches!(contents, Contents::EMPTY | Contents::SOLID | Contents::SKY)
}

impl Tints {
    pub fn set_custom(&mut self, tint: [f32; 4]) {
        self.custom = Tint::from(tint).clamp(Tint::ZERO, Tint::splat(255.0));
    }

    pub fn flash(&mut self) {
        self.bonus = vec4(215.0, 186.0, 69.0, 50.0);
    }

    /// The more of a hit the armour took, the paler the red.
    pub fn hurt(&mut self, armor: u8, blood: u8, force: f32) {
        let color = match armor {
            0 => Vec3::new(255.0, 0.0, 0.0),
            _ if armor > blood => Vec3::new(200.0, 100.0, 100.0),
            _ => Vec3::new(220.0, 50.0, 50.0),
        };
        self.damage = color.extend((self.damage.w + 3.0 * force).min(150.0));
    }

    pub fn step(&mut self, seconds: f32) {
        self.damage.w = (self.damage.w - 150.0 * seconds).max(0.0);
        self.bonus.w = (self.bonus.w - 100.0 * seconds).max(0.0);
    }

    /// One colour and opacity for all tints. With no `items` the camera is not the player's eye.
    pub fn blend(&self, contents: Contents, items: Option<u32>, variables: &Variables) -> Vec4 {
        if !variables.flag(&GL_POLYBLEND) {
            return Vec4::ZERO;
        }
        let surroundings = match contents {
            Contents::LAVA => vec4(255.0, 80.0, 0.0, 150.0),
            Contents::SLIME => vec4(0.0, 25.0, 5.0, 150.0),
            _ if submerges(contents) => vec4(130.0, 80.0, 50.0, 128.0),
            _ => self.custom,
        };
        let personal = items.map(|items| {
            let powerup = POWERUPS.iter().find(|(bit, _)| items & bit != 0);
            [self.damage, self.bonus, powerup.map_or(Tint::ZERO, |&(_, tint)| tint)]
        });
        let strength = variables.number(&GL_CSHIFTPERCENT) / 100.0;
        let layers = std::iter::once(surroundings).chain(personal.into_iter().flatten());
        let premultiplied = layers.map(|tint| tint / 255.0).fold(Vec4::ZERO, |under, tint| {
            under.lerp(tint.with_w(1.0), (tint.w * strength).clamp(0.0, 1.0))
        });
        if premultiplied.w > 0.0 {
            (premultiplied / premultiplied.w).with_w(premultiplied.w)
        } else {
            Vec4::ZERO
        }
    }
}
