//! Variables and commands.

use crate::*;

#[test]
fn volume_scales_sounds() {
    let mut rig = Rig::new();
    rig.send([own("hum.wav")]);
    rig.run("reset volume");
    rig.settled().assert_level(441.0, [0.7 * FULL; 2]);
    rig.run("volume 0");
    assert!(rig.settled().is_silent());
}

#[test]
fn play_playvol_and_stopsound() {
    let mut rig = Rig::new();
    rig.run("play hum blip.wav; playvol whine 0.5");
    rig.listener.origin = Vec3::X * 5000.0;
    let heard = rig.settled();
    heard.assert_level(441.0, [FULL; 2]);
    heard.assert_level(1000.0, [FULL; 2]);
    heard.assert_level(2205.0, [0.5 * FULL; 2]);
    rig.run("stopsound");
    assert!(rig.settled().is_silent());
}

#[test]
fn a_command_with_too_few_words_shows_its_usage() {
    let mut rig = Rig::new();
    rig.run("play; playvol hum; music");
    assert_eq!(rig.console.log.text(), "Usage: play NAME\nUsage: playvol NAME VOLUME\nUsage: music NAME\n");
}

#[test]
fn a_name_cannot_leave_the_game() {
    let mut rig = Rig::new();
    rig.game.add_to("other", "secret.wav", Wav::tone(RATE, 441.0, 9000).build());
    rig.run("play ../../other/secret; music ../../other/secret");
    assert!(rig.settled().is_silent());
    assert_eq!(rig.printed("Cannot play"), 2);
}

#[test]
fn silence_takes_everything_and_says_nothing() {
    let mut rig = Rig::new();
    rig.audio = Audio::silent();
    rig.send([own("hum.wav"), own("missing.wav"), SoundEvent::Music { track: 2 }]);
    rig.run("play hum");
    assert!(rig.settled().is_silent());
    assert_eq!(rig.console.log.text(), "");
}
