//! A shader with values, and binding those in a pass.

use std::sync::{Arc, Mutex};

use temblor_canvas::{Image, Material};
use wgpu::{BindingResource, TextureView};

use super::compile::Compiled;
use super::programs::Built;
use super::{Drawer, Shader, ShaderError, Usage, Value, lock};
use crate::resources::Gpu;
use crate::{PassFormat, Program, Shade};

/// What a shader's texture can be.
#[derive(Clone, Debug)]
pub enum Texture {
    /// Pixels in main memory, which are uploaded once.
    Image(Image),
    /// A flat, filterable texture that is on the device already. An sRGB view is read as linear light.
    View(TextureView),
}

impl From<&Image> for Texture {
    fn from(image: &Image) -> Self {
        Self::Image(image.clone())
    }
}

impl From<&TextureView> for Texture {
    fn from(view: &TextureView) -> Self {
        Self::View(view.clone())
    }
}

/// A [`Shader`] with parameter values and textures of its own. All instances of a shader share its pipelines.
///
/// It is a plain value: changing one changes no clone of it, nor anything already recorded.
#[derive(Clone, Debug)]
pub struct ShaderInstance {
    shader: Shader,
    values: Vec<(String, Value)>,
    textures: Vec<(String, Texture)>,
}

impl From<&Shader> for ShaderInstance {
    fn from(shader: &Shader) -> Self {
        shader.instance()
    }
}

impl ShaderInstance {
    pub(super) fn new(shader: Shader) -> Self {
        Self { shader, values: Vec::new(), textures: Vec::new() }
    }

    /// The shader that it is an instance of.
    pub fn shader(&self) -> &Shader {
        &self.shader
    }

    /// Sets a parameter. It fails if the shader has none of that name and type, and had none when it was made: so
    /// editing a watched file never breaks the program that is running it.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<(), ShaderError> {
        let (value, latest) = (value.into(), self.shader.compiled());
        let kind =
            |text: &Compiled| text.parameters.iter().find(|known| known.name == name).map(|known| known.kind);
        if ![kind(&latest), kind(&self.shader.0.first)].contains(&Some(value.kind)) {
            return Err(self.shader.error(match kind(&latest) {
                Some(kind) => {
                    format!("the parameter `{name}` is of type {kind}, but was given {}", value.kind)
                }
                None => unknown("parameter", name, latest.parameters.iter().map(|known| &known.name)),
            }));
        }
        put(&mut self.values, name, value);
        Ok(())
    }

    /// Sets a texture, to an [`Image`] or a `wgpu::TextureView`.
    pub fn set_texture(&mut self, name: &str, texture: impl Into<Texture>) -> Result<(), ShaderError> {
        self.check_texture(name)?;
        put(&mut self.textures, name, texture.into());
        Ok(())
    }

    /// The same instance after [`set`](Self::set).
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Result<Self, ShaderError> {
        self.set(name, value).map(|()| self)
    }

    /// The same instance after [`set_texture`](Self::set_texture).
    pub fn with_texture(mut self, name: &str, texture: impl Into<Texture>) -> Result<Self, ShaderError> {
        self.set_texture(name, texture).map(|()| self)
    }

    /// A material for [`Painter::with_material`](temblor_canvas::Painter::with_material), with the values as they
    /// are now. Calls share a draw only if they share one material, so keep it until a value changes.
    ///
    /// If the device refuses the shader, calls are drawn without it and [`Shader::fault`] says why.
    pub fn to_material(&self) -> Material {
        crate::material(Painting { instance: self.clone(), bindings: Mutex::default() })
    }

    pub(crate) fn check_texture(&self, name: &str) -> Result<(), ShaderError> {
        let latest = self.shader.compiled();
        if latest.textures.iter().chain(&self.shader.0.first.textures).any(|known| known == name) {
            return Ok(());
        }
        Err(self.shader.error(unknown("texture", name, latest.textures.iter())))
    }

    fn parameter_bytes(&self, text: &Compiled) -> Vec<u8> {
        let mut bytes = vec![0; text.parameter_bytes.next_multiple_of(16) as usize];
        for parameter in &text.parameters {
            if let Some(value) =
                find(&self.values, &parameter.name).filter(|value| value.kind == parameter.kind)
            {
                bytes[parameter.offset..][..value.bytes.len()].copy_from_slice(&value.bytes);
            }
        }
        bytes
    }

    fn views(
        &self,
        gpu: &Gpu,
        text: &Compiled,
        inputs: &[(String, TextureView)],
    ) -> Result<Vec<TextureView>, ShaderError> {
        let upload = |image| self.shader.with_programs(gpu, |programs| programs.view(image));
        let view = |name: &String| match (find(inputs, name), find(&self.textures, name)) {
            (Some(view), _) | (_, Some(Texture::View(view))) => Ok(view.clone()),
            (_, Some(Texture::Image(image))) => upload(Some(image)),
            _ => upload(None),
        };
        text.textures.iter().map(view).collect::<Result<_, _>>().map_err(|why| self.shader.error(why))
    }
}

/// Group 1 as it was last made, kept for as long as it would come out the same. Its buffer is never written again,
/// so draws that are recorded but not yet submitted keep their values.
#[derive(Default)]
pub(crate) struct Bindings(Option<Bound>);

struct Bound {
    built: Arc<Built>,
    bytes: Vec<u8>,
    views: Vec<TextureView>,
    group: wgpu::BindGroup,
}

impl Bindings {
    /// What draws with `instance`, and its group. `inputs` take the place of its textures.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        instance: &ShaderInstance,
        usage: Usage,
        inputs: &[(String, TextureView)],
    ) -> Result<(&Drawer, &wgpu::BindGroup), ShaderError> {
        let built = instance.shader.built(gpu, usage)?;
        let (bytes, views) =
            (instance.parameter_bytes(&built.compiled), instance.views(gpu, &built.compiled, inputs)?);
        self.0.take_if(|old| !Arc::ptr_eq(&old.built, &built) || old.bytes != bytes || old.views != views);
        let bound = self.0.get_or_insert_with(|| {
            let buffer = gpu.buffer("parameters", &bytes, wgpu::BufferUsages::UNIFORM);
            let always = [BindingResource::Sampler(&built.sampler), buffer.as_entire_binding()];
            let group = gpu.group(
                &built.layout,
                always.into_iter().chain(views.iter().map(BindingResource::TextureView)),
            );
            Bound { built, bytes, views, group }
        });
        Ok((&bound.built.drawer, &bound.group))
    }
}

/// An instance as a material.
struct Painting {
    instance: ShaderInstance,
    bindings: Mutex<Bindings>,
}

impl Shade for Painting {
    fn bind(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: PassFormat,
        pass: &mut wgpu::RenderPass<'_>,
    ) -> Option<Program> {
        let mut bindings = lock(&self.bindings);
        let prepared = bindings.prepare(&Gpu::new(device, queue), &self.instance, Usage::List(format), &[]);
        let (Drawer::List(program), group) =
            prepared.inspect_err(|fault| self.instance.shader.note(fault)).ok()?
        else {
            return None;
        };
        pass.set_bind_group(1, group, &[]);
        Some(program.clone())
    }
}

fn find<'a, T>(named: &'a [(String, T)], name: &str) -> Option<&'a T> {
    named.iter().find(|(known, _)| known == name).map(|(_, value)| value)
}

fn put<T>(named: &mut Vec<(String, T)>, name: &str, value: T) {
    match named.iter_mut().find(|(known, _)| known == name) {
        Some((_, old)) => *old = value,
        None => named.push((name.into(), value)),
    }
}

fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a String>) -> String {
    let known: Vec<_> = known.map(|name| format!("`{name}`")).collect();
    let known = if known.is_empty() { "none".into() } else { known.join(", ") };
    format!("there is no {what} `{name}`; the shader has {known}")
}
