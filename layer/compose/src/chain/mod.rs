//! Passes that are run one after another.

mod error;
mod link;
mod plan;
mod runner;
mod store;
mod target;

use std::any::Any;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use temblor_canvas::{Canvas, Color};

pub use self::error::ChainError;
pub(crate) use self::link::Subject;
pub use self::link::{ADDITIVE, Link};
use self::plan::Library;
pub use self::plan::{Plan, Stage};
use self::runner::{Job, Runner};
use self::store::Content;
pub use self::target::{Destination, Target, TargetOptions, TargetSize};
use crate::resources::{Gpu, fractions, view_size};
use crate::{Composer, List, Stats};

/// What one run of a chain cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChainStats {
    /// Render passes that drew something.
    pub passes: u32,
    /// The upload of the list, and one drawing of it.
    pub list: Stats,
}

/// Names a stage of the chain that it was pushed on. Index the chain with it to change that stage.
#[derive(Debug)]
pub struct StageId<T>(usize, PhantomData<fn() -> T>);

impl<T> Clone for StageId<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for StageId<T> {}

/// A list of [`Link`]s and [effects](crate::effects) that are run in order.
///
/// The window is a [`Target`] like any other: links can read it, and a link can read the target that it draws to.
/// The chain finds the textures that this takes, and draws straight to the window where it can. It follows the
/// window's size, and needs nothing done after a lost device.
///
/// ```
/// use temblor_canvas::{Canvas, Color, Rect};
/// use temblor_compose::effects::Glow;
/// use temblor_compose::{Chain, Composer, Link, Shader, Target};
/// use temblor_gfx::{Offscreen, RenderDevice};
///
/// let negative = Shader::new("negative", "fn shade(in: Pixel) -> vec4f { return vec4f(1.0 - in.color.rgb, 1.0); }")?;
/// let mut chain = Chain::new();
/// chain.push(Link::list());
/// let glow = chain.push(Glow::default());
/// chain.push(Link::filter(Target::OUTPUT, &negative));
/// chain[glow].radius = 4.0;
///
/// let gpu = RenderDevice::headless()?;
/// let (screen, mut canvas) = (Offscreen::new(&gpu, [64, 64], Offscreen::FORMAT)?, Canvas::default());
/// canvas.painter().fill(Rect::new(24.0, 24.0, 16.0, 16.0), Color::WHITE);
/// let mut encoder = gpu.encoder();
/// chain.run(&mut Composer::new(&gpu.device, &gpu.queue), &mut encoder, &canvas, &screen.target)?;
/// gpu.submit(encoder);
/// assert!(screen.read(&gpu)?.pixel(22, 32)[0] < 230);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Chain {
    /// What the output starts each [`run`](Self::run) as; black by default. With `None` it starts transparent, and
    /// at the end is laid over what the destination holds.
    pub background: Option<Color>,
    /// Each with whether it is enabled.
    stages: Vec<(Box<dyn Stage>, bool)>,
    targets: Vec<TargetOptions>,
    shaders: Library,
    runner: Option<Runner>,
    list: Option<(Gpu, List)>,
}

impl Default for Chain {
    fn default() -> Self {
        Self::new()
    }
}

impl Chain {
    /// A chain with no links.
    pub fn new() -> Self {
        Self {
            background: Some(Color::BLACK),
            stages: Vec::new(),
            targets: vec![TargetOptions::default()],
            shaders: Library::default(),
            runner: None,
            list: None,
        }
    }

    /// Adds a target.
    pub fn add_target(&mut self, options: TargetOptions) -> Target {
        self.targets.push(options);
        Target(self.targets.len() - 1)
    }

    /// Adds a link or an effect at the end.
    pub fn push<T: Stage>(&mut self, stage: T) -> StageId<T> {
        self.stages.push((Box::new(stage), true));
        StageId(self.stages.len() - 1, PhantomData)
    }

    /// Has a stage run, as it does at first, or be passed over.
    pub fn set_enabled<T>(&mut self, stage: StageId<T>, enabled: bool) {
        self.stages[stage.0].1 = enabled;
    }

    /// Uploads `canvas` once, and records every link. Submit `encoder` before this chain is run again.
    ///
    /// The canvas is in the destination's pixels, and is stretched to fill targets of other sizes.
    pub fn run<'a>(
        &mut self,
        composer: &mut Composer,
        encoder: &mut wgpu::CommandEncoder,
        canvas: &Canvas,
        destination: impl Into<Destination<'a>>,
    ) -> Result<ChainStats, ChainError> {
        let (gpu, destination) = (composer.gpu.clone(), destination.into());
        let mut list =
            self.list.take().filter(|(old, _)| *old == gpu).map(|(_, list)| list).unwrap_or_default();
        let stats = composer.upload(canvas, view_size(destination.view), &mut list);
        let start = Content::Plain(fractions(self.background.unwrap_or_default()));
        let ran = self.record(
            &gpu,
            Job { encoder, list: Some(&list), start, destination, overlays: self.background.is_none() },
        );
        self.list = Some((gpu, list));
        ran.map(|ran| ChainStats { list: stats, ..ran })
    }

    /// Records every link, with an output that starts as `picture` and no list: effects over a finished picture.
    /// That is a flat, filterable texture other than the destination, viewed in its own format. Links see the bytes
    /// that it stores, which for an sRGB one takes a pass.
    pub fn filter<'a>(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        picture: &wgpu::TextureView,
        destination: impl Into<Destination<'a>>,
    ) -> Result<ChainStats, ChainError> {
        let (start, destination) = (Content::In(picture.clone()), destination.into());
        self.record(
            &Gpu::new(device, queue),
            Job { encoder, list: None, start, destination, overlays: false },
        )
    }

    /// What the last run left in one of the chain's own targets, if it drew there.
    pub fn view(&self, target: Target) -> Option<&wgpu::TextureView> {
        self.runner.as_ref()?.stores.get(target.0)?.view()
    }

    fn record(&mut self, gpu: &Gpu, job: Job<'_>) -> Result<ChainStats, ChainError> {
        let texture = job.destination.view.texture();
        if texture.sample_count() > 1 || !texture.usage().contains(wgpu::TextureUsages::RENDER_ATTACHMENT) {
            return Err(ChainError::Destination);
        }
        self.targets[0].float = job.destination.format == wgpu::TextureFormat::Rgba16Float;
        let mut plan = Plan {
            output_size: view_size(job.destination.view),
            targets: self.targets.clone(),
            links: Vec::new(),
            shaders: &mut self.shaders,
        };
        if let Content::In(picture) = &job.start
            && Destination::from(picture).is_srgb()
        {
            let encode = plan.shader("from sRGB", include_str!("from_srgb.wgsl"))?;
            plan.push(Link::filter(Target::OUTPUT, &encode));
        }
        self.stages
            .iter()
            .filter(|(_, enabled)| *enabled)
            .try_for_each(|(stage, _)| stage.plan(&mut plan))?;
        // A stage that is switched off may be the one that draws it.
        if self.stages.iter().all(|&(_, enabled)| enabled)
            && job.list.is_some_and(|list| list.draw_count() > 0)
            && plan.links.iter().all(|link| link.source().is_some())
        {
            return Err(ChainError::CanvasUnused);
        }
        self.runner.take_if(|runner| runner.gpu != *gpu);
        let runner = self.runner.get_or_insert_with(|| Runner::new(gpu.clone()));
        runner.run(plan, job).map(|()| runner.stats)
    }
}

const FOREIGN_STAGE: &str = "a stage belongs to the chain that it was pushed on";

impl<T: Stage> Index<StageId<T>> for Chain {
    type Output = T;

    fn index(&self, stage: StageId<T>) -> &T {
        (&*self.stages[stage.0].0 as &dyn Any).downcast_ref().expect(FOREIGN_STAGE)
    }
}

impl<T: Stage> IndexMut<StageId<T>> for Chain {
    fn index_mut(&mut self, stage: StageId<T>) -> &mut T {
        (&mut *self.stages[stage.0].0 as &mut dyn Any).downcast_mut().expect(FOREIGN_STAGE)
    }
}
