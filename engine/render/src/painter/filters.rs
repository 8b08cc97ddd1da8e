//! What Quake itself does to the whole picture: the colour shift, the waver under water, the scale, and gamma.

use temblor_gfx::{
    Error, Field, Key, Offscreen, PipelineState, RenderDevice, ShaderDescriptor, ShaderId, ShaderServer,
    Slot, Target, TargetFormat, depth_test,
};
use temblor_scene::Report;
use temblor_screenfx::DEPTH_FORMAT;

use crate::programs::COMMON;

/// A [`Filter`].
const FILTER: Field = Field::number("FILTER", 32, 2);

/// A pass that reads a finished picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Filter {
    Waver,
    Scale,
    Grade,
}

pub struct Filters {
    gpu: RenderDevice,
    shaders: ShaderServer,
    tint: ShaderId,
    filter: ShaderId,
    layout: wgpu::BindGroupLayout,
    /// What each [`Filter`] reads. They are made on first use.
    inputs: [Option<(Offscreen, wgpu::BindGroup)>; 3],
    chain_input: Option<Offscreen>,
}

impl Filters {
    pub fn new(gpu: &RenderDevice, globals: &wgpu::BindGroupLayout) -> Self {
        let picture = (wgpu::ShaderStages::FRAGMENT, Slot::Texture(wgpu::TextureViewDimension::D2));
        let layout = gpu.bind_group_layout("picture", &[picture]);
        let tint = ShaderDescriptor {
            label: "filters",
            sources: &[COMMON, include_str!("../shaders/filters.wgsl")],
            groups: &[globals],
            overrides: &[],
            state: |_| PipelineState {
                fragment: "tint",
                depth: Some(depth_test(DEPTH_FORMAT, wgpu::CompareFunction::Always, false)),
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                ..Default::default()
            },
        };
        let filter = ShaderDescriptor {
            groups: &[globals, &layout],
            state: |key| PipelineState {
                fragment: ["waver", "scale", "grade"][key.get(FILTER) as usize],
                ..Default::default()
            },
            ..tint
        };
        let mut shaders = ShaderServer::new(gpu);
        let (tint, filter) = (shaders.add(&tint), shaders.add(&filter));
        Self {
            gpu: gpu.clone(),
            shaders,
            tint,
            filter,
            layout,
            inputs: [None, None, None],
            chain_input: None,
        }
    }

    /// Builds those that may start at any moment of play.
    pub fn warm(&mut self, format: TargetFormat) {
        self.shaders.pipeline(self.tint, Key::NONE, format);
        self.shaders.pipeline(self.filter, Key::NONE, format.format);
    }

    /// Where to draw a picture that `filter` will read.
    pub fn input(
        &mut self,
        filter: Filter,
        size: [u32; 2],
        format: wgpu::TextureFormat,
    ) -> Result<Target, Error> {
        let (gpu, slot) = (&self.gpu, &mut self.inputs[filter as usize]);
        let fits = |input: &Target| input.size == size && input.format == format;
        let input = match slot.take().filter(|(input, _)| fits(&input.target)) {
            Some(kept) => kept,
            None => {
                let input = Offscreen::new(gpu, size, format)?;
                let group =
                    gpu.bind_group(&self.layout, [wgpu::BindingResource::TextureView(&input.target.view)]);
                (input, group)
            }
        };
        Ok(slot.insert(input).0.target.clone())
    }

    /// Where to draw a picture that a mod's chain will carry to `output`. With no chain, that is the output itself.
    pub fn chain_input(&mut self, has_chain: bool, output: &Target) -> Result<Target, Error> {
        if !has_chain {
            self.chain_input = None;
            return Ok(output.clone());
        }
        Ok(Offscreen::reuse(&mut self.chain_input, &self.gpu, output.size, output.format)?.target.clone())
    }

    /// Frees the filter's [`input`](Self::input).
    pub fn release(&mut self, filter: Filter) {
        self.inputs[filter as usize] = None;
    }

    /// Lays the view's colour shift over the scene, in the scene's pass.
    pub fn tint(&mut self, pass: &mut wgpu::RenderPass<'_>, format: TargetFormat, report: &mut Report) {
        pass.set_pipeline(self.shaders.pipeline(self.tint, Key::NONE, format));
        cover(pass, report);
    }

    /// Draws the filter's [`input`](Self::input) through it.
    pub fn apply(&mut self, pass: &mut wgpu::RenderPass<'_>, filter: Filter, report: &mut Report) {
        if let Some((input, group)) = &self.inputs[filter as usize] {
            let key = Key::NONE.with(FILTER, filter as u32);
            pass.set_pipeline(self.shaders.pipeline(self.filter, key, input.target.format));
            pass.set_bind_group(1, group, &[]);
            cover(pass, report);
        }
    }
}

fn cover(pass: &mut wgpu::RenderPass<'_>, report: &mut Report) {
    pass.draw(0..3, 0..1);
    report.draws += 1;
    report.triangles += 1;
}
