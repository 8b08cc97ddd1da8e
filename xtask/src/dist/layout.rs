//! Which files go where in a package.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::step::Step;
use crate::workspace::{self, about};

/// What the top of the repository has for players to read.
const DOCUMENTS: [&str; 4] = ["README.md", "CHANGELOG.md", "LICENSE", "docs"];
const ICON_SIZES: [u32; 6] = [16, 32, 48, 64, 128, 256];

/// A folder that is being filled.
pub struct Tree(pub PathBuf);

impl Tree {
    pub fn at(&self, folder: &str) -> Self {
        Self(self.0.join(folder))
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), String> {
        let path = self.0.join(name);
        let folder = path.parent().unwrap_or(&self.0);
        fs::create_dir_all(folder).and_then(|()| fs::write(&path, bytes)).map_err(about(&path))
    }

    /// `source` is absolute, or a path in the repository.
    pub fn copy(&self, name: impl AsRef<Path>, source: impl AsRef<Path>) -> Result<(), String> {
        let source = workspace::root().join(source);
        self.write(name, fs::read(&source).map_err(about(&source))?)
    }

    /// Lets everyone read, and only the owner write, whatever the builder's umask is.
    pub fn set_modes(&self) -> Result<(), String> {
        Step::new("chmod -R u=rwX,go=rX,a-s").arg(&self.0).read().map(drop)
    }
}

/// What goes into every package, beside the repository's own files.
pub struct Contents {
    pub binary: PathBuf,
    /// The licences of the libraries in it.
    pub notices: String,
}

impl Contents {
    /// For Windows: one folder, from which the program runs.
    pub fn lay_out_flat(&self, tree: &Tree) -> Result<(), String> {
        tree.copy(workspace::program_name(), &self.binary)?;
        tree.write("completions.ps1", self.printed_by("completions powershell")?)?;
        self.add_documents(tree)
    }

    /// As under `/usr` or `~/.local`. Systems differ in their name for zsh's folder.
    pub fn lay_out_prefix(&self, tree: &Tree, zsh_folder: &str) -> Result<(), String> {
        let program = tree.0.join("bin/temblor");
        tree.copy(&program, &self.binary)?;
        Step::new("chmod +x").arg(&program).read()?;
        Step::new("strip").arg(&program).read()?;

        let share = tree.at("share");
        for (name, words) in [
            ("man/man1/temblor.1", "manual"),
            ("bash-completion/completions/temblor", "completions bash"),
            ("fish/vendor_completions.d/temblor.fish", "completions fish"),
            (&format!("zsh/{zsh_folder}/_temblor"), "completions zsh"),
        ] {
            share.write(name, self.printed_by(words)?)?;
        }
        share.copy("applications/temblor.desktop", "packaging/temblor.desktop")?;
        share.copy("mime/packages/temblor.xml", "packaging/temblor-mime.xml")?;
        for size in ICON_SIZES {
            let name = format!("icons/hicolor/{size}x{size}/apps/temblor.png");
            share.copy(name, format!("landfall/icon/temblor-{size}.png"))?;
        }
        self.add_documents(&share.at("doc/temblor"))
    }

    fn add_documents(&self, tree: &Tree) -> Result<(), String> {
        let root = workspace::root();
        let documents = WalkDir::new(root).min_depth(1).into_iter().filter_entry(|entry| {
            let name = entry.file_name().to_string_lossy();
            if entry.depth() == 1 { DOCUMENTS.contains(&&*name) } else { !name.starts_with('.') }
        });
        for entry in documents {
            let path = entry.map_err(about(root))?.into_path();
            if path.is_file() {
                tree.copy(path.strip_prefix(root).map_err(about(&path))?, &path)?;
            }
        }
        tree.copy("copyright", "packaging/copyright")?;
        tree.write("THIRD-PARTY.txt", &self.notices)
    }

    fn printed_by(&self, words: &str) -> Result<String, String> {
        Step::program(&self.binary).args(words.split(' ')).read()
    }
}
