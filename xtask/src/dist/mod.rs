//! `cargo xtask dist`: the packages that players download.

mod debian;
mod layout;
mod notices;

use std::env::consts::{ARCH, OS};
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};

use crate::packages;
use crate::step::Step;
use crate::workspace::{self, about};
use layout::{Contents, Tree};

/// The whole workspace has one version.
const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, Default)]
struct Options {
    binary: Option<PathBuf>,
    out: Option<PathBuf>,
}

impl Options {
    fn parse(words: &[OsString]) -> Result<Self, String> {
        let mut options = Self::default();
        for pair in words.chunks(2) {
            let flag = pair[0].to_string_lossy();
            let option = match &*flag {
                "--binary" => &mut options.binary,
                "--out" => &mut options.out,
                _ => return Err(format!("dist takes --binary FILE and --out FOLDER, not {flag}")),
            };
            let value = pair.get(1).and_then(|value| path::absolute(value).ok());
            *option = Some(value.ok_or_else(|| format!("{flag} needs a path"))?);
        }
        Ok(options)
    }
}

pub fn run(words: &[OsString]) -> Result<(), String> {
    let options = Options::parse(words)?;
    let binary = match options.binary {
        Some(binary) => binary,
        None => packages::install_missing(&packages::to_pack()).and_then(|()| workspace::build_release())?,
    };
    let contents = Contents { binary, notices: notices::gather()? };
    let out = options.out.map_or_else(|| workspace::target().map(|target| target.join("dist")), Ok)?;

    let staging = out.join(".temblor-staging");
    // A run that failed leaves it behind.
    if staging.exists() {
        fs::remove_dir_all(&staging).map_err(about(&staging))?;
    }
    let mut made = vec![archive(&contents, &staging)?];
    if packages::is_debian() {
        made.push(debian::build(&contents, &staging)?);
    }
    // Only whole packages take the place of earlier ones.
    for name in made {
        let package = out.join(&name);
        fs::rename(staging.join(name), &package).map_err(about(&package))?;
        println!("Made {}", package.display());
    }
    fs::remove_dir_all(&staging).map_err(about(&staging))
}

/// Makes the zip or the tarball in `staging`, and gives its name.
fn archive(contents: &Contents, staging: &Path) -> Result<String, String> {
    let name = format!("temblor-{VERSION}-{OS}-{ARCH}");
    let tree = Tree(staging.join(&name));
    // Windows's own tar writes a zip when the name asks for one.
    let (extension, tar) = if cfg!(windows) {
        contents.lay_out_flat(&tree)?;
        ("zip", "tar -a -cf")
    } else {
        contents.lay_out_prefix(&tree, "site-functions")?;
        tree.set_modes()?;
        ("tar.gz", "tar --owner=0 --group=0 --numeric-owner -czf")
    };
    let file = format!("{name}.{extension}");
    Step::new(tar).arg(&file).arg(name).in_folder(staging).run()?;
    Ok(file)
}
