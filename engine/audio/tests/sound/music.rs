//! Music. The files in `tones` are 0.2 s at half scale, 440 Hz on the left and 880 Hz on the right:
//! `sox -n -r 22050 -b 16 -c 2 tone.wav synth 0.2 sine 440 sine 880 vol 0.5`, then sox or lame to compress.

use crate::*;

const TONES: [(&str, &[u8]); 3] = [
    ("ogg", include_bytes!("tones/tone.ogg")),
    ("mp3", include_bytes!("tones/tone.mp3")),
    ("flac", include_bytes!("tones/tone.flac")),
];

fn playing(ending: &str, file: &[u8]) -> Rig {
    let mut rig = Rig::new();
    rig.game.add(&format!("music/track02.{ending}"), file);
    rig.send([SoundEvent::Music { track: 2 }]);
    rig
}

fn hum() -> Vec<u8> {
    Wav::tone(22050, 441.0, 500).build()
}

#[test]
fn each_format_plays_in_stereo_and_loops_without_a_gap() {
    for (ending, file) in TONES {
        // A gap or an overlap at the seams would put the passes out of phase, and they would cancel.
        let heard = playing(ending, file).hear(3.0);
        let ([low, low_leak], [high_leak, high]) = (heard.level(440.0), heard.level(880.0));
        assert!([low, high].iter().all(|level| (level / FULL - 1.0).abs() < 0.08), "{ending}: {low}, {high}");
        assert!(low_leak.max(high_leak) < 0.02 * FULL, "{ending}: {low_leak}, {high_leak}");
    }
}

#[test]
fn a_mono_wav_plays_on_both_sides_with_no_seam() {
    let heard = playing("WAV", &hum()).hear(1.0);
    heard.assert_level(441.0, [FULL; 2]);
    assert!(heard.worst_error(441.0, FULL) < 0.0002);
}

#[test]
fn music_has_its_own_volume_and_ignores_water_and_the_end_of_a_level() {
    let mut rig = playing("wav", &Wav::tone(22050, 2205.0, 500).build());
    rig.run("volume 0; bgmvolume 0.5; stopsound");
    rig.listener.underwater = true;
    rig.send([SoundEvent::StopAll]);
    rig.hear(0.5);
    rig.settled().assert_level(2205.0, [0.5 * FULL; 2]);
    rig.send([SoundEvent::Music { track: 0 }]);
    assert!(rig.settled().is_silent());
}

#[test]
fn a_pause_keeps_the_musics_place() {
    let rising = Wav::new(RATE, (0..RATE).map(|n| n as f32 / RATE as f32).collect()).build();
    let by_command = |rig: &mut Rig, paused| rig.run(if paused { "music_pause" } else { "music_resume" });
    let by_game = |rig: &mut Rig, paused| rig.send([SoundEvent::Pause(paused)]);
    for pause in [by_command, by_game] {
        let mut rig = playing("wav", &rising);
        rig.hear(0.2);
        pause(&mut rig, true);
        rig.hear(0.4);
        assert!(rig.settled().is_silent());
        pause(&mut rig, false);
        let seconds_in = 2.0 * rig.hear(0.1).side(0).last().unwrap();
        assert!((seconds_in - 0.3).abs() < 0.015, "{seconds_in}");
    }
}

#[test]
fn the_music_command_takes_a_name_with_or_without_its_ending() {
    let mut rig = Rig::new();
    rig.game.add("music/theme.wav", hum());
    for command in ["music theme", "music theme.wav"] {
        rig.run(command);
        rig.settled().assert_level(441.0, [FULL; 2]);
        rig.run("music_stop");
        assert!(rig.settled().is_silent());
    }
}

#[test]
fn after_a_change_of_mod_its_own_music_and_sounds_play() {
    let mut rig = playing("ogg", TONES[0].1);
    for (game, hertz) in [("first", 2205.0), ("second", 4410.0)] {
        rig.game.add_to(game, "music/track02.wav", Wav::tone(22050, hertz, 500).build());
        rig.game.add_to(game, "sound/hum.wav", Wav::tone(22050, hertz / 3.0, 300).loop_from(0).build());
        rig.audio.set_game(assets(&rig.game, &[game]));
        assert!(rig.settled().is_silent());
        rig.send([SoundEvent::Music { track: 2 }, own("hum.wav")]);
        let heard = rig.settled();
        heard.assert_level(hertz, [FULL; 2]);
        heard.assert_level(hertz / 3.0, [FULL; 2]);
        heard.assert_level(440.0, [0.0; 2]);
    }
}

#[test]
fn a_missing_track_ends_the_last_and_is_reported_once() {
    let mut rig = playing("wav", &hum());
    rig.hear(0.1);
    rig.send([SoundEvent::Music { track: 3 }, SoundEvent::Music { track: 3 }]);
    assert!(rig.settled().is_silent());
    assert_eq!(rig.printed("music/track03"), 1);
}

#[test]
fn a_file_with_no_music_in_it_is_reported() {
    for file in [Vec::new(), b"not music".to_vec(), Wav::new(RATE, Vec::new()).build()] {
        let mut rig = playing("ogg", &file);
        assert!(rig.settled().is_silent());
        assert_eq!(rig.printed("Cannot play music/track02.ogg: "), 1);
    }
}

#[test]
fn damaged_music_spoils_nothing_that_follows() {
    let mut rig = Rig::new();
    let mut random = fastrand::Rng::with_seed(1);
    for (_, whole) in TONES.into_iter().chain([("wav", &hum()[..])]) {
        for _ in 0..60 {
            let mut file = whole[..random.usize(whole.len() / 2..=whole.len())].to_vec();
            let reach = if random.bool() { 64 } else { file.len() };
            file[random.usize(..reach)] = random.u8(..);
            rig.game.add("music/damaged", file);
            rig.run("music damaged");
            rig.hear(0.25);
        }
    }
    rig.run("music_stop; play hum");
    rig.hear(0.5);
    rig.settled().assert_level(441.0, [FULL; 2]);
}
