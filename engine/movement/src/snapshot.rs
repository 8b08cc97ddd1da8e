//! All that a player's next moves depend on, as the server tells it in each frame.
//!
//! Numbers are exact, and come in groups: a bit for each says whether it differs from the usual and so follows.

use bytemuck::Zeroable;
use glam::Vec3;
use temblor_net::{Error, Protocol, Reader, Writer};
use temblor_progs::EdictFields;

use crate::codes::movetype;
use crate::{Habits, Rules};

/// Boxes are sent in eighths of a unit from the player.
const BOX_STEPS: f32 = 8.0;

/// A door, a lift or any other solid part of the map.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Mover {
    pub entity: u16,
    /// Among the map's models.
    pub model: u16,
    pub origin: Vec3,
    pub velocity: Vec3,
    /// How long it will keep that up.
    pub seconds_left: f32,
}

impl Mover {
    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let [origin, velocity]: [&mut [f32; 3]; 2] = [self.origin.as_mut(), self.velocity.as_mut()];
        origin.iter_mut().chain(velocity).chain([&mut self.seconds_left])
    }
}

/// A player and what is near it, at the end of a tick.
#[derive(Debug, Clone)]
pub struct Snapshot {
    pub entity: u16,
    /// Only what movement reads is sent. Its `teleport_time` counts from now.
    pub body: EdictFields,
    /// The entity that it last stood on.
    pub ground: u16,
    pub pull: f32,
    pub rules: Rules,
    pub habits: Habits,
    pub movers: Vec<Mover>,
    /// The corners of monsters and the like.
    pub boxes: Vec<[Vec3; 2]>,
}

impl Default for Snapshot {
    /// The usual values, which cost nothing to send.
    fn default() -> Self {
        let body = EdictFields {
            movetype: movetype::WALK,
            health: 1.0,
            mins: Vec3::new(-16.0, -16.0, -24.0),
            maxs: Vec3::new(16.0, 16.0, 32.0),
            view_ofs: Vec3::Z * 22.0,
            ..EdictFields::zeroed()
        };
        let rules = Rules {
            friction: 4.0,
            edge_friction: 2.0,
            stop_speed: 100.0,
            max_speed: 320.0,
            accelerate: 10.0,
            max_velocity: 2000.0,
            roll_angle: 2.0,
            roll_speed: 200.0,
            no_step: false,
            fly_where_looking: true,
        };
        let (habits, movers, boxes) = Default::default();
        Self { entity: 0, body, ground: 0, pull: 800.0, rules, habits, movers, boxes }
    }
}

impl Snapshot {
    /// The most of each kind of obstacle that is sent.
    pub const MOST_MOVERS: usize = 8;
    pub const MOST_BOXES: usize = 4;

    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let Self { body, pull, rules, habits, .. } = self;
        let vectors = [
            &mut body.origin,
            &mut body.velocity,
            &mut body.angles,
            &mut body.punchangle,
            &mut body.movedir,
            &mut body.mins,
            &mut body.maxs,
        ];
        vectors.into_iter().flat_map(AsMut::<[f32; 3]>::as_mut).chain([
            &mut body.view_ofs.z,
            &mut body.flags.0,
            &mut body.movetype,
            &mut body.waterlevel,
            &mut body.teleport_time,
            pull,
            &mut habits.jump_speed,
            &mut habits.swim_speed,
            &mut habits.drag,
            &mut rules.friction,
            &mut rules.edge_friction,
            &mut rules.stop_speed,
            &mut rules.max_speed,
            &mut rules.accelerate,
            &mut rules.max_velocity,
            &mut rules.roll_angle,
            &mut rules.roll_speed,
        ])
    }

    fn switches(&mut self) -> [&mut bool; 3] {
        [&mut self.rules.no_step, &mut self.rules.fly_where_looking, &mut self.habits.needs_release]
    }

    /// Appends it to `bytes`.
    pub fn write(&mut self, bytes: &mut Vec<u8>) {
        let switches = self.switches().iter().rev().fold(0, |bits, is_on| bits << 1 | u8::from(**is_on));
        Writer::new(bytes, Protocol::default()).u16(self.entity).u16(self.ground).u8(switches);
        write_numbers(self.numbers(), Self::default().numbers(), bytes);
        bytes.extend([self.movers.len() as u8, self.boxes.len() as u8]);
        for mover in &mut self.movers {
            Writer::new(bytes, Protocol::default()).u16(mover.entity).u16(mover.model);
            write_numbers(mover.numbers(), Mover::default().numbers(), bytes);
        }
        for corner in self.boxes.as_flattened() {
            let steps = ((corner - self.body.origin) * BOX_STEPS).round().to_array();
            bytes.extend(steps.iter().flat_map(|&steps| (steps as i16).to_le_bytes()));
        }
    }

    /// Reads what [`Snapshot::write`] wrote. Movers that are not among a map's `models` are left out.
    pub fn read(bytes: &[u8], models: usize) -> Result<Self, Error> {
        let mut reader = Reader::new(bytes, Protocol::default());
        let mut snapshot = Self { entity: reader.u16()?, ground: reader.u16()?, ..Self::default() };
        let switches = reader.u8()?;
        snapshot.switches().into_iter().zip(0..).for_each(|(is_on, bit)| *is_on = switches >> bit & 1 != 0);
        read_numbers(snapshot.numbers(), &mut reader)?;
        let (movers, boxes) = (usize::from(reader.u8()?), usize::from(reader.u8()?));
        for _ in 0..movers.min(Self::MOST_MOVERS) {
            let mut mover = Mover { entity: reader.u16()?, model: reader.u16()?, ..Mover::default() };
            read_numbers(mover.numbers(), &mut reader)?;
            snapshot.movers.extend((usize::from(mover.model) < models).then_some(mover));
        }
        let mut corner = || {
            let steps = [reader.i16()?, reader.i16()?, reader.i16()?].map(f32::from);
            Ok::<_, Error>(snapshot.body.origin + Vec3::from(steps) / BOX_STEPS)
        };
        for _ in 0..boxes.min(Self::MOST_BOXES) {
            snapshot.boxes.push([corner()?, corner()?]);
        }
        Ok(snapshot)
    }
}

fn write_numbers<'a, 'b>(
    numbers: impl Iterator<Item = &'a mut f32>,
    usual: impl Iterator<Item = &'b mut f32>,
    bytes: &mut Vec<u8>,
) {
    let mut group = 0;
    for (index, (number, usual)) in numbers.zip(usual).enumerate() {
        if index % 8 == 0 {
            group = bytes.len();
            bytes.push(0);
        }
        if number != usual {
            bytes[group] |= 1 << (index % 8);
            bytes.extend(number.to_le_bytes());
        }
    }
}

fn read_numbers<'a>(numbers: impl Iterator<Item = &'a mut f32>, reader: &mut Reader) -> Result<(), Error> {
    let mut group = 0;
    for (index, number) in numbers.enumerate() {
        if index % 8 == 0 {
            group = reader.u8()?;
        }
        if group >> (index % 8) & 1 != 0 {
            // Beyond any map, and small enough that no sum or product of movement overflows.
            *number = reader.finite()?.clamp(-1e8, 1e8);
        }
    }
    Ok(())
}
