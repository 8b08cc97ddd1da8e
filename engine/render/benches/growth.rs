//! Prints how the time and memory of drawing grow with ten times the models, skinned models, moving brushes and faces.
//!
//! Each case runs in a process of its own, so that its peak memory is its own. That is read on Linux only.

#[path = "../tests/pictures/city.rs"]
mod city;
#[expect(dead_code, reason = "the studio serves the tests too")]
#[path = "../tests/pictures/studio.rs"]
mod studio;

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;
use std::{env, fs};

use glam::{Vec2, Vec3};
use studio::{Studio, brush_at, bsp, map, model_at};
use temblor_assets::Model;
use temblor_formats::{Bsp, MeshModel};
use temblor_scene::{Level, ModelEntity};
use temblor_testkit::{Brush, JointPlace, Mdl, Skeletal};

const FRAMES: usize = 60;
/// Towers along a side, for about a hundred thousand faces and ten times as many.
const CITIES: [i32; 2] = [17, 56];

fn main() {
    let words: Vec<String> = env::args().skip(1).collect();
    if let [kind, size] = &words[..] {
        return println!("{}", measure(kind, size).map(|figure| figure.to_string()).join(" "));
    }
    let cities = CITIES.map(|side| {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("city{side}.bsp"));
        fs::write(&path, city::city(side, 48).build().bsp).unwrap();
        path.to_str().unwrap().to_owned()
    });
    println!("{:10}{:>12}{:>12}{:>12}{:>12}{:>12}", "", "count", "load ms", "frame ms", "CPU ms", "peak MiB");
    for (kind, sizes) in [
        ("models", ["400", "4000"]),
        ("skinned", ["400", "4000"]),
        ("brushes", ["200", "2000"]),
        ("faces", [&cities[0], &cities[1]]),
    ] {
        let [few, many] = sizes.map(|size| {
            let output = Command::new(env::current_exe().unwrap()).args([kind, size]).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            let figures = String::from_utf8(output.stdout).unwrap();
            let figures: Vec<f64> =
                figures.split_whitespace().map(|figure| figure.parse().unwrap()).collect();
            println!(
                "{kind:10}{}",
                figures.iter().map(|figure| format!("{figure:12.2}")).collect::<String>()
            );
            figures
        });
        println!(
            "{:10}{}",
            "",
            few.iter().zip(many).map(|(few, many)| format!("{:11.1}x", many / few)).collect::<String>()
        );
    }
}

/// The count, the time to the first picture, the median frame and its share on the CPU, and the peak memory.
fn measure(kind: &str, size: &str) -> [f64; 5] {
    let mut studio = Studio::new(&map().room(Brush::new([-64, -2048, -64], [4096, 2048, 1024], "wall")));
    (studio.frame.size, studio.view().fov, studio.view().origin.z) =
        ([640, 480], Vec2::new(90.0, 74.0), 40.0);
    let started = Instant::now();
    let count = if kind == "faces" { enter_city(&mut studio, size) } else { size.parse().unwrap() };
    let model = studio.add_mdl(&Mdl::cube(8));
    let snake = studio.add(Model::Alias(Arc::new(snake().into())));
    let item =
        studio.add(Model::Brush { bsp: bsp(&map().brush(Brush::new([-8; 3], [8; 3], "red"))), index: 0 });
    studio.shoot();
    let load = started.elapsed();

    studio.frame.wants_capture = false;
    let mut times: Vec<_> = (0..FRAMES)
        .map(|frame| {
            // The same wedge of the view is filled, more or less densely.
            let places = (0..count).map(|index| {
                let depth = 400.0 + 3000.0 * index as f32 / count as f32;
                [
                    depth,
                    depth * ((index as f32 * 0.618).fract() - 0.5),
                    frame as f32 + (index % 7) as f32 * 20.0,
                ]
            });
            match kind {
                "models" => studio.frame.scene.models = places.map(|place| model_at(model, place)).collect(),
                "skinned" => {
                    let blend = frame as f32 / FRAMES as f32;
                    let posed = |place| ModelEntity { poses: [0, 1], blend, ..model_at(snake, place) };
                    studio.frame.scene.models = places.map(posed).collect();
                }
                "brushes" => studio.frame.scene.brushes = places.map(|place| brush_at(item, place)).collect(),
                _ => studio.view().origin += Vec3::Y * 8.0,
            }
            let started = Instant::now();
            studio.renderer.draw(&mut studio.frame).unwrap();
            studio.gpu.wait().unwrap();
            [started.elapsed(), studio.frame.report.cpu_time]
        })
        .collect();
    let [frame, cpu] =
        [0, 1].map(|column| times.select_nth_unstable_by_key(FRAMES / 2, |row| row[column]).1[column]);
    let [load, frame, cpu] = [load, frame, cpu].map(|time| time.as_secs_f64() * 1000.0);
    [count as f64, load, frame, cpu, peak_memory().unwrap_or(f64::NAN)]
}

/// A chain of 65 joints with a cube on each: 780 triangles whose vertices follow two joints.
fn snake() -> MeshModel {
    let curl = |degrees: f32| vec![JointPlace::at([0.0, 0.0, 0.8]).turned([1.0, 0.0, 0.0], degrees); 65];
    let link = |model: Skeletal, joint: usize| {
        let weights = [(joint, 0.6), (joint.saturating_sub(1), 0.4)];
        model.joint(joint.checked_sub(1), curl(0.0)[0]).cube(
            "",
            [0.0, 0.0, joint as f32 * 0.8],
            2.0,
            &weights,
        )
    };
    let model = (0..65).fold(Skeletal::new(), link).clip(10.0, true, &[curl(-1.0), curl(1.0)]);
    MeshModel::parse(&model.iqm(2)).unwrap()
}

/// Looks across the city in the file `path` from a corner, and gives its number of faces.
fn enter_city(studio: &mut Studio, path: &str) -> usize {
    let world = Arc::new(Bsp::parse(&fs::read(path).unwrap()).unwrap());
    let (level, faces) = (studio.frame.scene.level.as_mut().unwrap(), world.faces.len());
    *level = Arc::new(Level { world, models: Vec::new(), ..Level::clone(level) });
    studio.view().angles.y = 55.0;
    faces
}

fn peak_memory() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    Some(status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}
