//! The targets that a frame goes through. With no effect it is drawn straight to its output.

use temblor_gfx::{Error, Target};
use temblor_scene::Frame;

use super::filters::{Filter, Filters};
use crate::postfx::ModChain;

/// The pass that ends with the canvas.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CanvasPlace {
    Scene,
    Filter(Filter),
    /// One of its own, because the scene's has MSAA.
    BeforeChain,
    AfterChain,
    Nowhere,
}

pub struct Route {
    /// Where the scene is drawn.
    pub scene: Target,
    /// The filters that it then goes through, each with its output.
    pub filters: [Option<(Filter, Target)>; 2],
    /// Where that leaves it, for a mod's chain to read.
    pub picture: Target,
    pub has_chain: bool,
    /// The scene and the canvas, before gamma and contrast.
    pub finished: Target,
    /// The output, if it is yet another.
    pub graded: Option<Target>,
    pub canvas: CanvasPlace,
}

impl Route {
    /// For a scene with no filter and no canvas.
    pub fn straight_to(output: Target) -> Self {
        Self {
            scene: output.clone(),
            filters: [None, None],
            picture: output.clone(),
            has_chain: false,
            finished: output,
            graded: None,
            canvas: CanvasPlace::Nowhere,
        }
    }

    /// Works back from `output`. `samples` are those of the scene, if there is one.
    pub fn new(
        filters: &mut Filters,
        frame: &Frame,
        output: &Target,
        samples: Option<u32>,
    ) -> Result<Self, Error> {
        let (settings, has_scene) = (&frame.settings, samples.is_some());
        let (finished, grade) = before(
            filters,
            Filter::Grade,
            settings.gamma != 1.0 || settings.contrast != 1.0,
            output.size,
            output,
        )?;
        let chain = ModChain::of(frame).filter(|chain| has_scene || chain.covers_hud);
        let picture = filters.chain_input(chain.is_some(), &finished)?;
        let size = frame.scene_size();
        let is_wet = settings.show_buffer.is_none() && frame.scene.view.is_some_and(|view| view.underwater);
        let wavers = has_scene && settings.water_warp && is_wet;
        let (unscaled, scale) =
            before(filters, Filter::Scale, has_scene && size != frame.size, size, &picture)?;
        let (scene, waver) = before(filters, Filter::Waver, wavers, unscaled.size, &unscaled)?;
        if size == frame.size {
            filters.release(Filter::Scale);
        }
        let canvas = match scale.as_ref().or(waver.as_ref()) {
            _ if chain.is_some_and(|chain| !chain.covers_hud) => CanvasPlace::AfterChain,
            Some(&(last, _)) => CanvasPlace::Filter(last),
            None if samples > Some(1) => CanvasPlace::BeforeChain,
            None => CanvasPlace::Scene,
        };
        let graded = grade.map(|(_, output)| output);
        Ok(Self {
            scene,
            filters: [waver, scale],
            picture,
            has_chain: chain.is_some(),
            finished,
            graded,
            canvas,
        })
    }
}

/// Where to draw, at `size`, what is to reach `after`, and the step between the two if the filter is wanted.
fn before(
    filters: &mut Filters,
    filter: Filter,
    is_wanted: bool,
    size: [u32; 2],
    after: &Target,
) -> Result<(Target, Option<(Filter, Target)>), Error> {
    if !is_wanted {
        return Ok((after.clone(), None));
    }
    Ok((filters.input(filter, size, after.format)?, Some((filter, after.clone()))))
}
