//! What a player would hear, captured from an offline [`Audio`].

mod channels;
mod controls;
#[cfg(target_os = "linux")]
mod device;
mod files;
mod music;
mod resampling;
mod space;

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::Vec3;
use temblor_assets::Assets;
use temblor_audio::{Audio, AudioCommand, VARIABLES};
use temblor_console::{Command, Console};
use temblor_scene::{Listener, SoundEvent};
use temblor_testkit::{TestGame, Wav};

const RATE: u32 = 44100;
const PLAYER: u32 = 1;
/// How loud a test tone is heard at full volume: it is at half scale, and the mixer halves it.
const FULL: f64 = 0.25;

/// A listener at the origin facing +x, with `volume 1`.
struct Rig {
    game: TestGame,
    audio: Audio,
    console: Console,
    listener: Listener,
    rate: u32,
}

impl Rig {
    fn new() -> Self {
        Self::at_rate(RATE)
    }

    /// The game has `hum.wav` (441 Hz) and `whine.wav` (2205 Hz), which loop, and `blip.wav` (1000 Hz, 0.2 s).
    fn at_rate(rate: u32) -> Self {
        let game = TestGame::empty();
        let audio = Audio::offline(assets(&game, &[]), rate);
        let listener = Listener { right: Vec3::NEG_Y, entity: PLAYER, ..Listener::default() };
        let mut rig = Self { game, audio, console: Console::default(), listener, rate };
        rig.console.variables.declare(VARIABLES);
        rig.console.declare_commands::<AudioCommand>();
        rig.run("volume 1");
        rig.add("hum.wav", Wav::tone(11025, 441.0, 250).loop_from(0));
        rig.add("whine.wav", Wav::tone(11025, 2205.0, 250).loop_from(0));
        rig.add("blip.wav", Wav::tone(11025, 1000.0, 2205));
        rig
    }

    fn add(&self, name: &str, wav: Wav) {
        self.game.add(&format!("sound/{name}"), wav.build());
    }

    fn run(&mut self, text: &str) {
        self.console.queue(text);
        while let Some(args) = self.console.next_command() {
            self.audio.command(AudioCommand::parse(args.name()).unwrap(), &args, &mut self.console);
        }
    }

    fn send(&mut self, events: impl IntoIterator<Item = SoundEvent>) {
        self.audio.update(&self.listener, events, &mut self.console);
    }

    fn hear(&mut self, seconds: f64) -> Heard {
        self.send([]);
        Heard {
            frames: self.audio.render((seconds * f64::from(self.rate)).round() as usize),
            rate: self.rate,
        }
    }

    /// A twentieth of a second, after changes have taken effect.
    fn settled(&mut self) -> Heard {
        self.hear(0.02);
        self.hear(0.05)
    }

    fn printed(&self, words: &str) -> usize {
        self.console.log.text().matches(words).count()
    }
}

fn assets(game: &TestGame, mods: &[&str]) -> Arc<Assets> {
    Arc::new(Assets::open_base(game.base(), mods).unwrap())
}

fn start(sound: &str, entity: u32, channel: u8, origin: Vec3) -> SoundEvent {
    SoundEvent::Start { sound: sound.into(), entity, channel, origin, volume: 1.0, attenuation: 1.0 }
}

fn own(sound: &str) -> SoundEvent {
    start(sound, PLAYER, 1, Vec3::ZERO)
}

fn fixed(sound: &str, origin: Vec3) -> SoundEvent {
    SoundEvent::Static { sound: sound.into(), origin, volume: 1.0, attenuation: 3.0 }
}

struct Heard {
    frames: Vec<[i16; 2]>,
    rate: u32,
}

impl Heard {
    fn side(&self, side: usize) -> impl Iterator<Item = f64> {
        self.frames.iter().map(move |frame| f64::from(frame[side]) / 32768.0)
    }

    /// The amplitude of one frequency, left and right.
    fn level(&self, hertz: f64) -> [f64; 2] {
        let count = self.frames.len() as f64;
        [0, 1].map(|side| {
            let (sine, cosine) =
                self.side(side).enumerate().fold((0.0, 0.0), |(sine, cosine), (n, sample)| {
                    let windowed = sample * (1.0 - (TAU * n as f64 / count).cos());
                    let angle = TAU * hertz * n as f64 / f64::from(self.rate);
                    (sine + windowed * angle.sin(), cosine + windowed * angle.cos())
                });
            2.0 * f64::hypot(sine, cosine) / count
        })
    }

    #[track_caller]
    fn assert_level(&self, hertz: f64, expected: [f64; 2]) {
        let level = self.level(hertz);
        let close = |side: usize| (level[side] - expected[side]).abs() <= 0.001 + expected[side] * 0.02;
        assert!(close(0) && close(1), "{hertz} Hz is at {level:?}, not {expected:?}");
    }

    fn is_silent(&self) -> bool {
        self.frames.iter().all(|&frame| frame == [0; 2])
    }

    /// The largest step between neighbouring samples on the left.
    fn steepest(&self) -> f64 {
        self.side(0).zip(self.side(0).skip(1)).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
    }

    /// How far the left side strays from a sine that starts at frame 0, past the filter's first moments.
    fn worst_error(&self, hertz: f64, amplitude: f64) -> f64 {
        let ideal = |n: usize| amplitude * (TAU * hertz * n as f64 / f64::from(self.rate)).sin();
        self.side(0).enumerate().skip(300).map(|(n, sample)| (sample - ideal(n)).abs()).fold(0.0, f64::max)
    }

    fn then(mut self, more: Heard) -> Heard {
        self.frames.extend(more.frames);
        self
    }
}
