//! The front that the game talks to.

use std::path::Path;
use std::sync::{Arc, mpsc};

use cpal::Sample;
use temblor_assets::Assets;
use temblor_console::{Args, Console};
use temblor_scene::{Listener, SoundEvent};

use crate::controls::{self, AudioCommand};
use crate::device::Device;
use crate::mixer::{Settings, SharedMixer};
use crate::player::{Decoding, Player, Request};

enum Output {
    Silent,
    Offline(Box<Player>),
    Device(Device),
}

/// The game's sound. With a device, no call but [`Audio::open`] waits for a file, a decoder or the mixer.
pub struct Audio {
    output: Output,
    messages: mpsc::Receiver<String>,
    /// What the mixer was last told, so that standing still costs nothing.
    last_heard: Option<(Listener, Settings)>,
}

impl Audio {
    /// Plays through the default sound card. If there is none, it says so and is [`Audio::silent`].
    pub fn open(assets: Arc<Assets>, console: &mut Console) -> Self {
        let (sender, messages) = mpsc::channel();
        match Device::open(assets, sender) {
            Ok((device, description)) => {
                console.print_line(format_args!("Sound: {description}"));
                Self { output: Output::Device(device), messages, last_heard: None }
            }
            Err(error) => {
                console.print_line(format_args!("No sound: cannot open a sound card: {error}"));
                Self::silent()
            }
        }
    }

    /// Plays nothing and reads no file.
    pub fn silent() -> Self {
        Self { output: Output::Silent, messages: mpsc::channel().1, last_heard: None }
    }

    /// Has no device or thread: time passes only in [`Audio::render`]. `rate` is held to 8 to 384 kHz.
    pub fn offline(assets: Arc<Assets>, rate: u32) -> Self {
        let (sender, messages) = mpsc::channel();
        let player =
            Player::new(SharedMixer::new(rate.clamp(8000, 384_000)), assets, Decoding::Inline, sender);
        Self { output: Output::Offline(Box::new(player)), messages, last_heard: None }
    }

    /// Call it once a frame. With no level, the listener is [`Listener::default`].
    pub fn update(
        &mut self,
        listener: &Listener,
        events: impl IntoIterator<Item = SoundEvent>,
        console: &mut Console,
    ) {
        let (listener, settings) = (*listener, controls::settings(&console.variables));
        if self.last_heard.replace((listener, settings)) != Some((listener, settings)) {
            self.send(Request::Listen(listener, settings));
        }
        events.into_iter().for_each(|event| self.send(Request::Event(event)));
        self.print_messages(console);
    }

    /// Runs one of the console's sound commands.
    pub fn command(&mut self, command: AudioCommand, args: &Args, console: &mut Console) {
        let words = 1..=args.count();
        match command {
            AudioCommand::Play | AudioCommand::Music if words.is_empty() => {
                console.print_line(format_args!("Usage: {} NAME", args.name()));
            }
            AudioCommand::PlayVolume if args.count() < 2 => console.print_line("Usage: playvol NAME VOLUME"),
            AudioCommand::Play => words.for_each(|word| self.play(&args.text(word), 1.0)),
            AudioCommand::PlayVolume => {
                words.step_by(2).for_each(|word| self.play(&args.text(word), args.number(word + 1)));
            }
            AudioCommand::StopSound => self.send(Request::StopSounds),
            AudioCommand::Music => self.send(Request::Music(Some(args.text(1).into_owned()))),
            AudioCommand::MusicStop => self.send(Request::Music(None)),
            AudioCommand::MusicPause => self.send(Request::PauseMusic(true)),
            AudioCommand::MusicResume => self.send(Request::PauseMusic(false)),
        }
        self.print_messages(console);
    }

    /// Stops all sound and music, and takes files from another game from now on.
    pub fn set_game(&mut self, assets: Arc<Assets>) {
        self.send(Request::Game(assets));
    }

    /// The next `frames` left and right samples of an [`Audio::offline`]; silence from the other kinds.
    pub fn render(&mut self, frames: usize) -> Vec<[i16; 2]> {
        let Output::Offline(player) = &self.output else { return vec![[0; 2]; frames] };
        let mut mixer = player.mixer.lock();
        (0..frames).map(|_| mixer.next_frame().to_array().map(i16::from_sample)).collect()
    }

    fn play(&mut self, name: &str, volume: f32) {
        let ending = if Path::new(name).extension().is_some() { "" } else { ".wav" };
        self.send(Request::Play { sound: format!("{name}{ending}"), volume });
    }

    fn send(&mut self, request: Request) {
        match &mut self.output {
            Output::Silent => {}
            Output::Offline(player) => player.handle(request),
            Output::Device(device) => device.send(request),
        }
    }

    fn print_messages(&self, console: &mut Console) {
        self.messages.try_iter().for_each(|message| console.print_line(message));
    }
}
