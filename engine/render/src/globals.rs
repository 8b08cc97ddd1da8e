//! Bind group 0: what all of a frame's draws share.

use std::f64::consts::TAU;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};
use temblor_assets::Skybox;
use temblor_gfx::{RenderDevice, Slot, Upload};
use temblor_scene::{Frame, LIGHT_STYLES, MipFilter, Settings, TextureFilter};
use wgpu::{AddressMode, BindingResource, BufferUsages, FilterMode, MipmapFilterMode, ShaderStages};

use crate::camera::Camera;
use crate::textures::sky;
use crate::{dynamic_lights, particles, world};

/// The uniform of `shaders/common.wgsl`.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Globals {
    to_clip: Mat4,
    eye: Vec3,
    /// The width of a lightmap sample in texture coordinates.
    pub lightmap_texel: f32,
    fog_color: Vec3,
    /// Times depth squared, this is the base 2 logarithm of the colour that survives.
    fog_falloff: f32,
    /// The colour shift, premultiplied.
    tint: Vec4,
    /// Of the back and the front layer.
    sky_scroll: Vec2,
    sky_alpha: f32,
    sky_fog: f32,
    particle_size: Vec2,
    pub first_particle: u32,
    /// The time as an angle.
    ripple: f32,
    gamma: f32,
    contrast: f32,
    /// In pixels.
    half_screen: Vec2,
    /// By the low byte of their number and then the high, doubled for overbright.
    styles: [Vec4; LIGHT_STYLES / 4],
}

/// Fog leaves `exp2(falloff * depth²)` of a colour.
pub fn fog_falloff(fog: temblor_scene::Fog) -> f32 {
    -(fog.density.max(0.0) / 64.0).powi(2) * std::f32::consts::LOG2_E
}

impl Globals {
    pub fn new(frame @ Frame { scene, settings, .. }: &Frame, camera: &Camera) -> Self {
        let blend = scene.view.map_or(Vec4::ZERO, |view| view.blend.clamp(Vec4::ZERO, Vec4::ONE));
        Self {
            to_clip: camera.to_clip,
            eye: camera.eye,
            fog_color: scene.fog.color,
            fog_falloff: fog_falloff(scene.fog),
            tint: blend.with_w(1.0) * blend.w,
            sky_scroll: Vec2::from([8.0, 16.0].map(|speed| (scene.time * speed / 128.0).fract() as f32)),
            sky_alpha: settings.sky_alpha,
            sky_fog: if scene.fog.density > 0.0 { scene.fog.sky.clamp(0.0, 1.0) } else { 0.0 },
            particle_size: particles::half_size(settings.particles) / camera.slope,
            ripple: (scene.time % TAU) as f32,
            gamma: settings.gamma,
            contrast: settings.contrast,
            half_screen: UVec2::from(frame.scene_size()).as_vec2() / 2.0,
            styles: std::array::from_fn(|low| {
                let style = |high: usize| scene.light_styles[high * 256 + low];
                Vec4::new(style(0), style(1), style(2), style(3)) * 2.0
            }),
            ..Self::zeroed()
        }
    }
}

/// The texture filter and anisotropy that are in force.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Filtering {
    filter: TextureFilter,
    anisotropy: u16,
}

impl Filtering {
    /// Whether the shader must undo the smoothing that anisotropy brings.
    pub fn is_crisp_in_shader(self) -> bool {
        self.anisotropy > 1 && !self.filter.smooth
    }

    /// The samplers of `shaders/common.wgsl`.
    fn samplers(self, gpu: &RenderDevice) -> [wgpu::Sampler; 4] {
        let chosen = if self.filter.smooth { FilterMode::Linear } else { FilterMode::Nearest };
        let mipmap_filter = if self.filter.mips == MipFilter::Linear {
            MipmapFilterMode::Linear
        } else {
            MipmapFilterMode::Nearest
        };
        let lod_max_clamp = if self.filter.mips == MipFilter::Off { 0.0 } else { 32.0 };
        // For skins, sprites and skies, of which only true-colour ones have mips.
        let plain = |address| wgpu::SamplerDescriptor {
            address_mode_u: address,
            address_mode_v: address,
            mag_filter: chosen,
            min_filter: chosen,
            mipmap_filter,
            lod_max_clamp,
            ..Default::default()
        };
        let smooth = wgpu::SamplerDescriptor {
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            mipmap_filter: MipmapFilterMode::Linear,
            anisotropy_clamp: self.anisotropy,
            ..plain(AddressMode::Repeat)
        };
        [
            gpu.device.create_sampler(&if self.anisotropy > 1 { smooth } else { plain(AddressMode::Repeat) }),
            gpu.device.create_sampler(&plain(AddressMode::Repeat)),
            gpu.device.create_sampler(&plain(AddressMode::ClampToEdge)),
            gpu.sampler(FilterMode::Linear, AddressMode::ClampToEdge),
        ]
    }
}

/// The group, and the one buffer that all of a frame's changing data goes through.
///
/// The globals are pushed first, then the other uniforms, each only as long as it need be; what their bindings
/// cover beyond that is never read.
pub struct Bindings {
    pub layout: wgpu::BindGroupLayout,
    pub upload: Upload,
    /// Whether the CPU draws, where every step of a shader counts.
    pub in_software: bool,
    skybox: Option<Arc<Skybox>>,
    cube: wgpu::TextureView,
    group: Option<(Filtering, wgpu::BindGroup)>,
}

impl Bindings {
    /// The sizes of the uniforms whose offsets move: lights, their masks and texture animation.
    const MOVING_SIZES: [usize; 3] =
        [dynamic_lights::LIST_BYTES, dynamic_lights::MASK_BYTES, world::ANIMATION_BYTES];
    /// Well past the end of the last uniform, wherever it lies.
    const CAPACITY: u64 = 1 << 18;

    pub fn new(gpu: &RenderDevice) -> Self {
        let (vertex, fragment) = (ShaderStages::VERTEX, ShaderStages::FRAGMENT);
        let sampler = (fragment, Slot::Sampler);
        let slots = [
            (vertex | fragment, Slot::Uniform),
            (vertex, Slot::Storage),
            (vertex | fragment, Slot::MovingUniform),
            (fragment, Slot::MovingUniform),
            (vertex, Slot::MovingUniform),
            sampler,
            sampler,
            sampler,
            // Models read the lightmaps for each vertex.
            (vertex | fragment, Slot::Sampler),
            (fragment, Slot::Texture(wgpu::TextureViewDimension::Cube)),
        ];
        let usage = BufferUsages::UNIFORM | BufferUsages::STORAGE | BufferUsages::VERTEX;
        let in_software = gpu.is_software();
        Self {
            layout: gpu.bind_group_layout("globals", &slots),
            upload: Upload::new(gpu, "frame", usage, Self::CAPACITY),
            in_software,
            skybox: None,
            cube: sky::cube(gpu, None),
            group: None,
        }
    }

    pub fn filtering(&self, settings: &Settings) -> Filtering {
        let anisotropy = match settings.anisotropy {
            _ if settings.filter.mips == MipFilter::Off => 1,
            0 if self.in_software => 1,
            0 => 8,
            chosen => chosen.min(16),
        };
        Filtering { filter: settings.filter, anisotropy }
    }

    /// Writes what was pushed to [`Self::upload`], and returns the group for `frame`. `offsets` are those of the
    /// uniforms that move.
    pub fn flush(&mut self, gpu: &RenderDevice, frame: &Frame, offsets: [u32; 3]) -> GlobalGroup {
        let mut stale = self.upload.flush(gpu);
        let skybox = &frame.scene.skybox;
        // A frame with no view names no sky, as while a level loads.
        if frame.scene.view.is_some()
            && skybox.as_ref().map(Arc::as_ptr) != self.skybox.as_ref().map(Arc::as_ptr)
        {
            self.cube = sky::cube(gpu, skybox.as_deref());
            self.skybox.clone_from(skybox);
            stale = true;
        }
        let filtering = self.filtering(&frame.settings);
        let kept = self.group.take().filter(|(old, _)| !stale && *old == filtering);
        let current = kept.unwrap_or_else(|| (filtering, self.make_group(gpu, filtering)));
        GlobalGroup { group: self.group.insert(current).1.clone(), offsets }
    }

    fn make_group(&self, gpu: &RenderDevice, filtering: Filtering) -> wgpu::BindGroup {
        let samplers = filtering.samplers(gpu);
        let resources =
            [self.upload.binding(0..size_of::<Globals>() as u64), self.upload.buffer().as_entire_binding()]
                .into_iter()
                .chain(Self::MOVING_SIZES.map(|size| self.upload.binding(0..size as u64)))
                .chain(samplers.iter().map(BindingResource::Sampler))
                .chain([BindingResource::TextureView(&self.cube)]);
        gpu.bind_group(&self.layout, resources)
    }
}

/// The group as one frame binds it.
pub struct GlobalGroup {
    group: wgpu::BindGroup,
    offsets: [u32; 3],
}

impl GlobalGroup {
    pub fn bind(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_bind_group(0, &self.group, &self.offsets);
    }
}

/// Pushes a uniform and returns its offset.
pub fn push_uniform<T: Pod>(upload: &mut Upload, data: &[T]) -> u32 {
    upload.push_aligned(data, Upload::BINDING_ALIGNMENT).start as u32
}

/// Pushes a list and returns its index in the shaders' `frame_data`.
pub fn push_list<T: Pod>(upload: &mut Upload, data: &[T]) -> u32 {
    (upload.push_aligned(data, 16).start / 16) as u32
}
