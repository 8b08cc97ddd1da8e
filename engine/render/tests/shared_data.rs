//! Real maps.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use temblor_assets::Assets;
use temblor_render::{RenderDevice, Renderer, device_options};
use temblor_scene::{Frame, Level, View};

/// The middle of the largest open leaf.
fn open_place(world: &temblor_formats::Bsp) -> Vec3 {
    let open =
        |point: &Vec3| world.leafs[world.leaf_at(*point)].contents == temblor_formats::bsp::Contents::EMPTY;
    let mut leafs: Vec<_> = world.leafs.iter().skip(1).take(world.visible_leaf_count).collect();
    leafs.sort_by_key(|leaf| (leaf.maxs - leaf.mins).min_element() as u32);
    leafs.iter().rev().map(|leaf| leaf.mins.midpoint(leaf.maxs)).find(open).unwrap()
}

#[test]
fn visibility_culling_changes_no_picture_of_any_map() {
    let assets = Assets::open_base(temblor_testkit::shared_data().join("librequake"), &[]).unwrap();
    let mut renderer = Renderer::offscreen(&RenderDevice::open(&device_options()).unwrap());
    let mut frame = Frame { size: [160, 120], wants_capture: true, ..Frame::default() };
    let maps = (1..=9)
        .map(|number| format!("lq_e0m{number}"))
        .chain(["start", "lq_e1m5", "lqdm3"].map(String::from));
    for name in maps {
        let world = assets.map(&format!("maps/{name}.bsp")).unwrap();
        let origin = open_place(&world);
        frame.scene.level = Some(Arc::new(Level {
            palette: assets.palette.clone(),
            world,
            models: Vec::new(),
            replacements: Default::default(),
        }));
        for yaw in [10.0, 130.0, 250.0] {
            let angles = Vec3::new(30.0, yaw, 0.0);
            frame.scene.view = Some(View { origin, angles, fov: Vec2::new(110.0, 90.0), ..View::default() });
            let [culled, whole] = [false, true].map(|no_vis| {
                frame.settings.no_vis = no_vis;
                renderer.draw(&mut frame).unwrap();
                frame.report.capture.take().unwrap().rgba
            });
            let differing = culled.iter().zip(&whole).filter(|(a, b)| a != b).count();
            let lit = culled.chunks(4).filter(|pixel| pixel[..3] != [0; 3]).count();
            assert!(
                differing < 100 && lit > 2000,
                "{name} at {origin}, yaw {yaw}: {differing} differ, {lit} lit"
            );
        }
    }
}
