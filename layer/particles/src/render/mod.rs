//! Drawing a snapshot.

mod marks;
mod painter;
mod quad;
mod simulator;
mod sprites;

use std::ops::Range;
use std::sync::Arc;

use temblor_gfx::{Frustum, RenderDevice, Transforms};
use temblor_screenfx::{Options, Phase, Setup};

pub use self::marks::MarkList;
use self::painter::Painter;
use self::quad::{Camera, Quad, layer_glow_soft};
use self::simulator::{Order, Simulator};
use self::sprites::Sprites;
use crate::system::snapshot::Page;
use crate::{Blend, Snapshot};

/// The order of the draws. What adds comes last, so that no smoke dims it.
const BLENDS: [Blend; 3] = [Blend::Darken, Blend::Alpha, Blend::Add];
/// With fewer particles than this, a compute pass costs more to set up than it saves.
const WORTH_A_PASS: usize = 2048;

/// How a snapshot is seen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct View {
    /// The view, and a perspective with reversed depth as [`Transforms::perspective`] gives.
    pub transforms: Transforms,
    /// The picture's height in pixels.
    pub height: u32,
    /// Fog leaves `exp2(-(fog * depth)²)` of a particle. 0 is none.
    pub fog: f32,
    /// Whether those that blend by alpha are drawn from far to near. A pass that is order-independent needs none of that.
    pub sorted: bool,
}

impl View {
    /// With sorting, and no fog.
    pub fn new(transforms: Transforms, height: u32) -> Self {
        Self { transforms, height, fog: 0.0, sorted: true }
    }
}

/// Where particles are moved, coloured and sized. The picture is the same. Those that have to be
/// [sorted](View::sorted) are always done on the CPU.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Simulation {
    /// On the GPU if there are over two thousand, unless that is the CPU in disguise.
    #[default]
    Fastest,
    /// On the CPU, which uploads 48 bytes for each particle in view, each frame.
    Cpu,
    /// In a compute pass. A particle is uploaded when it is born or bounces, along with up to 255 others.
    Gpu,
}

/// What a snapshot came to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Stats {
    /// Draw calls: at most one for each [`Blend`].
    pub draws: u32,
    /// Quads from the CPU, all of which are in view.
    pub on_cpu: u32,
    /// Quads from the GPU, in view or not.
    pub on_gpu: u32,
}

/// Draws [`Snapshot`]s. It holds one at a time: submit its commands before preparing another.
///
/// Colours are written as they are, and blend as they are: the target should not be of an sRGB format.
#[derive(Debug)]
pub struct Renderer {
    /// Where particles are simulated.
    pub simulation: Simulation,
    gpu: RenderDevice,
    is_software: bool,
    painter: Painter,
    sprites: Sprites,
    simulator: Option<Simulator>,
    quads: Vec<Quad>,
    orders: Vec<Order>,
    /// The quads of each of `BLENDS`.
    batches: [Range<u32>; 3],
}

impl Renderer {
    /// A renderer, which builds each pipeline when it is first needed.
    pub fn new(gpu: &RenderDevice) -> Self {
        Self {
            simulation: Simulation::default(),
            gpu: gpu.clone(),
            is_software: gpu.is_software(),
            painter: Painter::new(gpu),
            sprites: Sprites::new(gpu),
            simulator: None,
            quads: Vec::new(),
            orders: Vec::new(),
            batches: Default::default(),
        }
    }

    /// Builds ahead what it takes to draw `blends` with these screen effects to a target of `format`.
    pub fn warm(&mut self, blends: &[Blend], options: &Options, format: wgpu::TextureFormat) {
        for setup in options.setups(format).filter(|setup| setup.phase == Phase::Transparent) {
            self.painter.warm(blends, &setup, options.soft_edges);
        }
        if self.prefers_gpu(usize::MAX) {
            self.simulator.get_or_insert_with(|| Simulator::new(&self.gpu));
        }
    }

    /// Makes the quads of `snapshot`, or records their making. Past what the device's buffers hold, which is over a
    /// million and a half particles, the rest are left out.
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, snapshot: &Snapshot, view: &View) -> Stats {
        let pages = &snapshot.pages[..snapshot.pages.len().min(Simulator::most_pages(&self.gpu))];
        self.sprites.hold(&self.gpu, pages.iter().map(|page| &page.style.frames));
        let camera = Camera::new(view, snapshot.up);
        let of_blend = |blend| pages.iter().filter(move |page| page.style.blend == blend);
        let sorts = |blend| view.sorted && blend == Blend::Alpha;
        let unsorted = pages.iter().filter(|page| !sorts(page.style.blend));
        let uses_gpu = self.prefers_gpu(unsorted.map(|page| page.records.len()).sum());

        self.quads.clear();
        for (batch, blend) in BLENDS.into_iter().enumerate().filter(|&(_, blend)| !uses_gpu || sorts(blend)) {
            let first = self.quads.len();
            of_blend(blend).for_each(|page| self.add_quads(page, snapshot, &camera));
            if sorts(blend) {
                self.quads[first..].sort_by(|a, b| a.middle.z.total_cmp(&b.middle.z));
            }
            self.batches[batch] = first as u32..self.quads.len() as u32;
        }
        let on_cpu = self.quads.len() as u32;
        let mut end = on_cpu;
        for (batch, blend) in BLENDS.into_iter().enumerate().filter(|&(_, blend)| uses_gpu && !sorts(blend)) {
            let first = end;
            end = of_blend(blend).fold(first, |first_quad, page| self.add_order(page, first_quad));
            self.batches[batch] = first..end;
        }
        if end > 0 {
            self.painter.reserve(end);
            self.gpu.write_buffer(&self.painter.camera, 0, &[camera]);
            self.gpu.write_buffer(&self.painter.quads, 0, &self.quads);
        }
        self.run_orders(encoder, snapshot.time);
        let draws = self.batches.iter().filter(|batch| !batch.is_empty()).count() as u32;
        Stats { draws, on_cpu, on_gpu: end - on_cpu }
    }

    /// Whether what was prepared has nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.batches.iter().all(Range::is_empty)
    }

    /// Records what was prepared: in screenfx's [`Phase::Transparent`], or with [`Setup::plain`] in a pass of your own,
    /// after all that is opaque.
    pub fn draw(&mut self, pass: &mut wgpu::RenderPass<'_>, setup: &Setup) {
        if !self.is_empty() {
            self.painter.bind(pass, setup, &self.sprites.view);
        }
        for (blend, quads) in BLENDS.into_iter().zip(&self.batches).filter(|(_, quads)| !quads.is_empty()) {
            self.painter.draw(pass, setup, blend, quads);
        }
    }

    fn prefers_gpu(&self, particles: usize) -> bool {
        match self.simulation {
            Simulation::Fastest => !self.is_software && particles >= WORTH_A_PASS,
            chosen => chosen == Simulation::Gpu,
        }
    }

    fn add_quads(&mut self, page: &Page, snapshot: &Snapshot, camera: &Camera) {
        let style = &*page.style;
        let Some(first_layer) = self.sprites.first_layer(&style.frames) else { return };
        let (shared, frustum) =
            (layer_glow_soft(style, first_layer), Frustum::from_matrix(camera.projection));
        let time = (snapshot.time - page.epoch) as f32;
        self.quads.extend(page.records.iter().filter_map(|record| {
            let quad = Quad::new(&style.particle(record, time, snapshot.up)?, record, style, shared, camera)?;
            frustum.touches_sphere(quad.middle, quad.reach()).then_some(quad)
        }));
    }

    /// Returns where the page's quads will end.
    fn add_order(&mut self, page: &Arc<Page>, first_quad: u32) -> u32 {
        let Some(first_layer) = self.sprites.first_layer(&page.style.frames) else { return first_quad };
        self.orders.push(Order { page: page.clone(), first_layer, first_quad });
        first_quad + page.records.len() as u32
    }

    fn run_orders(&mut self, encoder: &mut wgpu::CommandEncoder, time: f64) {
        if !self.orders.is_empty() {
            let simulator = self.simulator.get_or_insert_with(|| Simulator::new(&self.gpu));
            simulator.run(
                &self.gpu,
                encoder,
                &self.orders,
                time,
                [&self.painter.camera, &self.painter.quads],
            );
            self.orders.clear();
        } else if let Some(simulator) = &mut self.simulator {
            simulator.settle(&self.gpu, &[]);
        }
    }
}
