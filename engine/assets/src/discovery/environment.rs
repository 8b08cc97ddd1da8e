//! What a machine says about itself. All of discovery's platform code is here.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

/// A value in Windows' registry: its hive, key and name.
pub type RegistryValue = (&'static str, &'static str, &'static str);

/// Where Steam is.
pub const STEAM_PATH: RegistryValue = ("HKCU", r"Software\Valve\Steam", "SteamPath");
/// Where GOG's original Quake is.
pub const GOG_ORIGINAL: RegistryValue = ("HKLM", r"SOFTWARE\Wow6432Node\GOG.com\Games\1435828198", "path");
/// Where GOG's rerelease is.
pub const GOG_ENHANCED: RegistryValue = ("HKLM", r"SOFTWARE\Wow6432Node\GOG.com\Games\1739637082", "path");

const VARIABLES: [&str; 5] =
    ["XDG_DATA_HOME", "XDG_DATA_DIRS", "FLATPAK_USER_DIR", "FLATPAK_SYSTEM_DIR", "ProgramData"];

/// A machine, as far as it matters for finding games. The default has nothing on it.
#[derive(Debug, Clone, Default)]
pub struct Environment {
    pub working_folder: Option<PathBuf>,
    /// The folder that the program is in.
    pub program_folder: Option<PathBuf>,
    pub home: Option<PathBuf>,
    /// The folder that holds `usr` and `var`.
    pub root: Option<PathBuf>,
    pub variables: BTreeMap<&'static str, OsString>,
    pub registry: BTreeMap<RegistryValue, PathBuf>,
}

impl Environment {
    /// The machine that this runs on.
    pub fn of_this_machine() -> Self {
        Self {
            working_folder: env::current_dir().ok(),
            program_folder: env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned())),
            home: env::home_dir(),
            root: cfg!(unix).then(|| "/".into()),
            variables: VARIABLES.into_iter().filter_map(|name| Some((name, env::var_os(name)?))).collect(),
            registry: read_registry(),
        }
    }

    /// The folder that a variable names. An empty one counts as unset.
    pub(super) fn variable(&self, name: &str) -> Option<PathBuf> {
        self.variables.get(name).filter(|value| !value.is_empty()).map(PathBuf::from)
    }

    pub(super) fn in_home(&self, path: &str) -> Option<PathBuf> {
        Some(self.home.as_ref()?.join(path))
    }

    pub(super) fn in_root(&self, path: &str) -> Option<PathBuf> {
        Some(self.root.as_ref()?.join(path))
    }

    pub(super) fn data_home(&self) -> Option<PathBuf> {
        self.variable("XDG_DATA_HOME").or_else(|| self.in_home(".local/share"))
    }
}

#[cfg(windows)]
fn read_registry() -> BTreeMap<RegistryValue, PathBuf> {
    let read = |value @ (hive, key, name): RegistryValue| {
        let hive =
            if hive == "HKCU" { windows_registry::CURRENT_USER } else { windows_registry::LOCAL_MACHINE };
        Some((value, hive.open(key).ok()?.get_string(name).ok()?.into()))
    };
    [STEAM_PATH, GOG_ORIGINAL, GOG_ENHANCED].into_iter().filter_map(read).collect()
}

#[cfg(not(windows))]
fn read_registry() -> BTreeMap<RegistryValue, PathBuf> {
    BTreeMap::new()
}
