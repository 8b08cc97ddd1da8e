//! The real device path, on sound cards made of ALSA's plugins. ALSA is set up through the environment, so
//! each test runs itself again in a process of its own.

use std::io::{Read, stdin};
use std::process::{Child, Command, Stdio};
use std::{env, thread};

use crate::*;

const IN_CHILD: &str = "TEMBLOR_TEST_SOUND_CARD";

/// The running test in a new process; or `None` in that process.
fn rerun_with(game: &TestGame, alsa_config: &str) -> Option<Child> {
    if env::var_os(IN_CHILD).is_some() {
        return None;
    }
    game.add("asound.conf", alsa_config);
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap()]);
    command.env(IN_CHILD, "1").env("ALSA_CONFIG_PATH", game.base().join("id1/asound.conf"));
    Some(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
}

#[test]
fn with_no_sound_card_it_says_so_once_and_alsa_says_nothing() {
    let mut rig = Rig::new();
    if let Some(child) = rerun_with(&rig.game, "") {
        let output = child.wait_with_output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains("1 passed"), "{report}");
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        return;
    }
    rig.audio = Audio::open(assets(&rig.game, &[]), &mut rig.console);
    rig.send([own("hum.wav"), own("missing.wav"), SoundEvent::Music { track: 2 }]);
    assert_eq!((rig.printed("No sound"), rig.printed("\n")), (1, 1));
}

#[test]
fn a_sound_card_gets_sounds_and_music_as_sixteen_bit_stereo() {
    const CARD_ON_STDERR: &str = "pcm.!default { type file slave.pcm { type null } format raw file 2 }";
    const CARD_RATE: u32 = 48000;
    let mut rig = Rig::new();
    let Some(mut child) = rerun_with(&rig.game, CARD_ON_STDERR) else {
        rig.game.add("music/track02.wav", Wav::tone(22050, 2205.0, 500).build());
        rig.audio = Audio::open(assets(&rig.game, &[]), &mut rig.console);
        rig.send([start("hum.wav", 5, 1, Vec3::Y * 500.0), SoundEvent::Music { track: 2 }]);
        assert_eq!(rig.console.log.text(), format!("Sound: {CARD_RATE} Hz, 2 channels, i16\n"));
        stdin().read_to_end(&mut Vec::new()).unwrap();
        return;
    };

    let mut card = child.stderr.take().unwrap();
    let mut listen = || {
        let mut bytes = [0; 4 * 4800];
        card.read_exact(&mut bytes).expect("the child plays until it is told to stop");
        let frame = |&[a, b, c, d]: &[u8; 4]| [i16::from_ne_bytes([a, b]), i16::from_ne_bytes([c, d])];
        thread::sleep(std::time::Duration::from_millis(20));
        Heard { frames: bytes.as_chunks().0.iter().map(frame).collect(), rate: CARD_RATE }
    };
    let steady = |heard: &Heard| heard.level(441.0)[0].min(heard.level(2205.0)[1]) > 0.999 * FULL;
    let heard = (0..1000).map(|_| listen()).find(steady).expect("both tones reach the card");
    heard.assert_level(441.0, [FULL, 0.0]);
    heard.assert_level(2205.0, [FULL; 2]);

    child.stderr = Some(card);
    assert!(child.wait_with_output().unwrap().status.success());
}
