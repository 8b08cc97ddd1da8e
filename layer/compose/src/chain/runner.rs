//! Recording a plan's passes.

use wgpu::{BindingResource, TextureView};

use super::link::Subject;
use super::plan::{Library, Plan};
use super::store::{Content, Store};
use super::{ChainError, ChainStats, Destination, Link, Target};
use crate::resources::{Gpu, begin_pass, view_size};
use crate::shader::{Bindings, Drawer, Shape, Usage};
use crate::{List, Look, PassFormat, Program, Shade, ShaderInstance};

/// All that a chain has on a device.
pub(super) struct Runner {
    pub gpu: Gpu,
    pub stores: Vec<Store>,
    /// For each pass of the last run.
    passes: Vec<PassBindings>,
    pub stats: ChainStats,
}

#[derive(Default)]
struct PassBindings {
    shader: Bindings,
    source: Option<(TextureView, wgpu::BindGroup)>,
}

/// What one run works with.
pub(super) struct Job<'a> {
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub list: Option<&'a List>,
    /// What the output starts as.
    pub start: Content,
    pub destination: Destination<'a>,
    /// Whether the output is laid over what the destination holds.
    pub overlays: bool,
}

impl Runner {
    pub fn new(gpu: Gpu) -> Self {
        Self { gpu, stores: Vec::new(), passes: Vec::new(), stats: ChainStats::default() }
    }

    pub fn run(&mut self, plan: Plan<'_>, mut job: Job<'_>) -> Result<(), ChainError> {
        self.renew_stores(&plan)?;
        self.stores[0].content = job.start.clone();
        self.stats = ChainStats::default();
        // A window cannot be read, so a texture stands in for it until the last link that reads the output.
        let last_reader = plan.links.iter().rposition(|link| link.reads().any(|read| read == Target::OUTPUT));
        let may_go_direct = !job.overlays && !job.destination.is_srgb();
        for (place, link) in plan.links.iter().enumerate() {
            let is_direct = may_go_direct && link.target == Target::OUTPUT && Some(place) >= last_reader;
            self.draw(&mut job, plan.shaders, link, is_direct)?;
        }
        if self.stores[0].view() != Some(job.destination.view) {
            self.deliver(&mut job, plan.shaders)?;
        }
        // A window's texture must not be held past its frame.
        self.stores[0].content = Content::Plain([0.0; 4]);
        self.passes.truncate(self.stats.passes as usize);
        Ok(())
    }

    fn renew_stores(&mut self, plan: &Plan<'_>) -> Result<(), ChainError> {
        for link in &plan.links {
            link.reads().chain([link.target]).try_for_each(|target| plan.options(target).map(drop))?;
        }
        let sizes: Vec<_> =
            plan.targets.iter().map(|options| options.size.pixels(plan.output_size)).collect();
        if let Some(&size) = sizes.iter().find(|&&size| !self.gpu.holds(size)) {
            return Err(ChainError::Size { size, side: self.gpu.longest_side() });
        }
        let mut old = std::mem::take(&mut self.stores).into_iter();
        self.stores = plan
            .targets
            .iter()
            .zip(sizes)
            .map(|(options, size)| Store::renew(old.next(), options, size))
            .collect();
        Ok(())
    }

    /// Carries the output from its stand-in to the destination.
    fn deliver(&mut self, job: &mut Job<'_>, shaders: &mut Library) -> Result<(), ChainError> {
        let mut link = Link::copy(Target::OUTPUT);
        if job.destination.is_srgb() {
            link = Link::filter(Target::OUTPUT, &shaders.get("to sRGB", include_str!("to_srgb.wgsl"))?);
        }
        link.blend = job.overlays.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let source = self.stores[0].readable(&self.gpu, job.encoder);
        let pass = Pass {
            link: &link,
            source: Some(&source),
            inputs: &[],
            to: job.destination,
            clear: link.fresh_start(),
        };
        self.record(job, shaders, &pass)
    }

    fn draw(
        &mut self,
        job: &mut Job<'_>,
        shaders: &mut Library,
        link: &Link,
        is_direct: bool,
    ) -> Result<(), ChainError> {
        let mut read = |target: Target| self.stores[target.0].readable(&self.gpu, job.encoder);
        let source = link.source().map(&mut read);
        let inputs: Vec<_> = link.inputs.iter().map(|(name, target)| (name.clone(), read(*target))).collect();

        let store = &mut self.stores[link.target.0];
        let (view, format) = match is_direct {
            true => (job.destination.view.clone(), job.destination.format),
            false => (store.writable(&self.gpu, link.reads().any(|read| read == link.target)), store.format),
        };
        let (to, mut clear) = (Destination { view: &view, format }, link.fresh_start());
        match std::mem::replace(&mut store.content, Content::In(view.clone())) {
            Content::Plain(color) => clear = clear.or(Some(color)),
            Content::In(elsewhere) if clear.is_none() && elsewhere != view => {
                let link = &Link::copy(link.target);
                self.record(
                    job,
                    shaders,
                    &Pass { link, source: Some(&elsewhere), inputs: &[], to, clear: link.fresh_start() },
                )?;
            }
            Content::In(_) => {}
        }
        self.record(job, shaders, &Pass { link, source: source.as_ref(), inputs: &inputs, to, clear })
    }

    fn record(
        &mut self,
        job: &mut Job<'_>,
        shaders: &mut Library,
        plan: &Pass<'_>,
    ) -> Result<(), ChainError> {
        let place = self.stats.passes as usize;
        self.stats.passes += 1;
        self.passes.resize_with(self.passes.len().max(place + 1), Default::default);
        let (bindings, mut pass) =
            (&mut self.passes[place], begin_pass(job.encoder, plan.to.view, plan.clear));
        match (plan.source, &plan.link.shader) {
            (None, _) => bindings.draw_list(&self.gpu, &mut pass, plan, job.list.ok_or(ChainError::NoList)?),
            (Some(source), Some(shader)) => bindings.draw_filter(&self.gpu, &mut pass, plan, source, shader),
            (Some(source), None) => {
                let copy =
                    shaders.get("copy", "fn shade(in: Pixel) -> vec4f { return in.color; }")?.instance();
                bindings.draw_filter(&self.gpu, &mut pass, plan, source, &copy)
            }
        }
    }
}

/// A link with its textures found.
struct Pass<'a> {
    link: &'a Link,
    source: Option<&'a TextureView>,
    inputs: &'a [(String, TextureView)],
    to: Destination<'a>,
    clear: Option<[f32; 4]>,
}

impl PassBindings {
    fn draw_list(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        plan: &Pass<'_>,
        list: &List,
    ) -> Result<(), ChainError> {
        let mut ready = None;
        if let Some(shader) = &plan.link.shader
            && let (Drawer::List(program), group) =
                self.shader.prepare(gpu, shader, Usage::List(plan.to.format.into()), plan.inputs)?
        {
            ready = Some(Ready(program.clone(), group.clone()));
        }
        let shade = ready.as_ref().map(|ready| ready as &dyn Shade);
        list.draw_with(
            pass,
            plan.to.format,
            &Look { shade, overrides_materials: shade.is_some(), blend: plan.link.blend },
        );
        Ok(())
    }

    fn draw_filter(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        plan: &Pass<'_>,
        source: &TextureView,
        shader: &ShaderInstance,
    ) -> Result<(), ChainError> {
        let shape = match plan.link.subject {
            Subject::Quads(..) => Shape::Quads,
            _ if view_size(source) == view_size(plan.to.view) => Shape::SameSize,
            _ => Shape::Stretched,
        };
        let usage = Usage::Filter(shape, plan.to.format, plan.link.blend);
        let (Drawer::Filter(pipeline, layout), group) =
            self.shader.prepare(gpu, shader, usage, plan.inputs)?
        else {
            unreachable!("it was built as a filter")
        };
        self.source.take_if(|(old, _)| old != source);
        let bind_source = || (source.clone(), gpu.group(layout, [BindingResource::TextureView(source)]));
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.source.get_or_insert_with(bind_source).1, &[]);
        pass.set_bind_group(1, group, &[]);
        if let Subject::Quads(_, quads) = &plan.link.subject {
            pass.set_vertex_buffer(
                0,
                gpu.buffer("quads", bytemuck::cast_slice(quads), wgpu::BufferUsages::VERTEX).slice(..),
            );
            pass.draw(0..4, 0..quads.len() as u32);
        } else {
            pass.draw(0..3, 0..1);
        }
        Ok(())
    }
}

/// A link's shader, as a list takes it.
struct Ready(Program, wgpu::BindGroup);

impl Shade for Ready {
    fn bind(
        &self,
        _: &wgpu::Device,
        _: &wgpu::Queue,
        _: PassFormat,
        pass: &mut wgpu::RenderPass<'_>,
    ) -> Option<Program> {
        pass.set_bind_group(1, &self.1, &[]);
        Some(self.0.clone())
    }
}
