//! Particles as they are stored and handed to a renderer.
//!
//! A particle is written once, at birth, and again only when it hits something. Its state at any time follows from
//! that by a formula, so nothing depends on the frame rate, and the GPU needs no earlier frame. `simulate.wgsl` has
//! the same formulas.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};

use crate::{Beam, Blend, Emitter, Facing, Look, Picture};

/// Particles in a page.
pub const PAGE: usize = 256;
/// Points at which a life's curves are sampled.
pub const SAMPLES: usize = 64;

#[repr(C)]
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
pub struct Record {
    /// At the age of `since`.
    pub position: Vec3,
    /// Seconds from the page's epoch.
    pub born: f32,
    /// At the age of `since`. For a piece of a beam, the way to its other end.
    pub velocity: Vec3,
    pub since: f32,
    pub tint: Vec3,
    pub opacity: f32,
    pub size: f32,
    pub grow: f32,
    pub angle: f32,
    pub spin: f32,
    /// What the curves are spread over.
    pub life: f32,
    /// The age at which it goes, which may be sooner.
    pub ends: f32,
    pub gravity: f32,
    /// Of a flat one, in 127ths.
    pub normal: [i8; 3],
    pub cell: u8,
}

impl Record {
    /// Its position and velocity at an age.
    #[inline]
    pub fn flight(&self, age: f32, drag: f32, up: Vec3) -> (Vec3, Vec3) {
        let time = age - self.since;
        let slowing = drag * time;
        // How far a unit of speed, and one of gravity, have carried it. With little drag the exact forms cancel badly.
        let (coast, fall) = if slowing.abs() < 0.1 {
            let fall = 0.5 - slowing * (1.0 / 6.0 - slowing * (1.0 / 24.0));
            (time * (1.0 - slowing * fall), time * time * fall)
        } else {
            let coast = (1.0 - (-slowing).exp()) / drag;
            (coast, (time - coast) / drag)
        };
        let pull = up * -self.gravity;
        (
            self.position + self.velocity * coast + pull * fall,
            self.velocity * (1.0 - drag * coast) + pull * coast,
        )
    }
}

/// What all the particles of a layer share.
#[derive(Debug)]
#[cfg_attr(not(feature = "render"), allow(dead_code))]
pub struct Style {
    pub blend: Blend,
    /// `None` for a beam.
    pub facing: Option<Facing>,
    pub frames: Arc<[Picture]>,
    pub animate: bool,
    pub drag: f32,
    pub fade: f32,
    pub stretch: f32,
    pub soft: f32,
    pub glow: f32,
    pub colors: [Vec4; SAMPLES],
    pub scales: [f32; SAMPLES],
}

impl Style {
    pub fn of_emitter(emitter: &Emitter) -> Self {
        let &Emitter { facing, drag, fade, stretch, soft, .. } = emitter;
        // A flat one lies along a surface on purpose.
        let soft = if facing == Facing::Flat { 0.0 } else { soft };
        Self { facing: Some(facing), drag, fade, stretch, soft, ..Self::of_look(&emitter.look) }
    }

    pub fn of_beam(beam: &Beam) -> Self {
        Self::of_look(&beam.look)
    }

    fn of_look(look: &Look) -> Self {
        let times: [f32; SAMPLES] = std::array::from_fn(|sample| sample as f32 / (SAMPLES - 1) as f32);
        Self {
            blend: look.blend,
            facing: None,
            frames: look.sprite.frames().clone(),
            animate: look.animate,
            drag: 0.0,
            fade: 0.0,
            stretch: 0.0,
            soft: 1.0,
            glow: look.glow,
            colors: times.map(|time| (look.color.at(time) * look.brightness).extend(look.alpha.at(time))),
            scales: times.map(|time| look.scale.at(time)),
        }
    }

    /// A record's state at `time` from its page's epoch, if it is alive.
    #[inline]
    pub fn particle(&self, record: &Record, time: f32, up: Vec3) -> Option<Particle> {
        let age = time - record.born;
        if !(0.0..record.ends).contains(&age) {
            return None;
        }
        let (position, velocity) = match self.facing {
            Some(_) => record.flight(age, self.drag, up),
            None => (record.position + record.velocity * 0.5, record.velocity),
        };
        let lived = age / record.life;
        let sample = lived * (SAMPLES - 1) as f32;
        let before = (sample as usize).min(SAMPLES - 2);
        let share = sample - before as f32;
        let scale = self.scales[before] + (self.scales[before + 1] - self.scales[before]) * share;
        let opacity = (record.opacity - self.fade * age).clamp(0.0, 1.0);
        let frames = self.frames.len() as u32;
        Some(Particle {
            position,
            velocity,
            size: (record.size + record.grow * age).max(0.0) * scale,
            angle: record.angle + record.spin * age,
            color: self.colors[before].lerp(self.colors[before + 1], share) * record.tint.extend(opacity),
            cell: if self.animate {
                ((lived * frames as f32) as u32).min(frames - 1)
            } else {
                record.cell.into()
            },
            blend: self.blend,
        })
    }
}

/// Up to [`PAGE`] particles of one layer. A page that is shared is copied before it changes.
#[derive(Debug, Clone)]
pub struct Page {
    pub style: Arc<Style>,
    pub epoch: f64,
    pub records: Vec<Record>,
}

/// A particle, or a piece of a beam, at one moment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Particle {
    /// Its middle.
    pub position: Vec3,
    /// Its velocity. For a piece of a beam, the way from one end to the other.
    pub velocity: Vec3,
    /// Its width.
    pub size: f32,
    /// Its turn, in radians.
    pub angle: f32,
    /// Multiplies the sprite. Alpha is not premultiplied.
    pub color: Vec4,
    /// Which of the sprite's frames.
    pub cell: u32,
    /// How it joins the picture.
    pub blend: Blend,
}

/// All that there is to draw at one moment, to hand to a renderer on any thread.
///
/// It shares the particles with their [`System`](crate::System), so it is cheap to make and to clone. It needs no
/// earlier snapshot: a renderer may skip some, or be made anew.
#[derive(Debug, Clone, Default)]
pub struct Snapshot {
    pub(crate) time: f64,
    pub(crate) up: Vec3,
    pub(crate) pages: Vec<Arc<Page>>,
}

impl Snapshot {
    /// Whether there is surely nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }

    /// How many particles it holds. Some may have just ended: [`particles`](Self::particles) leaves those out.
    pub fn count(&self) -> usize {
        self.pages.iter().map(|page| page.records.len()).sum()
    }

    /// Works out each live particle on the CPU.
    pub fn particles(&self) -> impl Iterator<Item = Particle> {
        self.pages.iter().flat_map(move |page| {
            let time = (self.time - page.epoch) as f32;
            page.records.iter().filter_map(move |record| page.style.particle(record, time, self.up))
        })
    }

    /// Lets go of every particle.
    pub fn clear(&mut self) {
        self.pages.clear();
    }
}
