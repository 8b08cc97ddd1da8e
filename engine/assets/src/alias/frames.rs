//! What game code's frame numbers mean: one pose each, or a run of poses that plays by itself.

use temblor_formats::mesh::{Clip, MeshFormat};
use temblor_formats::{Mdl, MeshModel};

/// For a run whose file gives no rate: as often as game code thinks.
const USUAL_INTERVAL: f32 = 0.1;

/// How a run of poses plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Playback {
    /// Round and round by the level's clock, as an MDL's groups do.
    ByClock,
    /// From when the frame was set, and then again.
    Looping,
    /// From when the frame was set, and then it holds its last pose.
    Once,
}

/// One pose, or a run of at least one that each last `interval` seconds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ModelFrame {
    pub first_pose: u32,
    pub pose_count: u32,
    pub interval: f32,
    pub playback: Playback,
}

impl ModelFrame {
    const fn still(pose: u32) -> Self {
        Self { first_pose: pose, pose_count: 1, interval: USUAL_INTERVAL, playback: Playback::ByClock }
    }
}

/// At least one frame.
#[derive(Debug, Clone, PartialEq)]
pub struct Frames {
    list: Vec<ModelFrame>,
    /// Whether numbers past the last count on from the first. Otherwise they are all the first.
    wraps: bool,
    /// Whether a `.framegroups` file gave them.
    is_chosen: bool,
}

impl Frames {
    pub(super) fn of_mdl(mdl: &Mdl) -> Self {
        let list = mdl.frames.iter().map(|frame| ModelFrame {
            pose_count: frame.pose_count,
            interval: frame.interval,
            ..ModelFrame::still(frame.first_pose)
        });
        Self { list: list.collect(), wraps: false, is_chosen: false }
    }

    pub(super) fn one_by_one(model: &MeshModel) -> Self {
        let list = (0..model.pose_count() as u32).map(ModelFrame::still).collect();
        Self { list, wraps: matches!(model.format, MeshFormat::Iqm(_)), is_chosen: false }
    }

    /// A frame for each clip, if there are any.
    pub(super) fn of_clips(clips: &[Clip]) -> Option<Self> {
        let frame = |clip: &Clip| ModelFrame {
            first_pose: if clip.count == 0 { 0 } else { clip.first },
            pose_count: clip.count.max(1),
            interval: Some(clip.rate.recip())
                .filter(|time| time.is_normal() && *time > 0.0)
                .unwrap_or(USUAL_INTERVAL),
            playback: if clip.loops { Playback::Looping } else { Playback::Once },
        };
        (!clips.is_empty()).then(|| Self {
            list: clips.iter().map(frame).collect(),
            wraps: true,
            is_chosen: false,
        })
    }

    pub(super) fn chosen(self) -> Self {
        Self { is_chosen: true, ..self }
    }

    /// The frames of `model`, whose own these are, when it stands in for `mdl`.
    pub(super) fn standing_in(&self, model: &MeshModel, mdl: &Mdl) -> Self {
        let (theirs, pose_count) = (Self::of_mdl(mdl), model.pose_count());
        match theirs.list[..] {
            _ if self.is_chosen => self.clone(),
            _ if pose_count == mdl.pose_count() => theirs,
            // A flame, remade with its own number of poses.
            [group] if group.pose_count > 1 => {
                let interval = group.interval * group.pose_count as f32 / pose_count as f32;
                Self { list: vec![ModelFrame { pose_count: pose_count as u32, interval, ..group }], ..theirs }
            }
            _ => Self::one_by_one(model),
        }
    }

    /// The frame that game code calls `number`.
    #[inline]
    pub fn get(&self, number: usize) -> &ModelFrame {
        self.list
            .get(number)
            .unwrap_or_else(|| &self.list[if self.wraps { number % self.list.len() } else { 0 }])
    }
}
