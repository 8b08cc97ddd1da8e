//! From a block of `effectinfo.txt` to the layers of an effect.

use glam::Vec3;
use temblor_particles::{
    Axes, Beam, Blend, Contact, Curve, Decal, Effect, Emitter, Facing, Light, Look, Medium, Place, Span,
};

use super::block::{Block, Kind, Orientation};
use super::font::{BLOOD_STAINS, Font};

const GRAVITY: f32 = 800.0;
const OPAQUE: f32 = 256.0;
/// A spark reaches this many seconds of its travel, times `stretchfactor`, each way.
const SPARK_SECONDS: f32 = 0.04;
/// On an entity's trail DarkPlaces repeats a block's count in each frame. This stands for its frame rate.
const BURSTS_A_SECOND: f32 = 20.0;
/// How long something lasts that is meant for one frame.
const MOMENT: f32 = 0.05;
const DECAL_LIFE: f32 = 20.0;
/// The file's lights are as bright in the middle whatever their radius. Quake's are as bright as this at this radius.
const PLAIN_RADIUS: f32 = 128.0;

fn colors(numbers: [f32; 2]) -> [Vec3; 2] {
    numbers.map(|number| {
        let [_, channels @ ..] = (number as i32).to_be_bytes();
        Vec3::from(channels.map(f32::from)) / 255.0
    })
}

/// The file's sizes are radii.
fn widths(radii: [f32; 2], factors: [f32; 2]) -> Span {
    [0, 1].map(|end| 2.0 * radii[end] * factors[end]).into()
}

impl Block {
    pub fn add_to(&self, effect: &mut Effect, font: &mut Font) {
        effect.lights.extend(self.light());
        if self.kind == Kind::Decal {
            effect.decals.push(Decal { reach: self.originjitter[0], ..self.decal(self.tex, [1.0; 2], font) });
        } else if self.orientation == Orientation::Beam {
            effect.beams.push(self.beam(font));
        } else if self.count[0] > 0.0 || self.countabsolute[0] > 0.0 {
            let name = format!("block {}", effect.emitters.len() + 1);
            effect.decals.extend(self.stain(font).map(|stain| Decal { from: name.clone(), ..stain }));
            effect.emitters.push(Emitter { name, ..self.emitter(font) });
        }
    }

    fn opacity(&self) -> Span {
        [self.alpha[0] / OPAQUE, self.alpha[1] / OPAQUE].into()
    }

    fn fade(&self) -> f32 {
        self.alpha[2] / OPAQUE
    }

    /// A time of 0 sets no limit.
    fn life(&self) -> Span {
        let faded = if self.fade() > 0.0 { self.opacity().max / self.fade() } else { f32::MAX };
        let most = if self.kind == Kind::Glint { MOMENT } else { faded };
        self.time.map(|time| if self.time == [0.0; 2] { most } else { time.min(most) }).into()
    }

    fn look(&self, font: &mut Font) -> Look {
        Look {
            blend: self.blend,
            sprite: font.sprite(self.tex),
            size: widths(self.size, [1.0; 2]),
            tint: colors(self.color),
            opacity: self.opacity(),
            ..Look::default()
        }
    }

    fn emitter(&self, font: &mut Font) -> Emitter {
        let ([count], [absolute], [spacing], [bounce]) =
            (self.count, self.countabsolute, self.trailspacing, self.bounce);
        let medium = if self.kind == Kind::Bubble { Medium::Liquid } else { self.medium };
        let (offset, velocity) = (Vec3::from(self.originoffset), Vec3::from(self.velocityoffset));
        // These are forward, right and up. An emitter has one set of axes, so the map's win if both are used.
        let [own_offset, own_velocity] = [self.relativeoriginoffset, self.relativevelocityoffset]
            .map(|[forward, right, up]| Vec3::new(right, up, forward));
        let is_aimed = [offset, velocity] == [Vec3::ZERO; 2]
            && [own_offset, own_velocity].iter().any(|own| own.with_z(0.0) != Vec3::ZERO);
        let aside = |own: Vec3, plain: Vec3| if is_aimed { own.with_z(0.0) } else { plain };
        Emitter {
            count: absolute,
            each: count,
            spacing,
            rate: (absolute + if spacing > 0.0 { 0.0 } else { count }) * BURSTS_A_SECOND,
            life: self.life(),
            medium,
            axes: if is_aimed { Axes::Aim } else { Axes::World },
            ahead: own_offset.z,
            offset: aside(own_offset, offset),
            scatter: self.originjitter.into(),
            outward: self.velocityjitter.into(),
            speed: own_velocity.z.into(),
            velocity: aside(own_velocity, velocity),
            inherit: self.velocitymultiplier[0],
            gravity: self.gravity[0] * GRAVITY,
            drag: if medium == Medium::Liquid { self.liquidfriction[0] } else { self.airfriction[0] },
            hit: match self.kind {
                Kind::Blood | Kind::Weather => Contact::Die,
                _ if bounce < 0.0 => Contact::Die,
                _ if bounce > 0.0 => Contact::Bounce,
                _ => Contact::Pass,
            },
            // There 1 only takes away the speed into the wall.
            bounce: bounce - 1.0,
            facing: match self.orientation {
                Orientation::Spark => Facing::Velocity,
                Orientation::Oriented => Facing::Flat,
                Orientation::Billboard | Orientation::Beam => Facing::Camera,
            },
            stretch: 2.0 * SPARK_SECONDS * self.stretchfactor[0],
            angle: [self.rotate[0], self.rotate[1]].into(),
            spin: [self.rotate[2], self.rotate[3]].into(),
            grow: 2.0 * self.sizeincrease[0],
            soft: if self.orientation == Orientation::Billboard { 1.0 } else { 0.0 },
            fade: self.fade(),
            look: self.look(font),
            ..Emitter::default()
        }
    }

    fn beam(&self, font: &mut Font) -> Beam {
        let (life, look) = (self.life().max, self.look(font));
        let (last_alpha, last_scale) = (
            1.0 - self.fade() * life / look.opacity.max,
            1.0 + 2.0 * self.sizeincrease[0] * life / look.size.max,
        );
        let [alpha, scale] = [last_alpha, last_scale].map(|last| Curve::new([(0.0, 1.0), (1.0, last)]));
        Beam { life, look: Look { alpha, scale, ..look }, ..Beam::default() }
    }

    /// One that does not shrink is a glow, which lasts while its entity does.
    fn light(&self) -> Option<Light> {
        let ([radius], [fade], color) = (self.lightradius, self.lightradiusfade, Vec3::from(self.lightcolor));
        let is_flash = fade > 0.0 && self.lighttime[0] > 0.0;
        let life = if is_flash { self.lighttime[0].min(radius / fade) } else { MOMENT };
        let last = if is_flash { 1.0 - fade * life / radius } else { 1.0 };
        (radius > 0.0 && color.max_element() > 0.0).then(|| Light {
            life,
            medium: self.medium,
            at: Place::End,
            radius,
            scale: Curve::new([(0.0, 1.0), (1.0, last)]),
            color: Curve::constant(color / color.max_element()),
            brightness: color.max_element() * PLAIN_RADIUS / radius,
            shadows: self.lightshadow[0] != 0.0,
            ..Light::default()
        })
    }

    fn decal(&self, cells: [f32; 2], sizes: [f32; 2], font: &mut Font) -> Decal {
        Decal {
            life: DECAL_LIFE,
            medium: self.medium,
            blend: Blend::Darken,
            sprite: font.sprite(cells),
            size: widths(self.size, sizes),
            tint: colors(self.color),
            opacity: self.opacity(),
            ..Decal::default()
        }
    }

    /// What a particle leaves where it hits. `staincolor` multiplies the colour that it shows, with `0x808080` as 1.
    fn stain(&self, font: &mut Font) -> Option<Decal> {
        if self.staintex[0] < 0.0 {
            let is_bloody = self.kind == Kind::Blood && self.staintex[0] == -1.0;
            return is_bloody.then(|| self.decal(BLOOD_STAINS, [1.5, 2.0], font));
        }
        let (decal, factors) = (self.decal(self.staintex, self.stainsize, font), colors(self.staincolor));
        let tint = [0, 1].map(|end| {
            let own = decal.tint[end];
            let shown = if self.blend == Blend::Darken { 1.0 - own } else { own };
            1.0 - if self.staincolor[0] < 0.0 { own } else { shown * factors[end] * 2.0 }
        });
        let opacity = [decal.opacity.min * self.stainalpha[0], decal.opacity.max * self.stainalpha[1]].into();
        Some(Decal { tint, opacity, ..decal })
    }
}
