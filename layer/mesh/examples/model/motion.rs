//! glTF's animations. Splines are followed as straight lines through their keys.

use gltf::animation::util::ReadOutputs;
use gltf::animation::{Interpolation, Property};
use temblor_mesh::geometry::Transform;
use temblor_mesh::glam::{Quat, Vec3};

/// Each node's place and morph weights.
#[derive(Clone)]
pub struct Moment {
    pub nodes: Vec<Transform>,
    pub weights: Vec<Vec<f32>>,
}

struct Channel {
    node: usize,
    property: Property,
    steps: bool,
    times: Vec<f32>,
    /// One for each time.
    values: Vec<Vec<f32>>,
}

pub struct Animation {
    channels: Vec<Channel>,
    seconds: f32,
}

impl Animation {
    /// `places` has each of the file's nodes' numbers in a [`Moment`].
    pub fn read(
        source: &gltf::Animation<'_>,
        buffers: &[gltf::buffer::Data],
        places: &[Option<u16>],
    ) -> Self {
        let read = |channel: gltf::animation::Channel<'_>| {
            let reader = channel.reader(|buffer| Some(&buffers[buffer.index()]));
            let times: Vec<f32> = reader.read_inputs()?.collect();
            let numbers: Vec<f32> = match reader.read_outputs()? {
                ReadOutputs::Translations(all) | ReadOutputs::Scales(all) => all.flatten().collect(),
                ReadOutputs::Rotations(all) => all.into_f32().flatten().collect(),
                ReadOutputs::MorphTargetWeights(all) => all.into_f32().collect(),
            };
            let interpolation = channel.sampler().interpolation();
            // A spline's key has a tangent on each side of its value.
            let group = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
            let width = numbers.len().checked_div(times.len() * group).filter(|&width| width > 0)?;
            Some(Channel {
                node: places[channel.target().node().index()]?.into(),
                property: channel.target().property(),
                steps: interpolation == Interpolation::Step,
                values: numbers.chunks_exact(width).skip(group / 2).step_by(group).map(Vec::from).collect(),
                times,
            })
        };
        let channels: Vec<Channel> = source.channels().filter_map(read).collect();
        let seconds = channels.iter().flat_map(|channel| channel.times.last().copied()).fold(1e-3, f32::max);
        Self { channels, seconds }
    }

    /// It repeats.
    pub fn apply(&self, time: f32, moment: &mut Moment) {
        let time = time % self.seconds;
        for Channel { node, property, steps, times, values } in &self.channels {
            let next = times.partition_point(|&key| key <= time);
            let (before, after) = (next.saturating_sub(1), next.min(times.len() - 1));
            let blend = if *steps || before == after {
                0.0
            } else {
                (time - times[before]) / (times[after] - times[before])
            };
            let (from, to, place) = (&values[before][..], &values[after][..], &mut moment.nodes[*node]);
            match (property, from.len()) {
                (Property::Translation, 3) => {
                    place.translation = Vec3::from_slice(from).lerp(Vec3::from_slice(to), blend)
                }
                (Property::Scale, 3) => {
                    place.scale = Vec3::from_slice(from).lerp(Vec3::from_slice(to), blend)
                }
                (Property::Rotation, 4) => {
                    place.rotation = Quat::from_slice(from).slerp(Quat::from_slice(to), blend)
                }
                (Property::MorphTargetWeights, _) => {
                    moment.weights[*node] =
                        from.iter().zip(to).map(|(from, to)| from + (to - from) * blend).collect();
                }
                _ => {}
            }
        }
    }
}
