//! The targets that a frame goes through. With no effect it is drawn straight to its output.

use temblor_gfx::{Error, Offscreen, RenderDevice, Target};
use temblor_scene::Frame;

use crate::postfx::Effect;
use crate::screen::{Filter, Screen};

/// The pass that ends with the canvas.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CanvasPlace {
    Scene,
    Filter(Filter),
    /// One of its own, because the scene's has MSAA.
    BeforeChain,
    AfterChain,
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
    /// Works back from `output`. `samples` are those of the scene, if there is one.
    pub fn new(
        gpu: &RenderDevice,
        (screen, unfiltered): (&mut Screen, &mut Option<Offscreen>),
        frame: &Frame,
        output: &Target,
        samples: Option<u32>,
    ) -> Result<Self, Error> {
        let (settings, has_scene) = (&frame.settings, samples.is_some());
        let mut before = |filter, is_wanted: bool, size, after: &Target| match is_wanted {
            true => screen
                .input(gpu, filter, size, after.format)
                .map(|input| (input, Some((filter, after.clone())))),
            false => Ok((after.clone(), None)),
        };
        let (finished, grade) =
            before(Filter::Grade, settings.gamma != 1.0 || settings.contrast != 1.0, output.size, output)?;
        let chain = Effect::of(frame).filter(|effect| has_scene || effect.covers_hud);
        let picture = if chain.is_some() {
            Offscreen::reuse(unfiltered, gpu, output.size, output.format)?.target.clone()
        } else {
            *unfiltered = None;
            finished.clone()
        };
        let size = frame.scene_size();
        let is_wet = settings.show_buffer.is_none() && frame.scene.view.is_some_and(|view| view.underwater);
        let wavers = has_scene && settings.water_warp && is_wet;
        let (unscaled, scale) = before(Filter::Scale, has_scene && size != frame.size, size, &picture)?;
        let (scene, waver) = before(Filter::Waver, wavers, unscaled.size, &unscaled)?;
        if size == frame.size {
            screen.release(Filter::Scale);
        }
        let canvas = match scale.as_ref().or(waver.as_ref()) {
            _ if chain.is_some_and(|effect| !effect.covers_hud) => CanvasPlace::AfterChain,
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
