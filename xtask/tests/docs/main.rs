//! The docs, held to the workspace that they describe.

mod layering;
mod links;

use std::path::Path;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}
