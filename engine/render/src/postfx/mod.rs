//! `r_postfx`: a mod's render chain over the game.

mod folder;
mod load;
mod palette;
mod pass;
mod text;

use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use bstr::{BString, ByteSlice};
use temblor_assets::Assets;
use temblor_compose::Chain;
use temblor_console::Variables;
use temblor_gfx::{RenderDevice, Target};
use temblor_scene::{Frame, PostEffect};

pub use self::folder::POSTFX_FOLDER;
use self::folder::{Folder, Stamps};
pub use self::load::check_post_effect;
use self::pass::Pass;
use crate::R_POSTFX;

/// Seconds between looks at a chain's files.
const LOOK_EVERY: f64 = 0.5;

/// A chain that has been loaded.
pub(crate) struct ModChain {
    chain: Mutex<Chain>,
    pub covers_hud: bool,
    variables: Vec<Tie>,
    /// The passes whose `time` is the game's.
    clocks: Vec<Pass>,
    /// Why the device would not run it.
    fault: OnceLock<String>,
}

/// A value that follows a console variable.
struct Tie {
    pass: Pass,
    value: String,
    variable: String,
}

impl ModChain {
    pub fn of(frame: &Frame) -> Option<&Self> {
        frame.post_effect.as_ref()?.chain.downcast_ref()
    }

    /// Carries `picture` to `output`, as it is if the chain fails, and says how many draws that took.
    pub fn apply(
        &self,
        gpu: &RenderDevice,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        [picture, output]: [&Target; 2],
    ) -> u32 {
        let chain = &mut *self.chain.lock().unwrap_or_else(PoisonError::into_inner);
        let values = frame.post_effect.iter().flat_map(|effect| &effect.values);
        let tied = self
            .variables
            .iter()
            .zip(values)
            .map(|(tie, &value)| (tie.pass, tie.value.as_str(), f64::from(value)));
        for (pass, name, value) in
            tied.chain(self.clocks.iter().map(|&pass| (pass, "time", frame.scene.time)))
        {
            // Names were checked at load, and a value that is not finite leaves the last one.
            let _ = pass.set(chain, name, &[value]);
        }
        let mut run =
            |chain: &mut Chain| chain.filter(&gpu.device, &gpu.queue, encoder, &picture.view, output);
        let ran = run(chain).or_else(|fault| {
            self.fault.get_or_init(|| fault.to_string());
            run(&mut Chain::new())
        });
        ran.map_or(0, |stats| stats.passes)
    }
}

/// Keeps the chain that `r_postfx` names loaded, and loads it again when one of its files is saved.
#[derive(Default)]
pub struct PostEffects {
    name: BString,
    game: Weak<Assets>,
    stamps: Stamps,
    next_look: f64,
    effect: Option<Arc<ModChain>>,
    /// What `effect` took the place of, for if the device refuses it.
    previous: Option<Arc<ModChain>>,
}

impl PostEffects {
    /// Follows the variable, the game and the files. `now` is in seconds. A fault is returned once, and if it is in
    /// a file that has just been saved, the chain goes on as it was.
    pub fn update(&mut self, assets: &Arc<Assets>, variables: &Variables, now: f64) -> Result<(), String> {
        let name = variables.text(&R_POSTFX);
        if matches!(name.as_bytes(), b"" | b"0") {
            *self = Self::default();
            return Ok(());
        }
        if self.name != name || self.game.as_ptr() != Arc::as_ptr(assets) {
            *self = Self { name: name.into(), game: Arc::downgrade(assets), ..Self::default() };
            return self.load(assets);
        }
        if let Some(fault) = self.effect.as_ref().and_then(|effect| effect.fault.get().cloned()) {
            self.effect = self.previous.take();
            return Err(fault);
        }
        if now < self.next_look {
            return Ok(());
        }
        self.next_look = now + LOOK_EVERY;
        if self.stamps.are_stale(assets) { self.load(assets) } else { Ok(()) }
    }

    /// What a frame carries.
    pub fn for_frame(&self, variables: &Variables) -> Option<PostEffect> {
        let effect = self.effect.clone()?;
        let values =
            effect.variables.iter().map(|tie| variables.find_number(&tie.variable).unwrap_or(0.0)).collect();
        Some(PostEffect { chain: effect, values })
    }

    fn load(&mut self, assets: &Assets) -> Result<(), String> {
        let mut files = Folder::new(assets);
        let loaded = load::load(&mut files, &self.name.to_str_lossy());
        self.stamps = files.stamps;
        self.previous = self.effect.replace(Arc::new(loaded?));
        Ok(())
    }
}
