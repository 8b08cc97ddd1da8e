//! One run of the program, with sound and pictures but no window or network.

use std::ffi::OsString;

use temblor::{CommandLine, Host, Role};
use temblor_assets::discovery::Environment;
use temblor_audio::Audio;
use temblor_render::Error;
use temblor_scene::Frame;

use crate::studio::{MOD, Studio};

pub const TICK: f64 = 1.0 / 72.0;

/// The two lowest bits of an input's settings choose among the first four, and so on.
const SETTINGS: [[&str; 4]; 4] = [
    [
        "",
        "r_preset enhanced",
        "r_preset realtime",
        "r_showtris 1; r_showbboxes 1; r_speeds 1; r_shadows 1; gl_flashblend 1; developer 1",
    ],
    ["", "sv_protocol 15", "sv_protocol 666", "sv_protocol 999"],
    ["", "cl_nocsqc 1", "cl_nocsqc 1; chase_active 1; r_occlusion 2", "cl_nocsqc 1; +showscores; hudstyle 2"],
    ["", "", "vid_fsaa 4; gamma 0.8", "r_scale 2; r_novis 1; r_lerpmodels 0"],
];

/// What the player does in each frame.
const MOVES: [&str; 4] = ["+forward; +attack", "-attack; +jump", "+left; impulse 1", "+lookdown"];

pub struct Sitting<'a> {
    pub host: Host,
    studio: &'a mut Studio,
    frame: Frame,
}

/// A host for the mod under trial, with more `words` on its command line.
pub fn host(studio: &Studio, role: Role, words: &str) -> Option<Host> {
    let (base, home) = (studio.game.base().into(), studio.home().into());
    let places: [OsString; 6] =
        ["-basedir".into(), base, "-userdir".into(), home, "-game".into(), MOD.into()];
    let line = CommandLine::parse(places.into_iter().chain(words.split(' ').map(Into::into)));
    Host::in_environment(&line.expect("a sound command line"), role, Environment::default()).ok()
}

impl<'a> Sitting<'a> {
    pub fn new(studio: &'a mut Studio, settings: u8) -> Option<Self> {
        let mut host = host(studio, Role::Player, "-nolan +sv_seed 1")?;
        (host.size, host.audio) = ([64, 48], Audio::offline(host.assets().clone(), 11025));
        let mut sitting = Self { host, studio, frame: Frame::default() };
        for (choices, shift) in SETTINGS.iter().zip([0, 2, 4, 6]) {
            sitting.run(choices[usize::from(settings >> shift & 3)]);
        }
        Some(sitting)
    }

    pub fn run(&mut self, commands: &str) {
        self.host.console.queue(commands);
        self.host.run_commands();
    }

    /// Lets two ticks pass, and draws.
    pub fn frame(&mut self) {
        self.host.advance(2.0 * TICK);
        self.host.audio.render(256);
        self.host.draw(&mut self.frame);
        match self.studio.renderer.draw(&mut self.frame) {
            Ok(()) => self.host.frame_drawn(&mut self.frame),
            Err(fault @ Error::TooLarge(_)) => self.host.abandon_game(fault.into()),
            Err(fault) => panic!("{fault}"),
        }
    }

    /// Moves about for a few frames, and says whether they showed a level with no fault on the way.
    pub fn play(&mut self) -> bool {
        for keys in MOVES {
            self.run(keys);
            self.frame();
            if !self.shows_a_level() {
                return false;
            }
        }
        !self.host.has_failed() && !self.has_printed("Ignoring")
    }

    pub fn shows_a_level(&self) -> bool {
        self.frame.scene.view.is_some()
    }

    pub fn has_printed(&self, words: &str) -> bool {
        self.host.console.log.text().contains(words)
    }

    /// What the server would save now.
    pub fn save(&self) -> Option<Vec<u8>> {
        let notes: Vec<_> = self.host.client.environment_commands().into_iter().map(Into::into).collect();
        self.host.server()?.snapshot(&notes).ok()?.into_bytes().ok()
    }
}

impl Drop for Sitting<'_> {
    fn drop(&mut self) {
        if self.studio.is_watched {
            eprintln!("{}", self.host.console.log.text());
        }
        // An error is an answer too.
        if !std::thread::panicking() {
            let _ = self.host.shut_down();
        }
    }
}
