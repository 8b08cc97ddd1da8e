//! Playing in a window: starting the device, the host and the window. `session.rs` has the loop.

mod graphics;
pub mod screen;
mod session;
mod shortage;
mod start_mark;

use temblor_render::{RenderDevice, device_options};
use temblor_shell::{Icon, Settings, Window};

pub use self::graphics::renderer_for;
use self::session::Session;
use self::start_mark::StartMark;
use crate::error::{Error, Result};
use crate::host::VideoPlan;
use crate::{CommandLine, Host, Role, terminal};

pub fn run(line: &CommandLine) -> Result {
    // Starting the driver takes about as long as loading a map, so they go side by side.
    let (gpu, host) = std::thread::scope(|scope| {
        let gpu = scope.spawn(|| RenderDevice::open(&device_options()));
        let host = start_host(line);
        (gpu.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), host)
    });
    let (mut host, gpu) = (host?, gpu?);
    if host.wants_to_quit() {
        return host.shut_down();
    }
    let mut mark = StartMark::set(host.user_folder());
    if mark.as_ref().is_some_and(|mark| mark.last_start_failed) {
        host.start_safely();
    }
    let plan = VideoPlan::windowed(&host.console.variables);
    let settings = settings(plan.window, false);
    let start = |window: &mut Window| Session::start(&mut host, gpu, plan, &mut mark, window, line);
    let outcome = temblor_shell::run(&settings, start).flatten();
    // No video setting is to blame for these.
    if let (Some(mark), Ok(()) | Err(Error::Window(temblor_shell::Error::NoDisplay(_)))) = (mark, &outcome) {
        mark.clear();
    }
    outcome.and(host.shut_down())
}

pub fn settings(size: [u32; 2], fullscreen: bool) -> Settings {
    Settings { title: "Temblor".into(), app_id: "temblor".into(), icon: icon(), size, fullscreen }
}

fn icon() -> Option<Icon> {
    let picture = image::load_from_memory(temblor_landfall::ICON_PNG).ok()?.into_rgba8();
    let size = picture.dimensions().into();
    Icon::from_rgba(picture.into_raw(), size)
}

fn start_host(line: &CommandLine) -> Result<Host> {
    // A large one takes seconds to unpack, and there is no window yet.
    if let Some(zip) =
        line.path.as_ref().filter(|path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case("zip")))
    {
        terminal::remark(format_args!("Opening {}...\n", zip.display()));
    }
    let mut host = Host::new(line, Role::Player)?;
    terminal::mirror_console(&mut host, line)?;
    if !line.no_sound {
        host.open_sound_card();
    }
    host.run_commands();
    Ok(host)
}
