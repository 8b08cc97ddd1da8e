//! Shaders in files, and following them as they are saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::{Shader, ShaderError};

const LOOK_EVERY: Duration = Duration::from_millis(100);

impl Shader {
    /// Reads and checks a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ShaderError> {
        Self::new(&path.as_ref().display().to_string(), &read(path.as_ref())?)
    }

    /// Opens a file, and [replaces](Self::replace) the shader whenever it is saved, for as long as the shader lives.
    ///
    /// `on_save` is told how each save went, on another thread. After a fault the last good text stays in use.
    ///
    /// ```no_run
    /// let shader = temblor_compose::Shader::watch("water.wgsl", |saved| {
    ///     if let Err(fault) = saved {
    ///         eprintln!("{fault}");
    ///     }
    /// })?;
    /// # Ok::<(), temblor_compose::ShaderError>(())
    /// ```
    pub fn watch(
        path: impl AsRef<Path>,
        mut on_save: impl FnMut(Result<(), ShaderError>) + Send + 'static,
    ) -> Result<Self, ShaderError> {
        let (path, text) = (path.as_ref().to_owned(), read(path.as_ref())?);
        let shader = Self::new(&path.display().to_string(), &text)?;
        let (shared, mut taken) = (Arc::downgrade(&shader.0), Ok(text));
        let mut seen = taken.clone();
        // Reading by name follows a save by renaming, through a link or over a network, which notifications do not.
        let follow = move || {
            while let Some(shader) = shared.upgrade().map(Self) {
                // A file in the middle of a save is missing or short, so it has to look the same twice.
                let before = std::mem::replace(&mut seen, read(&path));
                if seen == before && seen != taken {
                    taken = before;
                    on_save(
                        seen.clone()
                            .inspect_err(|fault| shader.note(fault))
                            .and_then(|text| shader.replace(&text)),
                    );
                }
                drop(shader);
                std::thread::sleep(LOOK_EVERY);
            }
        };
        std::thread::Builder::new()
            .name("shader watch".into())
            .spawn(follow)
            .map_err(|error| shader.error(error))?;
        Ok(shader)
    }
}

fn read(path: &Path) -> Result<String, ShaderError> {
    let mut text = String::new();
    let read =
        File::open(path).and_then(|file| file.take(2 * Shader::MOST_BYTES as u64).read_to_string(&mut text));
    read.map(|_| text).map_err(|error| ShaderError::new(&path.display().to_string(), error))
}
