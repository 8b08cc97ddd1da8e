//! Users' WGSL, and instances of it with values of their own.

mod compile;
mod depth;
mod error;
mod file;
mod instance;
mod programs;
mod value;

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use self::compile::{Compiled, compile};
pub use self::error::{Place, ShaderError};
pub(crate) use self::instance::Bindings;
pub use self::instance::{ShaderInstance, Texture};
use self::programs::Programs;
pub(crate) use self::programs::{Drawer, Shape, Usage};
pub use self::value::{Value, ValueType};

/// A WGSL function that colours pixels, for a [`Link`](crate::Link) or as a material on a canvas.
///
/// ```
/// let shader = temblor_compose::Shader::new("fade.wgsl", "
///     struct Params { amount: f32 }
///     var<uniform> params: Params;
///     var mask: texture_2d<f32>;
///
///     fn shade(in: Pixel) -> vec4f {
///         return in.color * mix(1.0, textureSample(mask, smooth_sampler, in.uv).r, params.amount);
///     }
/// ")?;
/// let half = shader.instance().with("amount", 0.5)?;
/// # Ok::<(), temblor_compose::ShaderError>(())
/// ```
///
/// Parameters are the members of one uniform struct. Neither it nor the textures have `@group` or `@binding`.
/// Colours have premultiplied alpha, in and out. Names that start with `chain` or `canvas` are taken, as are these:
///
/// | Name | In a filter | In a list or a material |
/// |---|---|---|
/// | `in.position: vec2f` | The pixel's centre in the target | The same |
/// | `in.uv: vec2f` | From 0 to 1 over the target | From 0 to 1 over the call's source rectangle |
/// | `in.color: vec4f` | The source picture here | What the call would paint: its image times its tint |
/// | `in.normal: vec3f` | (0, 0, 1) | From the image's normal map: x right, y down, z to the viewer |
/// | `source(uv) -> vec4f` | The source picture elsewhere, bilinear and clamped | The call's image elsewhere |
/// | `source_texel(vec2i) -> vec4f` | One of its texels, clamped | The same |
/// | `source_size() -> vec2f` | Its size in texels | The same |
/// | `smooth_sampler` | Bilinear and clamped, for your textures | The same |
///
/// A shader is plain data: it is checked with no GPU, and outlives a lost device. Clones share their text and their
/// pipelines, which are kept for the device that drew with them last.
#[derive(Clone)]
pub struct Shader(Arc<Shared>);

struct Shared {
    file: String,
    /// What the program was written against. Its names stay acceptable whatever is reloaded.
    first: Arc<Compiled>,
    latest: Mutex<Latest>,
    programs: Mutex<Option<Programs>>,
}

struct Latest {
    good: Arc<Compiled>,
    fault: Option<ShaderError>,
}

impl Shader {
    /// The longest text.
    pub const MOST_BYTES: usize = 128 * 1024;
    /// The most textures that one can declare.
    pub const MOST_TEXTURES: usize = 8;

    /// Checks `wgsl`. Errors call it `name`.
    pub fn new(name: &str, wgsl: &str) -> Result<Self, ShaderError> {
        let first = Arc::new(compile(name, wgsl)?);
        let latest = Mutex::new(Latest { good: first.clone(), fault: None });
        Ok(Self(Arc::new(Shared { file: name.into(), first, latest, programs: Mutex::default() })))
    }

    /// An instance whose parameters are all zero, and whose textures are transparent.
    pub fn instance(&self) -> ShaderInstance {
        ShaderInstance::new(self.clone())
    }

    /// Gives it, and so all its instances, a new text. If that has a fault, the last good one stays in use.
    /// Instances keep the values whose names and types are still there.
    pub fn replace(&self, wgsl: &str) -> Result<(), ShaderError> {
        let good = Arc::new(compile(&self.0.file, wgsl).inspect_err(|fault| self.note(fault))?);
        *lock(&self.0.latest) = Latest { good, fault: None };
        Ok(())
    }

    /// Why its newest text is not the one in use, if it is not: something to show on screen while editing.
    pub fn fault(&self) -> Option<ShaderError> {
        lock(&self.0.latest).fault.clone()
    }

    /// The name and type of each parameter, in order.
    pub fn parameters(&self) -> Vec<(String, ValueType)> {
        self.compiled().parameters.iter().map(|parameter| (parameter.name.clone(), parameter.kind)).collect()
    }

    /// The name of each texture, in order.
    pub fn textures(&self) -> Vec<String> {
        self.compiled().textures.clone()
    }

    /// How many ways it is ready to draw: one for each kind of link, format and blending that it has met, however
    /// many instances it has. All use on lists counts as one.
    pub fn pipeline_count(&self) -> usize {
        lock(&self.0.programs).as_ref().map_or(0, Programs::len)
    }

    fn compiled(&self) -> Arc<Compiled> {
        lock(&self.0.latest).good.clone()
    }

    fn note(&self, fault: &ShaderError) {
        lock(&self.0.latest).fault = Some(fault.clone());
    }

    fn error(&self, message: impl ToString) -> ShaderError {
        ShaderError::new(&self.0.file, message)
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Shader({})", self.0.file)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
