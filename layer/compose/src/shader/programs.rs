//! What a shader has on a device: a pipeline for each use, and its instances' images.

use std::sync::Arc;

use temblor_canvas::{Image, WeakImage};
use wgpu::{ShaderStages, TextureFormat, TextureView};

use super::compile::{Compiled, PICTURE_WGSL, PIXEL_WGSL};
use super::{Shader, ShaderError, lock};
use crate::resources::{Gpu, PipelinePlan, SAMPLER, TEXTURE, UNIFORM};
use crate::{CANVAS_WGSL, PassFormat, Program};

/// What a filter draws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    /// The whole target, from a source of its size.
    SameSize,
    /// The whole target, from any source.
    Stretched,
    /// Quads, each with an area and a colour.
    Quads,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Usage {
    /// The format is only the first that is tried: a [`Program`] serves all.
    List(PassFormat),
    Filter(Shape, TextureFormat, Option<wgpu::BlendState>),
}

impl PartialEq for Usage {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(_), Self::List(_)) => true,
            (Self::Filter(a, b, c), Self::Filter(x, y, z)) => (a, b, c) == (x, y, z),
            _ => false,
        }
    }
}

pub(crate) enum Drawer {
    List(Program),
    /// With the layout of group 0, which holds the source.
    Filter(wgpu::RenderPipeline, wgpu::BindGroupLayout),
}

/// One text of a shader, built for one use.
pub(crate) struct Built {
    pub drawer: Drawer,
    pub(super) compiled: Arc<Compiled>,
    pub(super) layout: wgpu::BindGroupLayout,
    pub(super) sampler: wgpu::Sampler,
}

struct Entry {
    usage: Usage,
    /// The newest text that has been tried. The device may have refused it, and `built` is then of an older one.
    tried: Arc<Compiled>,
    built: Result<Arc<Built>, ShaderError>,
}

pub(super) struct Programs {
    gpu: Gpu,
    entries: Vec<Entry>,
    images: Vec<(u64, WeakImage, TextureView)>,
    blank: Option<TextureView>,
}

impl Programs {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// `image` as a texture, or a transparent one.
    pub fn view(&mut self, image: Option<&Image>) -> Result<TextureView, String> {
        let gpu = &self.gpu;
        let texture = |size| gpu.texture("shader's image", size, TextureFormat::Rgba8Unorm);
        let Some(image) = image else { return Ok(self.blank.get_or_insert_with(|| texture([1, 1])).clone()) };
        if let Some((.., view)) = self.images.iter().find(|(id, ..)| *id == image.id()) {
            return Ok(view.clone());
        }
        let size = image.size().into();
        if !gpu.holds(size) {
            return Err(format!(
                "{image:?} cannot be a texture: each side must be from 1 to {}",
                gpu.longest_side()
            ));
        }
        if image.bytes().is_empty() {
            return Err(format!(
                "{image:?} has no pixels of its own: pass the TextureView that it stands for"
            ));
        }
        let view = texture(size);
        gpu.write_texture(&view, [0, 0], size, image.bytes(), size[0] * 4);
        self.images.retain(|(_, image, _)| image.is_alive());
        self.images.push((image.id(), image.downgrade(), view.clone()));
        Ok(view)
    }
}

impl Shader {
    pub(super) fn with_programs<T>(&self, gpu: &Gpu, work: impl FnOnce(&mut Programs) -> T) -> T {
        let mut programs = lock(&self.0.programs);
        programs.take_if(|programs| programs.gpu != *gpu);
        work(programs.get_or_insert_with(|| Programs {
            gpu: gpu.clone(),
            entries: Vec::new(),
            images: Vec::new(),
            blank: None,
        }))
    }

    /// The newest text that the device takes, built for `usage`.
    pub(super) fn built(&self, gpu: &Gpu, usage: Usage) -> Result<Arc<Built>, ShaderError> {
        let tried = self.compiled();
        self.with_programs(gpu, |Programs { entries, .. }| {
            let place = entries.iter().position(|entry| entry.usage == usage);
            if let Some(entry) =
                place.map(|place| &entries[place]).filter(|entry| Arc::ptr_eq(&entry.tried, &tried))
            {
                return entry.built.clone();
            }
            let older = place.and_then(|place| entries.swap_remove(place).built.ok());
            let built = self.build(gpu, &tried, usage).inspect_err(|fault| self.note(fault));
            let built = built.or_else(|fault| older.ok_or(fault));
            entries.push(Entry { usage, tried, built: built.clone() });
            built
        })
    }

    fn build(&self, gpu: &Gpu, compiled: &Arc<Compiled>, usage: Usage) -> Result<Arc<Built>, ShaderError> {
        let scopes = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal]
            .map(|kind| gpu.device.push_error_scope(kind));
        let types: Vec<_> =
            [SAMPLER, UNIFORM].into_iter().chain(compiled.textures.iter().map(|_| TEXTURE)).collect();
        let layout = gpu.layout(ShaderStages::FRAGMENT, &types);
        let ours = match usage {
            Usage::List(_) => [include_str!("list.wgsl"), CANVAS_WGSL],
            Usage::Filter(..) => [PICTURE_WGSL, include_str!("filter.wgsl")],
        };
        let module = &gpu.module(&self.0.file, &[&compiled.wgsl, PIXEL_WGSL, ours[0], ours[1]].join("\n"));
        let drawer = match usage {
            Usage::List(format) => {
                let program = Program::new(&gpu.device, module, "chain_list", &[&layout]);
                program.warm(format);
                Drawer::List(program)
            }
            Usage::Filter(shape, format, blend) => {
                let source = gpu.layout(ShaderStages::FRAGMENT, &[TEXTURE]);
                let quad = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4];
                let (entry_points, attributes) = match shape {
                    Shape::SameSize => (["chain_cover", "chain_same_size"], &[][..]),
                    Shape::Stretched => (["chain_cover", "chain_stretched"], &[][..]),
                    Shape::Quads => (["chain_quad", "chain_colored"], &quad[..]),
                };
                let groups = &[&source, &layout];
                let plan =
                    PipelinePlan { module, groups, entry_points, constants: &[], attributes, format, blend };
                Drawer::Filter(gpu.pipeline(&plan), source)
            }
        };
        let faults: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        let Some(fault) = faults.first() else {
            return Ok(Arc::new(Built {
                drawer,
                compiled: compiled.clone(),
                layout,
                sampler: gpu.smooth_sampler(),
            }));
        };
        let remark = pollster::block_on(module.get_compilation_info()).messages.into_iter().next();
        let why = remark.map_or_else(|| fault.to_string(), |remark| remark.message);
        Err(self.error(format_args!("the graphics device refused it: {}", why.trim())))
    }
}
