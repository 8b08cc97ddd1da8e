//! Shadow maps, in one atlas of a fixed size.
//!
//! A tile is drawn only when it is in view and what it shows has changed. So a lamp's shadows cost nothing until a
//! door or a monster moves near it, and then only on the sides of its cube that they are in.

use std::ops::Range;

use bytemuck::Zeroable;
use glam::{Affine3A, Mat4};
use rustc_hash::FxHashMap;
use temblor_gfx::{RenderDevice, Upload};
use temblor_scene::{Level, Report};
use wgpu::{BufferUsages, TextureUsages, TextureViewDimension};

use super::casters::{Casters, Part, Posture, casting_key};
use super::movers::{self, Mover, Shape, mark};
use super::pipelines::{FORMAT, Instance, Kind, Pipelines};
use super::scenery::Scenery;
use super::slots::Slots;
use super::tile::{LARGE, PAGE, Square, SunView, Volume};
use crate::level::LoadedLevel;
use crate::lighting::Entry;
use crate::sight::Sight;

/// The pages of the atlas: cubes of large tiles, of small ones, and the sun's two grids. Dynamic lights alone need
/// only the first few.
const DYNAMIC_PAGES: u32 = 3;
const LARGE_PAGES: u32 = 5;
pub const SUN_PAGE: u32 = 10;
const ALL_PAGES: u32 = SUN_PAGE + 2;

/// What a tile was last drawn from.
struct Drawn {
    /// Stands for its volume.
    place: u64,
    /// The world's triangles in that.
    indices: wgpu::Buffer,
    index_count: u32,
    movers: Option<u64>,
}

struct Draw {
    square: Square,
    kind: Kind,
    source: Source,
    instance: u32,
}

enum Source {
    /// The tile's own triangles.
    World,
    Brush(Range<u32>),
    Model(Part),
}

pub struct ShadowMaps {
    gpu: RenderDevice,
    pub atlas: wgpu::TextureView,
    pages: Vec<wgpu::TextureView>,
    pipelines: Pipelines,
    pub scenery: Scenery,
    /// Large, and small.
    slots: [Slots; 2],
    frame: u64,
    drawn: FxHashMap<Square, Drawn>,
    movers: Vec<Mover>,
    draws: Vec<Draw>,
    instances: Vec<Instance>,
    bytes: Range<u64>,
}

impl ShadowMaps {
    /// An atlas with room for a map's lamps and its sun, or else only for dynamic lights.
    pub fn new(gpu: &RenderDevice, skin: &wgpu::BindGroupLayout, level: &Level, for_lamps: bool) -> Self {
        let (large, small, count) = match for_lamps {
            true => (LARGE_PAGES, SUN_PAGE, ALL_PAGES),
            false => (DYNAMIC_PAGES, DYNAMIC_PAGES, DYNAMIC_PAGES),
        };
        let atlas = Self::atlas(gpu, PAGE, count);
        let page = |base_array_layer| {
            atlas.texture().create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(TextureViewDimension::D2),
                base_array_layer,
                array_layer_count: Some(1),
                ..Default::default()
            })
        };
        Self {
            gpu: gpu.clone(),
            pages: (0..count).map(page).collect(),
            atlas,
            pipelines: Pipelines::new(gpu, skin),
            scenery: Scenery::new(gpu, level),
            slots: [Slots::new(0..large, LARGE), Slots::new(large..small, LARGE / 2)],
            frame: 0,
            drawn: FxHashMap::default(),
            movers: Vec::new(),
            draws: Vec::new(),
            instances: Vec::new(),
            bytes: 0..0,
        }
    }

    pub fn atlas(gpu: &RenderDevice, side: u32, pages: u32) -> wgpu::TextureView {
        let dimension = Some(TextureViewDimension::D2Array);
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("shadow maps"),
            size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: pages },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: dimension,
        });
        texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
    }

    pub fn change_level(&mut self, level: &Level) {
        self.scenery = Scenery::new(&self.gpu, level);
        self.drawn.clear();
    }

    /// Builds the pipelines that a level's models cast with.
    pub fn warm(&mut self, loaded: &LoadedLevel) {
        let kinds =
            loaded.model_keys().filter_map(|(program, key)| Some(Kind::Model(program, casting_key(key)?)));
        self.pipelines.warm(kinds);
    }

    /// Finds what may cast a shadow beside the world.
    pub fn begin(&mut self, Sight { scene, .. }: Sight<'_>, casters: &Casters) {
        self.frame += 1;
        self.draws.clear();
        self.instances.clear();
        self.movers.clear();
        self.movers.extend(movers::find(scene, &self.scenery, casters));
    }

    /// Gives lights their cubes, the first ones the larger.
    pub fn add_lights(&mut self, sight: Sight<'_>, shown: (&LoadedLevel, &Casters), lights: &mut [Entry]) {
        // A flash shrinks in every frame, which need not make it another light.
        let reach = |light: &Entry| (light.lamp.falloff.reach / 128.0).ceil() * 128.0;
        let owner = |light: &Entry| mark(&light.lamp.origin.extend(reach(light)).to_array(), ());
        let mut casting: Vec<&mut Entry> =
            lights.iter_mut().filter(|light| light.lamp.casts_shadows).collect();
        let large = self.slots[0].len().min(casting.len());
        for (slots, lights) in self.slots.iter_mut().zip(<[_; 2]>::from(casting.split_at_mut(large))) {
            lights.iter_mut().for_each(|light| light.shadow = slots.keep(owner(light), self.frame));
            for light in lights.iter_mut().filter(|light| light.shadow.is_none()) {
                light.shadow = slots.take(owner(light), self.frame);
            }
        }

        let mut near = Vec::new();
        for light in casting {
            let (Some(cube), origin) = (light.shadow, light.lamp.origin) else { continue };
            near.clear();
            near.extend((0..self.movers.len()).filter(|&index| self.movers[index].may_shade(light)));
            for tile in cube.tiles(origin, reach(light), (light.min, light.max), &sight.camera.frustum) {
                self.show(shown, tile, &near);
            }
        }
    }

    pub fn add_sun(
        &mut self,
        Sight { camera, .. }: Sight<'_>,
        shown: (&LoadedLevel, &Casters),
        sun: SunView,
    ) {
        let mut movers: Vec<usize> = (0..self.movers.len()).collect();
        for grid in 0..2 {
            for tile in sun.tiles(grid, SUN_PAGE + grid as u32, camera.eye, &camera.frustum) {
                self.show(shown, tile, &movers);
            }
            // A tile of the coarse grid holds much of the map, and would show a model as a few texels.
            movers.retain(|&index| matches!(self.movers[index].shape, Shape::Brush(_)));
        }
    }

    /// Lists a tile's draws, unless it is up to date. `movers` are those that may be in it.
    fn show(
        &mut self,
        (level, casters): (&LoadedLevel, &Casters),
        (square, volume): (Square, Volume),
        movers: &[usize],
    ) {
        let place = mark(&volume.to_clip.to_cols_array(), volume.reach.to_bits());
        let mut old = self.drawn.remove(&square);
        let drawn = old.take_if(|drawn| drawn.place == place).unwrap_or_else(|| {
            let mut list = Vec::new();
            self.scenery.gather(&volume, &mut list);
            let size = size_of_val(&list[..]) as u64;
            let kept = old.map(|old| old.indices).filter(|buffer| buffer.size() >= size);
            let indices = kept
                .unwrap_or_else(|| self.gpu.empty_buffer("shadow tile", size * 3 / 2, BufferUsages::INDEX));
            self.gpu.write_buffer(&indices, 0, &list);
            Drawn { place, indices, index_count: list.len() as u32, movers: None }
        });
        let movers = movers
            .iter()
            .map(|&index| &self.movers[index])
            .filter(|mover| volume.touches(mover.min, mover.max));
        let marks = Some(movers.clone().fold(0, |sum: u64, mover| sum.wrapping_add(mover.mark)));
        let is_fresh = drawn.movers == marks;
        self.drawn.insert(square, Drawn { movers: marks, ..drawn });
        if is_fresh {
            return;
        }
        let mut add = |kind, source, posture, to_world: Affine3A| {
            self.draws.push(Draw { square, kind, source, instance: self.instances.len() as u32 });
            self.instances.push(Instance { posture, to_clip: volume.to_clip * Mat4::from(to_world) });
        };
        for kind in [Kind::Clear, Kind::Brush] {
            add(kind, Source::World, Posture::zeroed(), Affine3A::IDENTITY);
        }
        for Mover { shape, to_world, .. } in movers {
            match shape {
                Shape::Brush(indices) => {
                    add(Kind::Brush, Source::Brush(indices.clone()), Posture::zeroed(), *to_world)
                }
                &Shape::Model(index) => {
                    let caster = &casters.list[index];
                    for (part, program, key) in caster.parts(level) {
                        add(Kind::Model(program, key), Source::Model(part), caster.posture, *to_world);
                    }
                }
            }
        }
    }

    pub fn push(&mut self, upload: &mut Upload) {
        self.bytes = upload.push(&self.instances);
    }

    /// Records a pass for each page that has changed.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        upload: &Upload,
        (level, casters): (&LoadedLevel, &Casters),
        report: &mut Report,
    ) {
        self.draws.sort_by_key(|draw| (draw.square.page, draw.kind));
        for draws in self.draws.chunk_by(|a, b| a.square.page == b.square.page) {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: &self.pages[draws[0].square.page as usize],
                    depth_ops: Some(wgpu::Operations {
                        load: wgpu::LoadOp::Load,
                        store: wgpu::StoreOp::Store,
                    }),
                    stencil_ops: None,
                }),
                ..Default::default()
            });
            pass.set_bind_group(0, &self.pipelines.nothing, &[]);
            pass.set_vertex_buffer(0, self.scenery.vertices.slice(..));
            pass.set_vertex_buffer(1, upload.buffer().slice(self.bytes.clone()));
            let mut bound = None;
            for &Draw { square, kind, ref source, instance } in draws {
                if bound.replace(kind) != Some(kind) {
                    pass.set_pipeline(self.pipelines.get(kind));
                }
                let ([x, y], side) = (square.corner.map(|at| at as f32), square.side as f32);
                pass.set_viewport(x, y, side, side, 0.0, 1.0);
                let (buffer, indices) = match source {
                    _ if kind == Kind::Clear => {
                        report.shadow_tiles += 1;
                        pass.draw(0..6, 0..1);
                        continue;
                    }
                    &Source::Model(part) => {
                        casters.draw(&mut pass, level, part, instance..instance + 1);
                        continue;
                    }
                    Source::World => (&self.drawn[&square].indices, 0..self.drawn[&square].index_count),
                    Source::Brush(indices) => (&self.scenery.indices, indices.clone()),
                };
                pass.set_index_buffer(buffer.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(indices, 0, instance..instance + 1);
            }
        }
        report.draws += self.draws.drain(..).count() as u32;
    }
}
