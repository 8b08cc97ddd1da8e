//! What inputs share, and how one is put in place.

use std::fs;
use std::path::PathBuf;

use temblor_assets::{AssetError, Assets};
use temblor_render::{RenderDevice, Renderer, device_options};
use temblor_testkit::TestGame;

use crate::arena;
use crate::sitting::Sitting;

pub(crate) const MOD: &str = "trial";

/// The arena on disk, and a renderer. Nothing else lasts from one input to the next.
pub struct Studio {
    pub(crate) game: TestGame,
    pub(crate) renderer: Renderer,
    /// Whether the console is printed after each sitting.
    pub(crate) is_watched: bool,
}

/// One file under trial.
pub(crate) struct Trial<'a> {
    pub studio: &'a mut Studio,
    pub file: &'static str,
    pub bytes: &'a [u8],
    pub settings: u8,
}

impl Studio {
    /// With a device that checks every call and draws nothing, which is far quicker.
    pub fn blind() -> Self {
        Self::on(wgpu::Backends::NOOP)
    }

    /// With the machine's own device, and the console printed.
    pub fn drawing() -> Self {
        Self { is_watched: true, ..Self::on(device_options().backends) }
    }

    fn on(backends: wgpu::Backends) -> Self {
        let mut options = device_options();
        options.backends = backends;
        let gpu = RenderDevice::open(&options).expect("a graphics device");
        Self { game: arena::game(), renderer: Renderer::offscreen(&gpu), is_watched: false }
    }

    /// The user folder.
    pub(crate) fn home(&self) -> PathBuf {
        self.game.base().join("home")
    }

    pub(crate) fn trial<'a>(&'a mut self, file: &'static str, bytes: &'a [u8], settings: u8) -> Trial<'a> {
        // Neither is there the first time.
        let _ = [self.home(), self.game.base().join(MOD)].map(fs::remove_dir_all);
        self.game.add_to(MOD, file, bytes);
        Trial { studio: self, file, bytes, settings }
    }

    /// The arena with no file under trial, for making seeds.
    pub(crate) fn undamaged(&mut self, settings: u8) -> Trial<'_> {
        self.trial("nothing", b"", settings)
    }
}

impl<'a> Trial<'a> {
    pub fn path(&self) -> PathBuf {
        self.studio.game.base().join(MOD).join(self.file)
    }

    pub fn assets(&self) -> Result<Assets, AssetError> {
        Assets::open_base(self.studio.game.base(), &[MOD])
    }

    /// Starts the program, and gives it `commands`. It is `None` if the game cannot be opened.
    pub fn start(self, commands: &str) -> Option<Sitting<'a>> {
        let mut sitting = Sitting::new(self.studio, self.settings)?;
        sitting.run(commands);
        Some(sitting)
    }

    /// Gives `commands` that start a level, and plays that. Says whether all went well.
    pub fn play(self, commands: &str) -> bool {
        self.start(commands).is_some_and(|mut sitting| sitting.play())
    }
}
