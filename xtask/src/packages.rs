//! The Debian packages that building, playing, packing and testing need.

use std::{env, fs};

use crate::step::Step;

/// Compilers, and the headers for sound and gamepads.
const TO_BUILD: &str = "gcc g++ pkg-config libasound2-dev libudev-dev";
/// What winit loads when it opens a window on X11, then on Wayland. No tool can see these in the binary.
pub const FOR_A_WINDOW: &str = "libx11-6 libx11-xcb1 libxcb1 libxcursor1 libxi6 libxkbcommon0 \
    libxkbcommon-x11-0 libwayland-client0";
/// What wgpu loads to reach any Vulkan driver.
pub const VULKAN_LOADER: &str = "libvulkan1";
/// For AMD and Intel GPUs, and for drawing on the CPU.
pub const VULKAN_DRIVER: &str = "mesa-vulkan-drivers";
/// What wgpu loads where Vulkan does not work.
pub const FOR_OPENGL: &str = "libegl1 libgl1-mesa-dri libwayland-egl1";
const TO_PACK: &str = "binutils dpkg-dev";
/// A display, its modes, a window manager and input with no screen, the QuakeC compiler, a video encoder, and what
/// checks the desktop's files and the calls to Vulkan.
const TO_TEST: &str = "xvfb xauth x11-xserver-utils openbox xdotool fteqcc ffmpeg iproute2 desktop-file-utils \
    shared-mime-info vulkan-validationlayers";
/// The yardstick's, and the engine that the network is tried with, which needs the shared data too.
const FOR_YARDSTICK: &str = "python3-numpy python3-pil quakespasm";

/// Where drivers announce themselves to the Vulkan loader.
const DRIVER_FOLDERS: [&str; 3] =
    ["/etc/vulkan/icd.d", "/usr/local/share/vulkan/icd.d", "/usr/share/vulkan/icd.d"];

pub fn to_play(display: bool, has_driver: bool) -> Vec<&'static str> {
    let window = if display { FOR_A_WINDOW } else { "" };
    names(&[TO_BUILD, VULKAN_LOADER, if has_driver { "" } else { VULKAN_DRIVER }, window])
}

pub fn to_pack() -> Vec<&'static str> {
    names(&[TO_BUILD, TO_PACK])
}

pub fn to_test(with_yardstick: bool) -> Vec<&'static str> {
    let yardstick = if with_yardstick { FOR_YARDSTICK } else { "" };
    names(&[TO_BUILD, FOR_A_WINDOW, VULKAN_LOADER, VULKAN_DRIVER, FOR_OPENGL, TO_PACK, TO_TEST, yardstick])
}

pub fn names(groups: &[&'static str]) -> Vec<&'static str> {
    groups.iter().flat_map(|group| group.split_whitespace()).collect()
}

pub fn has_vulkan_driver() -> bool {
    env::var_os("VK_DRIVER_FILES").is_some_and(|files| !files.is_empty())
        || DRIVER_FOLDERS.iter().flat_map(fs::read_dir).any(|mut files| files.next().is_some())
}

/// Whether packages are Debian's here, as on Ubuntu and Mint too.
pub fn is_debian() -> bool {
    cfg!(target_os = "linux") && Step::new("apt-get --version").read().is_ok()
}

/// Installs what is missing, after saying so. On a Linux with no apt it only names the packages. Windows and
/// macOS have all that the game needs.
pub fn install_missing(wanted: &[&str]) -> Result<(), String> {
    if !is_debian() {
        if cfg!(target_os = "linux") {
            eprintln!("This is not a Debian system. It needs the equivalents of: {}", wanted.join(" "));
        }
        return Ok(());
    }
    let listing =
        Step::new("dpkg-query --show").arg("--showformat=${Package} ${db:Status-Status}\n").read()?;
    let missing = missing(wanted, &listing);
    if missing.is_empty() {
        return Ok(());
    }
    eprintln!("Installing missing Debian packages: {}", missing.join(" "));
    let root = Step::new("id -u").read()?.trim() == "0";
    let [update, install] = apt_steps(&missing, root);
    // One unreachable source fails the update, yet the packages may well install.
    if let Err(failure) = update.run() {
        eprintln!("{failure}; trying to install all the same");
    }
    install.run().map_err(|failure| format!("{failure}\nInstall those packages, then run this again."))
}

/// `listing` has a name and a status on each line.
fn missing<'a>(wanted: &[&'a str], listing: &str) -> Vec<&'a str> {
    let installed: Vec<_> = listing.lines().filter_map(|line| line.strip_suffix(" installed")).collect();
    wanted.iter().copied().filter(|name| !installed.contains(name)).collect()
}

fn apt_steps(packages: &[&str], root: bool) -> [Step; 2] {
    let sudo = if root { "" } else { "sudo" };
    let install = format!("install --yes --no-remove --no-install-recommends {}", packages.join(" "));
    ["update", &install]
        .map(|verb| Step::new(&format!("{sudo} env DEBIAN_FRONTEND=noninteractive apt-get {verb}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn removed_half_installed_and_unknown_packages_are_missing() {
        let listing = "gcc installed\nxvfb config-files\nfteqcc half-installed\ng++-12 installed\n";
        assert_eq!(missing(&["gcc", "g++", "xvfb", "fteqcc"], listing), ["g++", "xvfb", "fteqcc"]);
    }

    #[test]
    fn the_yardsticks_packages_are_wanted_only_with_it() {
        assert!(to_test(true).contains(&"python3-numpy"));
        assert!(!to_test(false).contains(&"python3-numpy"));
        assert!(to_test(false).contains(&"fteqcc"));
    }

    #[test]
    fn a_player_gets_a_driver_only_when_they_have_none() {
        assert!(to_play(true, false).contains(&VULKAN_DRIVER));
        assert!(!to_play(true, true).contains(&VULKAN_DRIVER));
        assert!(to_play(true, true).contains(&VULKAN_LOADER));
    }

    #[test]
    fn apt_updates_first_and_uses_sudo_unless_root() {
        let [update, install] = apt_steps(&["xvfb", "g++"], false).map(|step| step.to_string());
        assert!(update.starts_with("sudo ") && update.ends_with("apt-get update"), "{update}");
        assert!(install.starts_with("sudo ") && install.ends_with(" xvfb g++"), "{install}");
        assert!(apt_steps(&["xvfb"], true).iter().all(|step| !step.to_string().contains("sudo")));
    }
}
