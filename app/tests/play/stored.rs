//! What earlier releases stored, from `tests/stored`, as it was written and as people save it again.
//!
//! Those files never change: a new version of a format adds a sample. They have a small game of their own, so that they
//! depend on neither the test kit nor Landfall.

use std::fs;
use std::path::Path;

use glam::{Vec3, vec3};
use temblor_assets::{Assets, Model};
use temblor_client::stat;
use temblor_console::Key;
use temblor_effects::Library;
use temblor_particles::{Blend, Contact, Span};
use temblor_render::{RenderDevice, Renderer};
use tempfile::TempDir;

use crate::retyped::{RETYPINGS, Retyping};
use crate::rig::Rig;
use crate::rig::network::{Lan, Party};

/// Where the game was when they were written.
const OLD_BASE: &str = "/games/sample";
/// Where and when the player saved, and ended the demo.
const PLACE: Vec3 = vec3(206.0, 0.0, 24.0);
const TIME: f64 = 2.7;

/// Copies the samples' folder `part` to `target`, with the game now in `base`.
fn install(part: &str, target: &Path, base: &Path, retype: Retyping) {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(part);
    for file in walkdir::WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
        let copy = target.join(file.strip_prefix(&source).unwrap());
        let text = || fs::read_to_string(&file).unwrap();
        match file.extension().and_then(|extension| extension.to_str()) {
            _ if file.is_dir() => fs::create_dir_all(copy),
            Some("cfg" | "sav" | "toml" | "wgsl" | "animations") => fs::write(copy, retype(&text())),
            Some("txt") => fs::write(copy, text().replace(OLD_BASE, base.to_str().unwrap())),
            _ => fs::copy(&file, copy).map(drop),
        }
        .unwrap();
    }
}

fn game(retype: Retyping) -> TempDir {
    let base = tempfile::tempdir().unwrap();
    install("game", base.path(), base.path(), retype);
    base
}

/// A start with no words on the command line, and the samples as the user folder.
fn start(retype: Retyping) -> (TempDir, Rig) {
    let (base, mut rig) = (game(retype), Rig::on(Default::default(), &[]));
    install("user", rig.home(), base.path(), retype);
    rig.relaunch_with(&[]);
    (base, rig)
}

#[test]
fn settings_and_a_saved_game() {
    for (name, retype) in RETYPINGS {
        println!("{name}");
        let (_base, mut rig) = start(retype);
        let text = |name| rig.console.variables.find_text(name).unwrap().to_string();
        assert_eq!(
            ["fov", "_cl_name", "sample_green", "r_preset"].map(text),
            ["110", "Zoë", "0.6", "enhanced"]
        );
        let bound =
            |letter| rig.console.bindings.get(Key::from_char(letter).unwrap()).map(ToString::to_string);
        assert_eq!(['e', 'd'].map(bound), [Some("+jump; echo up".into()), None]);

        rig.run("game id1; load quick");
        rig.take_failure().unwrap();
        let (server, status) = (rig.server().unwrap(), rig.client.status());
        assert_eq!([stat::HEALTH, stat::SHELLS, 40].map(|number| status.stat(number)), [73, 34, 12]);
        assert_eq!((rig.place().round(), rig.number("skill")), (PLACE, 2.0));
        assert!((server.time() - TIME).abs() < 0.2 && server.find("item_shells").is_empty());
        assert_eq!(server.field(server.find("keeper")[0], "message").unwrap(), "Say \"when\"\nand go");
        assert_eq!(["motto", "serverflags"].map(|name| server.global(name).unwrap()), ["ever on", "5"]);
        assert!(rig.client.environment_commands().contains(&"fog 0.25 1 0 0".into()));
        assert!(String::from_utf8(server.save(&[]).unwrap()).unwrap().contains("sv.lightstyle 2 \"a b\""));
    }
}

#[test]
fn a_coop_game() {
    for (name, retype) in RETYPINGS {
        let base = game(retype);
        let mut party = Party::new(Lan::in_memory(), base.path(), "", "+name Ann");
        install("user", party.machines[0].home.path(), base.path(), retype);
        let said = party.run(0, "load ours");
        assert!(party.machines[0].is_playing(), "{name}: {said}");
        party.join("+name Bob");
        let player =
            |machine| (party[machine].client.status().stat(stat::HEALTH), party.place(machine).round());
        assert_eq!(
            [0, 1].map(player),
            [(60, vec3(-100.0, 0.0, 24.0)), (61, vec3(-100.0, 80.0, 24.0))],
            "{name}"
        );
        assert_eq!(
            ["coop", "teamplay"].map(|name| party[0].console.variables.find_number(name)),
            [Some(1.0); 2]
        );
        assert_eq!(party[0].server().unwrap().max_clients(), 4);
    }
}

#[test]
fn the_last_choice_a_download_the_history_an_opened_file_and_a_demo() {
    let (_base, mut rig) = start(RETYPINGS[0].1);
    assert_eq!(rig.assets().files.folders().games, ["id1", "tweak.zip"]);
    assert_eq!(rig.number("sv_gravity"), 100.0);
    assert_eq!(rig.ui.history(), b"games 2\necho hello\n");

    rig.drop_on(&rig.home().join("id1-3794/mods/cell.pk3@18de/visit.sav"));
    assert_eq!((rig.map().as_str(), rig.client.status().stat(stat::HEALTH)), ("cell", 41));

    rig.run("game id1; playdemo run");
    assert_eq!((rig.map().as_str(), rig.client.status().stat(stat::SHELLS)), ("start", 25));
    rig.play_until(2.0, |rig| rig.console.log.text().contains("fired, 34 shells left"));
    rig.play(0.6);
    assert!(rig.frame().scene.view.unwrap().origin.truncate().distance(PLACE.truncate()) < 4.0);
    rig.play(0.2);
    assert!(!rig.client.status().demo && !rig.has_failed());
}

#[test]
fn an_effect_and_a_list_of_animations() {
    for (name, retype) in RETYPINGS {
        let base = game(retype);
        let assets = Assets::open_base(base.path(), &[]).unwrap();
        let Model::Alias(walker) = assets.model("progs/walker.iqm").unwrap() else { panic!("{name}") };
        assert_eq!([0, 1, 2].map(|frame| walker.frames.get(frame).pose_count), [2, 4, 3], "{name}");

        let (mut library, mut faults) = (Library::new(assets.files.clone(), "start"), Vec::new());
        library.refresh(&mut faults);
        assert!(faults.is_empty(), "{name}: {faults:?}");
        let effect = &library.find("sample").unwrap().effect;
        let ([sparks], [beam], [light], [decal]) =
            (&effect.emitters[..], &effect.beams[..], &effect.lights[..], &effect.decals[..])
        else {
            panic!("{name}: {effect:?}")
        };
        assert_eq!(
            [sparks.delay, sparks.count, sparks.each, sparks.rate, sparks.duration],
            [0.25, 50.0, 2.0, 10.0, 0.5]
        );
        assert_eq!([sparks.cone, sparks.gravity, sparks.bounce, sparks.stretch], [60.0, 500.0, 0.25, 0.125]);
        assert_eq!([sparks.offset, sparks.scatter], [vec3(1.0, 2.0, 3.0), Vec3::splat(4.0)]);
        assert_eq!((sparks.life, sparks.hit), (Span { min: 0.5, max: 1.5 }, Contact::Bounce));
        assert_eq!(sparks.look.color.keys(), [(0.0, Vec3::X), (1.0, Vec3::Z)]);
        assert_eq!((sparks.look.scale.at(0.25), sparks.look.blend), (1.0, Blend::Add));
        assert_eq!((beam.strands, beam.segments, light.radius, light.shadows), (3, 8, 220.0, true));
        assert_eq!((decal.from.as_str(), decal.reach, decal.blend), ("sparks", 48.0, Blend::Darken));
    }
}

#[test]
fn a_chain_of_post_effects() {
    let mut renderer = Renderer::offscreen(&RenderDevice::open(&temblor_render::device_options()).unwrap());
    for (name, retype) in [RETYPINGS[0], RETYPINGS[RETYPINGS.len() - 1]] {
        let (_base, mut rig) = start(retype);
        rig.size = [32, 32];
        let said = rig.run("r_postfx sample");
        let mut frame = rig.frame();
        frame.wants_capture = true;
        renderer.draw(&mut frame).unwrap();
        let pixel = &frame.report.capture.unwrap().rgba[(16 * 32 + 16) * 4..][..3];
        let is_right = pixel.iter().zip([102, 153, 102]).all(|(own, right)| own.abs_diff(right) <= 2);
        assert!(is_right, "{name}: {pixel:?} {said}");
    }
}
