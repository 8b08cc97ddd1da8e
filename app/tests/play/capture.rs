use std::path::Path;
use std::process::Command;

use glam::Vec3;
use temblor_net::{DemoReader, DemoWriter, Protocol, ServerMessage, Writer};
use temblor_testkit::TestGame;
use tempfile::tempdir;

use crate::demos::recorded;
use crate::rig::desktop::temblor;

const FPS: f64 = 25.0;

/// Its demo `clap` lasts a second. After about 0.6 of it, fog turns the picture blue and there is a beep.
fn game_with_a_clapper() -> TestGame {
    let game = TestGame::new();
    let plain = recorded(&game, "start");
    let (mut blocks, mut demo) =
        (DemoReader::new(&plain[..]).unwrap(), DemoWriter::new(Vec::new(), None).unwrap());
    let packets: Vec<Vec<u8>> = std::iter::from_fn(|| Some(blocks.next_block()?.packet.to_vec())).collect();
    for (left, mut packet) in (0..packets.len()).rev().zip(packets) {
        if left == 30 {
            let fog = ServerMessage::StuffText("fog 100 0 0 1\n".into());
            Writer::new(&mut packet, Protocol::RMQ).message(&fog).message(&ServerMessage::LocalSound(1));
        }
        demo.block(Vec3::X * 30.0, &packet).unwrap();
    }
    game.add("clap.dem", demo.finish(Vec3::ZERO).unwrap());
    game
}

fn capture(game: &TestGame, output: &Path, words: &str) -> Command {
    let mut command = temblor(game.base(), output.parent().unwrap());
    let words = format!("capture --demo clap --fps {FPS} --size 33x25 +viewsize 120 {words} -o");
    command.args(words.split_whitespace()).arg(output);
    command
}

fn succeed(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// Checks that pictures, by their middle pixels, and the left channel are as long as each other and clap together.
/// Gives the length.
fn length_in_sync(pixels: &[[u8; 3]], samples: &[i16]) -> f64 {
    let seen = pixels.iter().position(|&[_, green, blue]| blue > 200 && green < 50).unwrap() as f64 / FPS;
    let heard = samples.iter().position(|sample| sample.unsigned_abs() > 500).unwrap() as f64 / 48000.0;
    assert!(seen > 0.0 && (heard - seen).abs() < 0.008, "seen at {seen}, heard at {heard}");
    let length = pixels.len() as f64 / FPS;
    // A codec fills its last block.
    assert!((0.0..0.025).contains(&(samples.len() as f64 / 48000.0 - length)), "{length}");
    length
}

#[test]
fn a_folder_gets_numbered_pictures_and_their_sound_and_is_not_written_over() {
    let (game, home) = (game_with_a_clapper(), tempdir().unwrap());
    let folder = home.path().join("frames");
    let backwards = capture(&game, &folder, "--from 0.8 --to 0.2").output().unwrap();
    assert!(String::from_utf8(backwards.stderr).unwrap().contains("--to has to come after --from"));
    succeed(&mut capture(&game, &folder, "--from 0.2 --to 0.8"));
    let frames = (0..).map_while(|number| image::open(folder.join(format!("frame_{number:06}.png"))).ok());
    let pixels: Vec<_> = frames.map(|frame| frame.into_rgb8().get_pixel(16, 12).0).collect();
    let sound = hound::WavReader::open(folder.join("sound.wav")).unwrap();
    let samples: Vec<i16> = sound.into_samples().step_by(2).map(Result::unwrap).collect();
    assert_eq!(length_in_sync(&pixels, &samples), 0.6);

    let again = capture(&game, &folder, "").output().unwrap();
    assert!(!again.status.success() && String::from_utf8(again.stderr).unwrap().contains("is in the way"));
}

#[test]
fn a_video_lasts_as_long_as_the_demo_and_its_sound_is_in_sync() {
    let (game, home) = (game_with_a_clapper(), tempdir().unwrap());
    let video = home.path().join("-a: %d b.MP4");
    succeed(&mut capture(&game, &video, ""));
    let decoded = |words: &str| succeed(Command::new("ffmpeg").arg("-i").arg(&video).args(words.split(' ')));
    let pixels = decoded("-vf format=rgb24,crop=1:1:16:12 -f rawvideo -");
    let bytes = decoded("-af pan=mono|c0=c0 -f s16le -");
    let samples: Vec<i16> = bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
    assert!((1.0..1.15).contains(&length_in_sync(pixels.as_chunks().0, &samples)));

    let earlier = std::fs::read(&video).unwrap();
    let without = capture(&game, &video, "").env("PATH", game.base()).output().unwrap();
    assert!(String::from_utf8(without.stderr).unwrap().contains("ffmpeg is not on the PATH"));
    let names = temblor_assets::UserFolder::new(home.path()).names();
    assert!(
        std::fs::read(&video).unwrap() == earlier && !names.iter().any(|name| name.starts_with(".temblor"))
    );
}
