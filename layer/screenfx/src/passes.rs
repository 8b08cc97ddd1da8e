//! The order of a frame's passes.

use temblor_gfx::{Error, Image, Key, RenderDevice, Target, TargetFormat, Transforms};
use wgpu::{CommandEncoder, RenderPass, TextureFormat};

use crate::buffers::{Buffers, EMISSION_FORMAT, Plane, SUM_FORMAT};
use crate::decals::Decals;
use crate::filters::{Filters, GLOWS, LAYERS, OCCLUDES, Plan};
use crate::frame::{Frame, Until};
use crate::lens::Lens;
use crate::{Channel, DEPTH_FORMAT, Decal, Options, Phase, Setup};

/// What the effects themselves came to in a frame.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Stats {
    /// Draw calls, of which all decals are one.
    pub draws: u32,
    /// The decals that were in view.
    pub decals: u32,
}

/// Draws a scene with screen-space effects. It makes nothing until some options call for it.
///
/// It holds one frame at a time: submit a frame's commands before preparing the next.
#[derive(Debug)]
pub struct ScreenFx {
    gpu: RenderDevice,
    buffers: Option<Buffers>,
    filters: Option<Filters>,
    /// For `buffers`, if they have any use for filters.
    plan: Option<Plan>,
    decals: Option<Decals>,
    /// Until there are `decals` to hold them.
    decal_images: Vec<Image>,
    /// The target and options of the frame that has been prepared and not yet drawn.
    prepared: Option<(Plane, Options)>,
    /// Whether some of it has been drawn ahead.
    is_begun: bool,
}

impl ScreenFx {
    /// Effects for `gpu`.
    pub fn new(gpu: &RenderDevice) -> Self {
        Self {
            gpu: gpu.clone(),
            buffers: None,
            filters: None,
            plan: None,
            decals: None,
            decal_images: Vec::new(),
            prepared: None,
            is_begun: false,
        }
    }

    /// What [`Options::samples`] can be on `gpu` for a target of `format`, rising from 1.
    pub fn sample_counts(gpu: &RenderDevice, format: TextureFormat) -> Vec<u32> {
        gpu.sample_counts(&[format, DEPTH_FORMAT, EMISSION_FORMAT, SUM_FORMAT])
    }

    /// Sets the pictures of [`Mark::Image`](crate::Mark::Image), which are brought to 128 by 128. A decal that names
    /// none of them is left out.
    pub fn set_decal_images(&mut self, images: Vec<Image>) {
        match &mut self.decals {
            Some(decals) => decals.set_images(images),
            None => self.decal_images = images,
        }
    }

    /// Readies a frame that will be drawn to `target`. The camera has a perspective with reversed depth, as
    /// [`Transforms::perspective`] gives.
    pub fn prepare(
        &mut self,
        target: &Target,
        camera: &Transforms,
        options: &Options,
        decals: &[Decal],
    ) -> Result<(), Error> {
        (self.prepared, self.is_begun) = (None, false);
        let wanted = (target.size, target.format, options.needs());
        if self.buffers.as_ref().is_none_or(|old| (old.size, old.format, old.needs) != wanted) {
            self.remake_buffers(target, options)?;
        }
        let lens = Lens::new(camera, target.size);
        if let Some((filters, plan)) = self.filters.as_mut().zip(self.plan.as_ref()) {
            filters.set_constants(plan, &lens, options);
        }
        if options.decals {
            let format = TargetFormat { format: target.format, samples: options.samples };
            self.decals
                .get_or_insert_with(|| Decals::new(&self.gpu, std::mem::take(&mut self.decal_images)))
                .prepare(decals, &lens, format);
        }
        let samples = self.buffers.as_ref().and_then(|buffers| buffers.samples.clone());
        self.prepared = Some((Plane { view: target.view.clone(), samples }, *options));
        Ok(())
    }

    fn remake_buffers(&mut self, target: &Target, options: &Options) -> Result<(), Error> {
        let (needs, samples) = (options.needs(), options.samples);
        let offered = if samples == 1 { vec![1] } else { Self::sample_counts(&self.gpu, target.format) };
        if !offered.contains(&samples) {
            return Err(Error::Device(format!(
                "{samples} samples a pixel are not on offer: ask for one of {offered:?}"
            )));
        }
        (self.buffers, self.plan) = (None, None);
        let buffers = self.buffers.insert(Buffers::new(&self.gpu, target.size, target.format, needs));
        if needs.geometry || needs.emission || needs.layers {
            let filters = self.filters.get_or_insert_with(|| Filters::new(&self.gpu));
            let composites = [false, true].map(|has_transparent| composites(options, has_transparent));
            let format = TargetFormat { format: target.format, samples };
            filters.warm(self.plan.insert(filters.plan(buffers)), composites.into_iter().flatten(), format);
        }
        Ok(())
    }

    /// Has `draw` record some of the prepared frame's opaque things ahead of the rest, and returns the depth buffer,
    /// for occlusion culling. That can be read only if there is one sample a pixel.
    pub fn draw_ahead(
        &mut self,
        encoder: &mut CommandEncoder,
        mut draw: impl FnMut(&mut RenderPass<'_>, &Setup),
    ) -> Option<Target> {
        let ((picture, options), buffers) = self.prepared.as_ref().zip(self.buffers.as_ref())?;
        let frame = Frame { picture, options, buffers, clears: !std::mem::replace(&mut self.is_begun, true) };
        drop(frame.opaque(encoder, Until::Later, &mut draw));
        Some(Target { view: buffers.depth.clone(), format: DEPTH_FORMAT, size: buffers.size })
    }

    /// Records the prepared frame, if there is one. `draw` is called for each [`Phase`], and sets all that it needs
    /// each time. The transparent one is left out unless `has_transparent`, which saves its cost.
    pub fn draw(
        &mut self,
        encoder: &mut CommandEncoder,
        has_transparent: bool,
        mut draw: impl FnMut(&mut RenderPass<'_>, &Setup),
    ) -> Stats {
        let (Some((picture, options)), Some(buffers)) = (self.prepared.take(), &self.buffers) else {
            return Stats::default();
        };
        let frame = Frame { picture: &picture, options: &options, buffers, clears: !self.is_begun };
        let overlay = frame.setup(Phase::Overlay);
        let Some((filters, plan)) = self.filters.as_mut().zip(self.plan.as_ref()) else {
            let mut pass = frame.opaque(encoder, Until::End, &mut draw);
            if has_transparent {
                draw(&mut pass, &frame.setup(Phase::Transparent));
            }
            draw(&mut pass, &overlay);
            return Stats::default();
        };

        let is_sorted = has_transparent && !options.order_independent;
        let [under, over] = composites(&options, has_transparent);
        let mut decals = self.decals.as_mut().filter(|decals| options.decals && decals.count > 0);
        let mut stats = Stats { draws: 0, decals: decals.as_ref().map_or(0, |decals| decals.count) };
        let is_soiled = decals.is_some() || under != Key::NONE;
        // Decals go on once, in the first pass over the picture.
        let mut lay =
            |filters: &mut Filters, pass: &mut RenderPass<'_>, parts: Key, show: Option<Channel>| {
                let marked = decals.take().zip(buffers.geometry.as_ref());
                let drawn =
                    marked.map(|(decals, geometry)| decals.draw(pass, &geometry.view, overlay.format));
                let covers = parts != Key::NONE || show.is_some();
                if covers {
                    filters.composite(pass, plan, parts, show, overlay.format);
                }
                u32::from(drawn.is_some()) + u32::from(covers)
            };

        drop(frame.opaque(encoder, if is_sorted { Until::Later } else { Until::EmissionIsDone }, &mut draw));
        stats.draws += filters.occlude(encoder, plan);
        if is_sorted && is_soiled {
            stats.draws += lay(filters, &mut frame.on_picture(encoder, false), under, None);
        }
        if has_transparent {
            draw(&mut frame.transparent(encoder), &frame.setup(Phase::Transparent));
        }
        stats.draws += filters.spread_glow(encoder, plan, over);
        let mut pass = frame.on_picture(encoder, true);
        stats.draws += lay(filters, &mut pass, over, options.show);
        draw(&mut pass, &overlay);
        stats
    }
}

/// What is laid on the picture under sorted transparent things, and what at the end.
fn composites(options: &Options, has_transparent: bool) -> [Key; 2] {
    let needs = options.needs();
    let is_sorted = has_transparent && !needs.layers;
    let over = Key::NONE.with(GLOWS, needs.glow).with(LAYERS, has_transparent && needs.layers);
    [
        Key::NONE.with(OCCLUDES, needs.occlusion && is_sorted),
        over.with(OCCLUDES, needs.occlusion && !is_sorted),
    ]
}
