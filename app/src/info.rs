//! `temblor info`: what this machine offers.

use std::fmt::Write;

use temblor_assets::discovery::Environment;
use temblor_gfx::AdapterReport;
use temblor_gfx::wgpu::DeviceType;
use temblor_render::{RenderDevice, device_options};
use temblor_scene::{Hardware, Monitor};

use crate::error::Result;
use crate::library::{self, Library};
use crate::window::screen;
use crate::{CommandLine, terminal};

/// Fails, after saying all that it can, if no adapter can be used.
pub fn run(line: &CommandLine) -> Result {
    let mut text = format!("Temblor {}\n\nAdapters:\n", env!("CARGO_PKG_VERSION"));
    let opened = RenderDevice::open(&device_options());
    let adapters = device_options().survey();
    for adapter in &adapters {
        text += &describe_adapter(adapter, opened.as_ref().ok());
    }
    if adapters.is_empty() {
        text += "  None\n";
    }

    text += "\nMonitors:\n";
    match temblor_shell::monitors() {
        Ok(monitors) => text += &describe_monitors(&monitors.iter().map(screen::offer).collect::<Vec<_>>()),
        Err(error) => _ = writeln!(text, "  None: {error}"),
    }

    text += "\nGames:\n";
    let mut library = Library::new(line, Environment::of_this_machine())?;
    // This adds the one that the command line names.
    let named = library.first_choice(&library.search().games, false);
    let findings = library.search();
    for game in &findings.games {
        let _ = writeln!(text, "  {}", library::describe(game));
    }
    for (place, fault) in &findings.passed_over {
        let _ = writeln!(text, "  Passed over {}: {fault}", place.display());
    }
    let _ = writeln!(text, "\nYour files: {}", library.user.root().display());
    terminal::print(&text)?;
    opened?;
    named.map(drop)
}

/// For `vid_describemodes`.
pub fn describe_hardware(hardware: &Hardware) -> String {
    let mut text = format!("Monitors:\n{}Adapters:\n", describe_monitors(&hardware.monitors));
    for adapter in hardware.adapters.iter() {
        let _ = writeln!(text, "{} {adapter}", if *adapter == hardware.adapter_in_use { '*' } else { ' ' });
    }
    text + "Samples a pixel: " + &listed(hardware.sample_counts.iter())
}

fn describe_adapter(adapter: &AdapterReport, best: Option<&RenderDevice>) -> String {
    let kind = match adapter.info.device_type {
        DeviceType::DiscreteGpu => "a graphics card",
        DeviceType::IntegratedGpu => "built-in graphics",
        DeviceType::VirtualGpu => "a virtual GPU",
        DeviceType::Cpu => "drawing on the CPU",
        DeviceType::Other => "of unknown kind",
    };
    let verdict = match (&adapter.fault, best) {
        (Some(fault), _) => format!("; it {fault}, so it cannot be used"),
        (None, Some(best)) if best.description() == adapter.description => "; the default".into(),
        (None, _) => String::new(),
    };
    let driver = format!("{} {}", adapter.info.driver, adapter.info.driver_info);
    format!("  {}: {kind}{verdict}\n    Driver: {}\n", adapter.description, driver.trim())
}

fn describe_monitors(monitors: &[Monitor]) -> String {
    let mut text = String::new();
    for (monitor, number) in monitors.iter().zip(1..) {
        let _ = writeln!(text, "  {number}. {}, with the desktop at {}", monitor.name, monitor.desktop);
        for size @ [width, height] in monitor.sizes() {
            let rates = listed(monitor.modes_of(size).map(|mode| mode.hertz()).filter(|&hertz| hertz > 0.0));
            let rates = if rates.is_empty() { rates } else { format!(" @ {rates}") };
            let _ = writeln!(text, "    {width}x{height}{rates}");
        }
    }
    text
}

fn listed(items: impl Iterator<Item = impl ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
