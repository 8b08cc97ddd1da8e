//! The whole program, on LibreQuake's art and the yardstick's demos.

#[cfg(target_os = "linux")]
mod quakespasm;
pub mod rig;

use rig::{Rig, TICK};
use temblor_client::Signon;
use temblor_render::{RenderDevice, Renderer, device_options};
use temblor_scene::{Frame, OcclusionCulling};
use temblor_testkit::shared_data;

/// LibreQuake with the yardstick's folder as a mod.
fn yardstick() -> Rig {
    let words = format!("-basedir {} -game game", shared_data().join("yardstick").display());
    let mut rig = Rig::new(&shared_data().join("librequake"), &words);
    rig.size = [320, 240];
    rig
}

#[test]
fn four_hundred_knights_take_at_most_ten_draws() {
    let frames = yardstick().time_demo("knights");
    let crowded: Vec<_> = frames.iter().filter(|(_, models)| *models >= 400).collect();
    assert!(crowded.len() > 140, "{} frames have the knights", crowded.len());
    for (report, _) in crowded {
        assert!((1..=10).contains(&report.model_draws), "{report:?}");
    }
}

#[test]
fn moving_lights_and_styles_upload_no_texture_after_load() {
    let mut rig = yardstick();
    rig.run("viewsize 120; con_notifytime 0");
    let uploads: Vec<u32> =
        rig.time_demo("lights").iter().map(|(report, _)| report.texture_uploads).collect();
    assert!(uploads.len() > 290 && uploads[0] > 0);
    assert_eq!(uploads[1..].iter().sum::<u32>(), 0);
}

#[test]
fn every_demo_plays_to_its_end() {
    let mut rig = yardstick();
    for (demo, least_seconds) in [("demo1", 30.0), ("demo2", 30.0), ("demo3", 10.0), ("fight", 5.0)] {
        rig.run(&format!("playdemo {demo}"));
        let mut seconds = 0.0;
        while rig.client.status().signon != Signon::Disconnected {
            assert!(rig.frame().scene.view.is_some() && seconds < 600.0);
            rig.advance(4.0 * TICK);
            seconds += 4.0 * TICK;
        }
        rig.take_failure().unwrap();
        assert!(seconds > least_seconds, "{demo} lasted {seconds} seconds");
    }
}

#[test]
fn librequake_starts_quietly_and_says_that_it_has_no_game_code() {
    let mut rig = Rig::new(&shared_data().join("librequake"), "");
    let log = rig.console.log.text();
    assert!(rig.client.status().demo && log.contains("LibreQuake") && !log.contains("Unknown"), "{log}");
    assert!(rig.run("map start").contains("progs.dat: not found"));
}

#[test]
fn a_fight_builds_no_pipeline_after_its_first_frame() {
    let built: Vec<u32> =
        yardstick().time_demo("fight").iter().map(|(report, _)| report.pipelines_built).collect();
    assert!(built.len() > 390 && built[0] > 0);
    assert_eq!(built[1..].iter().sum::<u32>(), 0);
}

#[test]
fn demos_look_the_same_with_and_without_occlusion_culling() {
    let gpu = RenderDevice::open(&device_options()).unwrap();
    let mut rig = yardstick();
    for (demo, stride, frames) in [("fight", 4, 90), ("knights", 8, 12), ("demo1", 24, 60)] {
        let mut renderers =
            [OcclusionCulling::Off, OcclusionCulling::Always].map(|mode| (mode, Renderer::offscreen(&gpu)));
        let (mut differing, mut hidden) = (0, 0);
        rig.run(&format!("playdemo {demo}"));
        for _ in 0..frames {
            rig.advance(f64::from(stride) * TICK / 2.0);
            let mut frame = Frame { wants_capture: true, ..rig.frame() };
            assert!(frame.scene.view.is_some());
            let [off, on] = renderers.each_mut().map(|(mode, renderer)| {
                frame.settings.occlusion = *mode;
                renderer.draw(&mut frame).unwrap();
                frame.report.capture.take().unwrap().rgba
            });
            differing += off.chunks(4).zip(on.chunks(4)).filter(|(off, on)| off != on).count();
            hidden += frame.report.hidden_triangles.unwrap();
        }
        assert!(
            differing == 0 && (hidden > 0 || demo == "knights"),
            "{demo}: {differing} pixels differ, {hidden} hidden"
        );
    }
}

#[test]
fn the_game_allocates_nothing_for_a_steady_frame() {
    let mut rig = yardstick();
    rig.run("con_notifytime 0");
    for demo in ["knights", "lights"] {
        rig.run(&format!("timedemo {demo}"));
        let mut frame = Frame::default();
        let mut allocations = |_| {
            let counted = allocation_counter::measure(|| {
                rig.advance(TICK);
                rig.draw(&mut frame);
            });
            counted.count_total
        };
        let counts: Vec<u64> = (0..140).map(&mut allocations).collect();
        // Lists still grow now and then.
        assert!(counts[40..].iter().filter(|&&count| count > 0).count() < 10, "{demo}: {counts:?}");
    }
}

#[test]
fn check_accepts_every_sample_and_all_of_librequake() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_temblor"));
    let output = command
        .current_dir(shared_data())
        .args(["check", "--json", "samples", "librequake"])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let reports: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let checked: Vec<_> =
        reports[0]["members"].as_array().unwrap().iter().map(|member| &member["path"]).collect();
    let manifest = std::fs::read_to_string(shared_data().join("samples/MANIFEST.tsv")).unwrap();
    let names = manifest.lines().skip(1).filter_map(|line| line.split('\t').next());
    let names: Vec<_> =
        names.filter(|name| !name.starts_with("particles/") && !name.contains("_licence")).collect();
    assert!(names.len() > 100);
    for name in names {
        let is_it = |path: &&serde_json::Value| std::path::Path::new(path.as_str().unwrap()).ends_with(name);
        assert!(checked.iter().any(is_it), "{name} was passed over");
    }
}
