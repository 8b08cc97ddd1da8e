//! The Debian packages that building and testing need.

use crate::step::Step;

/// Compilers and ALSA's headers.
const TO_BUILD: &str = "gcc g++ pkg-config libasound2-dev";
/// Drawing with no GPU, a display and input with no screen, and the QuakeC compiler.
const TO_TEST: &str = "mesa-vulkan-drivers libvulkan1 libgl1-mesa-dri libegl1 xvfb xauth xdotool fteqcc";
/// What winit loads when it opens a window.
const FOR_WINDOWS: &str = "libx11-6 libx11-xcb1 libxcb1 libxcursor1 libxi6 libxkbcommon0 libxkbcommon-x11-0";
const FOR_YARDSTICK: &str = "iproute2 python3-numpy python3-pil";

/// Installs what is missing, after saying so. Where there is no apt it only names the packages.
pub fn install_missing(with_yardstick: bool) -> Result<(), String> {
    let wanted = wanted(with_yardstick);
    let query = Step::new("dpkg-query --show").arg("--showformat=${Package} ${db:Status-Status}\n");
    let (Some(listing), Some(_)) = (query.output(), Step::new("apt-get --version").output()) else {
        println!("This is not a Debian system. The tests need the equivalents of: {}", wanted.join(" "));
        return Ok(());
    };
    let missing = missing(&wanted, &listing);
    if missing.is_empty() {
        return Ok(());
    }
    println!("Installing missing Debian packages: {}", missing.join(" "));
    let root = Step::new("id -u").output().is_some_and(|id| id.trim() == "0");
    let [update, install] = apt_steps(&missing, root);
    // One unreachable source fails the update, yet the packages may well install.
    if let Err(failure) = update.run() {
        println!("{failure}; trying to install all the same");
    }
    install.run().map_err(|failure| format!("{failure}\nInstall those packages, then run this again."))
}

fn wanted(with_yardstick: bool) -> Vec<&'static str> {
    let groups = [TO_BUILD, TO_TEST, FOR_WINDOWS].into_iter().chain(with_yardstick.then_some(FOR_YARDSTICK));
    groups.flat_map(str::split_whitespace).collect()
}

/// `listing` has a name and a status on each line.
fn missing<'a>(wanted: &[&'a str], listing: &str) -> Vec<&'a str> {
    let installed: Vec<_> = listing.lines().filter_map(|line| line.strip_suffix(" installed")).collect();
    wanted.iter().copied().filter(|name| !installed.contains(name)).collect()
}

fn apt_steps(packages: &[&str], root: bool) -> [Step; 2] {
    let sudo = if root { "" } else { "sudo" };
    let install = format!("install --yes --no-install-recommends {}", packages.join(" "));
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
        assert!(wanted(true).contains(&"python3-numpy"));
        assert!(!wanted(false).contains(&"python3-numpy"));
        assert!(wanted(false).contains(&"fteqcc"));
    }

    #[test]
    fn apt_updates_first_and_uses_sudo_unless_root() {
        let [update, install] = apt_steps(&["xvfb", "g++"], false).map(|step| step.to_string());
        assert!(update.starts_with("sudo ") && update.ends_with("apt-get update"), "{update}");
        assert!(install.starts_with("sudo ") && install.ends_with(" xvfb g++"), "{install}");
        assert!(apt_steps(&["xvfb"], true).iter().all(|step| !step.to_string().contains("sudo")));
    }
}
