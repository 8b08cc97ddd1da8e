//! The mixer, music and the sound device.
//!
//! [`Audio`] is all that a game needs. It hands each frame's events to a *player*, which reads and decodes
//! files and tells the *mixer* what to play. The mixer does no I/O and has no clock: its output depends only
//! on what it was told. With a sound card, the player and the music decoder each have a thread, and the
//! device's callback only mixes. With [`Audio::offline`] everything runs in the caller, the same each time.
//!
//! ```
//! # use std::sync::Arc;
//! # use temblor_scene::{Listener, SoundEvent};
//! # let game = temblor_testkit::TestGame::new();
//! let assets = Arc::new(temblor_assets::Assets::open_base(game.base(), &[])?);
//! let mut console = temblor_console::Console::default();
//! let mut audio = temblor_audio::Audio::offline(assets, 44100);
//!
//! audio.update(&Listener::default(), [SoundEvent::Local { sound: "beep.wav".into() }], &mut console);
//! assert!(audio.render(4410).iter().any(|&[left, _]| left > 1000));
//! # Ok::<(), temblor_assets::AssetError>(())
//! ```

mod audio;
mod controls;
mod device;
mod mixer;
mod music;
mod player;
mod resample;
mod wav;

pub use audio::Audio;
pub use controls::{AMBIENT_FADE, AMBIENT_LEVEL, AudioCommand, BGMVOLUME, SND_WATERFX, VARIABLES, VOLUME};
pub use music::{MusicSummary, measure_music};
pub use wav::{Sound, WavError};

/// Sample rates, in Hz, that files may have.
const RATES: std::ops::RangeInclusive<u32> = 1..=768_000;

/// Frames that are mixed at a time. Changes of volume are spread over one block, about 5 ms.
const BLOCK: usize = 256;

/// One block of left and right samples, with full scale at 1.
type Block = [glam::Vec2; BLOCK];
