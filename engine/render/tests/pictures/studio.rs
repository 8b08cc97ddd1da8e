//! A renderer, a frame to change, and the pictures that come of it.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use temblor_assets::Model;
use temblor_formats::{Bsp, Palette};
use temblor_render::{RenderDevice, Renderer, device_options};
use temblor_scene::{BrushEntity, DynamicLight, Frame, Level, ModelEntity, ModelId, View};
use temblor_testkit::{Brush, Image, MapBuilder, Mdl, Spr, TestGame, palette};

pub const SIDE: u32 = 128;
/// The depth of the wall that the camera faces. There, one pixel is two units.
pub const WALL: i32 = 128;

pub type Color = [u8; 3];
pub const BLACK: Color = [0; 3];
pub const GREY: Color = [136; 3];
pub const RED: Color = [255, 0, 0];
pub const GREEN: Color = [0, 255, 0];
pub const BLUE: Color = [0, 0, 255];

/// A cube around the camera, which looks along +x from the origin.
pub fn room(texture: &str) -> Brush {
    Brush::new([-WALL; 3], [WALL; 3], texture)
}

/// A map with flat textures named after their colours. `wall` is grey.
pub fn map() -> MapBuilder {
    let colors =
        [("red", palette::RED), ("green", palette::GREEN), ("blue", palette::BLUE), ("wall", palette::GREY)];
    colors.into_iter().fold(MapBuilder::new(), |map, (name, color)| map.texture(name, flat(color)))
}

pub fn flat(color: u8) -> Image {
    Image::flat(16, 16, color)
}

pub fn bsp(map: &MapBuilder) -> Arc<Bsp> {
    let built = map.build();
    let mut bsp = Bsp::parse(&built.bsp).unwrap();
    bsp.apply_lit(&built.lit).unwrap();
    Arc::new(bsp)
}

pub fn brush_at(model: ModelId, origin: [f32; 3]) -> BrushEntity {
    BrushEntity { model, origin: origin.into(), angles: Vec3::ZERO, scale: 1.0, alpha: 1.0, alternate: false }
}

/// Lit so brightly that, without overbright, it shows its skin as it is.
pub fn model_at(model: ModelId, origin: [f32; 3]) -> ModelEntity {
    let (origin, angles, light) = (origin.into(), Vec3::ZERO, Vec3::splat(2.0));
    ModelEntity {
        model,
        origin,
        angles,
        scale: 1.0,
        alpha: 1.0,
        poses: [0; 2],
        blend: 0.0,
        leap: None,
        skin: 0,
        light,
        ambient: Vec3::ZERO,
        least_light: 0.0,
        casts_shadow: true,
        colors: None,
    }
}

pub fn light_at(origin: [f32; 3], radius: f32) -> DynamicLight {
    DynamicLight {
        origin: origin.into(),
        radius,
        color: Vec3::ONE,
        min_light: 0.0,
        casts_shadows: true,
        corona: 1.0,
    }
}

pub struct Studio {
    pub gpu: RenderDevice,
    pub renderer: Renderer,
    pub frame: Frame,
    /// The folders that the renderer reads images from.
    pub games: Vec<TestGame>,
}

impl Studio {
    /// Shows `map`, whose models are numbered from 1 as a server would.
    pub fn new(map: &MapBuilder) -> Self {
        Self::on(RenderDevice::open(&device_options()).unwrap(), map)
    }

    pub fn on(gpu: RenderDevice, map: &MapBuilder) -> Self {
        let mut frame = Frame { size: [SIDE; 2], wants_capture: true, ..Frame::default() };
        frame.scene.view = Some(View { fov: Vec2::splat(90.0), ..View::default() });
        frame.settings.overbright_models = false;
        frame.settings.anisotropy = 1;
        let mut studio = Self { renderer: Renderer::offscreen(&gpu), gpu, frame, games: Vec::new() };
        studio.load(map);
        studio
    }

    /// An empty grey room.
    pub fn plain() -> Self {
        Self::new(&map().room(room("wall")))
    }

    pub fn load(&mut self, map: &MapBuilder) {
        let world = bsp(map);
        let inline = (0..world.models.len()).map(|index| Some(Model::Brush { bsp: world.clone(), index }));
        let models = [None].into_iter().chain(inline).collect();
        let palette = Arc::new(Palette::parse(&palette::lmp()).unwrap());
        self.frame.scene.level =
            Some(Arc::new(Level { palette, world, models, replacements: Default::default() }));
    }

    pub fn add(&mut self, model: Model) -> ModelId {
        let mut level = Level::clone(self.frame.scene.level.as_ref().unwrap());
        level.models.push(Some(model));
        self.frame.scene.level.insert(Arc::new(level)).models.len() as ModelId - 1
    }

    pub fn add_mdl(&mut self, mdl: &Mdl) -> ModelId {
        self.add(Model::Alias(Arc::new(temblor_formats::Mdl::parse(&mdl.build()).unwrap().into())))
    }

    pub fn add_sprite(&mut self, sprite: &Spr) -> ModelId {
        self.add(Model::Sprite(Arc::new(temblor_formats::Sprite::parse(&sprite.build()).unwrap())))
    }

    pub fn view(&mut self) -> &mut View {
        self.frame.scene.view.as_mut().unwrap()
    }

    #[track_caller]
    pub fn shoot(&mut self) -> Picture {
        self.renderer.draw(&mut self.frame).unwrap();
        let capture = self.frame.report.capture.take().unwrap();
        let pixels = capture.rgba.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]);
        Picture { width: capture.size[0], pixels: pixels.collect() }
    }
}

#[derive(PartialEq, Eq)]
pub struct Picture {
    width: u32,
    pub pixels: Vec<Color>,
}

impl Picture {
    pub fn at(&self, x: u32, y: u32) -> Color {
        self.pixels[(y * self.width + x) as usize]
    }

    pub fn centre(&self) -> Color {
        self.at(SIDE / 2, SIDE / 2)
    }

    pub fn count(&self, color: Color) -> usize {
        self.pixels.iter().filter(|&&pixel| is_near(pixel, color)).count()
    }

    /// The left, top, width and height of all that is `color`.
    pub fn extent(&self, color: Color) -> Option<[u32; 4]> {
        let found = (0..).zip(&self.pixels).filter(|&(_, &pixel)| is_near(pixel, color)).map(|(at, _)| at);
        let (xs, ys) = (found.clone().map(|at: u32| at % self.width), found.map(|at| at / self.width));
        let (left, top) = (xs.clone().min()?, ys.clone().min()?);
        Some([left, top, xs.max()? + 1 - left, ys.max()? + 1 - top])
    }
}

fn is_near(a: Color, b: Color) -> bool {
    a.into_iter().zip(b).all(|(a, b)| a.abs_diff(b) <= 3)
}

#[track_caller]
pub fn assert_near(found: Color, wanted: Color) {
    assert!(is_near(found, wanted), "found {found:?}, wanted {wanted:?}");
}
