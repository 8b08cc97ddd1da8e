//! Checking a user's WGSL, with no GPU, and finding what it asks for.
//!
//! The user's text always comes first and ours is appended, so its lines keep their numbers.

use std::error::Error;

use wgpu::naga::{self, AddressSpace, Module, Span, TypeInner};

use super::depth::{MOST_IN_A_ROW, first_excess};
use super::{Place, Shader, ShaderError, ValueType};

pub(super) const PIXEL_WGSL: &str = include_str!("pixel.wgsl");
pub(super) const PICTURE_WGSL: &str = include_str!("picture.wgsl");

/// In group 1, after the sampler.
pub(super) const PARAMETERS_BINDING: u32 = 1;
/// OpenGL promises no more for a uniform block.
const MOST_PARAMETER_BYTES: u32 = 16384;
const SIGNATURE: &str = "`fn shade(in: Pixel) -> vec4f`";

/// A shader that is known to be sound.
#[derive(Debug, Default)]
pub(super) struct Compiled {
    /// The user's text, with bindings written in.
    pub wgsl: String,
    pub parameters: Vec<Parameter>,
    pub parameter_bytes: u32,
    /// In the order of their bindings, which follow that of the parameters.
    pub textures: Vec<String>,
}

#[derive(Debug)]
pub(super) struct Parameter {
    pub name: String,
    pub kind: ValueType,
    pub offset: usize,
}

pub(super) fn compile(file: &str, text: &str) -> Result<Compiled, ShaderError> {
    if text.len() > Shader::MOST_BYTES {
        return Err(ShaderError::new(
            file,
            format_args!("a shader may have at most {} bytes", Shader::MOST_BYTES),
        ));
    }
    let source = Source { file, text: text.trim_start_matches('\u{feff}') };
    if let Some(offset) = first_excess(source.text) {
        let message = format_args!(
            "over {MOST_IN_A_ROW} signs, accesses or `else if`s follow one another: split them up"
        );
        return Err(ShaderError {
            place: Some(Place::at(source.text, offset)),
            ..ShaderError::new(file, message)
        });
    }
    let mut module = source.parse()?;
    source.check_functions(&module)?;
    let compiled = source.bind(&mut module)?;
    let mut validator = naga::valid::Validator::new(
        naga::valid::ValidationFlags::all(),
        naga::valid::Capabilities::default(),
    );
    validator.validate(&module).map_err(|error| {
        let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
        let message = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
        // The spans go from the whole function to the expression at fault.
        source.fault(
            error.spans().map(|&(span, _)| span).filter(|&span| source.offset(span).is_some()).last(),
            message,
        )
    })?;
    Ok(compiled)
}

struct Source<'a> {
    file: &'a str,
    text: &'a str,
}

impl Source<'_> {
    /// Where `span` starts, if that is in the user's text.
    fn offset(&self, span: Span) -> Option<usize> {
        span.to_range().map(|range| range.start).filter(|&start| start < self.text.len())
    }

    fn fault(&self, span: Option<Span>, message: impl ToString) -> ShaderError {
        let place = span.and_then(|span| self.offset(span)).map(|offset| Place::at(self.text, offset));
        ShaderError { place, ..ShaderError::new(self.file, message) }
    }

    fn parse(&self) -> Result<Module, ShaderError> {
        naga::front::wgsl::parse_str(&[self.text, PIXEL_WGSL, PICTURE_WGSL].join("\n")).map_err(|error| {
            match error.labels().find(|&(span, _)| self.offset(span).is_some()) {
                Some((span, _)) => {
                    let words: Vec<_> = std::iter::once(error.message()).chain(error.notes()).collect();
                    self.fault(Some(span), words.join("; "))
                }
                None if error.labels().len() == 0 => {
                    self.fault(None, format_args!("{}; are brackets nested very deep?", error.message()))
                }
                // Our own text is sound, so the user's has run on into it.
                None => ShaderError {
                    place: Some(Place::at(self.text, self.text.trim_end().len())),
                    ..ShaderError::new(
                        self.file,
                        "the text ends too soon: a `}`, `)`, `;` or `*/` is missing",
                    )
                },
            }
        })
    }

    fn check_functions(&self, module: &Module) -> Result<(), ShaderError> {
        if let Some(entry) = module.entry_points.first() {
            let message = format_args!(
                "`{}` is an entry point; write {SIGNATURE} with no attributes instead",
                entry.name
            );
            return Err(self.fault(None, message));
        }
        if let Some((handle, _)) = module.overrides.iter().next() {
            let message = "nothing sets an `override` here; use a `const` or a parameter";
            return Err(self.fault(Some(module.overrides.get_span(handle)), message));
        }
        let Some((handle, shade)) =
            module.functions.iter().find(|(_, function)| function.name.as_deref() == Some("shade"))
        else {
            return Err(self.fault(None, format_args!("a shader needs {SIGNATURE}")));
        };
        let takes_pixel =
            matches!(&shade.arguments[..], [only] if module.types[only.ty].name.as_deref() == Some("Pixel"));
        let result = shade.result.as_ref().and_then(|result| value_type(module, result.ty));
        if !takes_pixel || result != Some(ValueType::Vector(4)) {
            return Err(
                self.fault(Some(module.functions.get_span(handle)), format_args!("it must be {SIGNATURE}"))
            );
        }
        Ok(())
    }

    /// Gives each of the user's resources a binding, both in `module` and in the text.
    fn bind(&self, module: &mut Module) -> Result<Compiled, ShaderError> {
        let span = |handle| module.global_variables.get_span(handle);
        let resources =
            module.global_variables.iter().filter(|(_, variable)| variable.space != AddressSpace::Private);
        let mut resources: Vec<_> =
            resources.filter_map(|(handle, _)| Some((self.offset(span(handle))?, handle))).collect();
        resources.sort_unstable();

        let (mut compiled, mut copied) = (Compiled::default(), 0);
        for (offset, handle) in resources {
            let span = module.global_variables.get_span(handle);
            let binding = compiled
                .admit(module, &module.global_variables[handle])
                .map_err(|why| self.fault(Some(span), why))?;
            module.global_variables[handle].binding = Some(naga::ResourceBinding { group: 1, binding });
            compiled.wgsl += &format!("{}@group(1) @binding({binding}) ", &self.text[copied..offset]);
            copied = offset;
        }
        compiled.wgsl += &self.text[copied..];
        Ok(compiled)
    }
}

impl Compiled {
    /// Notes a resource and gives its binding, or says why there is none.
    fn admit(&mut self, module: &Module, variable: &naga::GlobalVariable) -> Result<u32, String> {
        const FLAT: TypeInner = TypeInner::Image {
            dim: naga::ImageDimension::D2,
            arrayed: false,
            class: naga::ImageClass::Sampled { kind: naga::ScalarKind::Float, multi: false },
        };
        match (&module.types[variable.ty].inner, variable.space) {
            _ if variable.binding.is_some() => {
                Err("leave out @group and @binding: they are given for you".into())
            }
            (TypeInner::Struct { members, span }, AddressSpace::Uniform) if self.parameters.is_empty() => {
                if *span > MOST_PARAMETER_BYTES {
                    return Err(format!("parameters may take at most {MOST_PARAMETER_BYTES} bytes"));
                }
                self.parameters =
                    members.iter().map(|member| parameter(module, member)).collect::<Result<_, _>>()?;
                self.parameter_bytes = *span;
                Ok(PARAMETERS_BINDING)
            }
            (_, AddressSpace::Uniform) => {
                Err("put all parameters in one struct: `var<uniform> params: Params;`".into())
            }
            (inner, _) if *inner == FLAT && self.textures.len() < Shader::MOST_TEXTURES => {
                self.textures.push(variable.name.clone().unwrap_or_default());
                Ok(PARAMETERS_BINDING + self.textures.len() as u32)
            }
            _ => Err(format!(
                "a shader can have one `var<uniform>` and up to {} of `texture_2d<f32>`; sample them with `smooth_sampler`",
                Shader::MOST_TEXTURES
            )),
        }
    }
}

fn parameter(module: &Module, member: &naga::StructMember) -> Result<Parameter, String> {
    let name = member.name.clone().unwrap_or_default();
    let kind = value_type(module, member.ty).ok_or_else(|| {
        format!(
            "the parameter `{name}` must be an f32, i32, u32, vec2f, vec3f, vec4f, mat4x4f or array<vec4f, N>"
        )
    })?;
    Ok(Parameter { name, kind, offset: member.offset as usize })
}

fn value_type(module: &Module, ty: naga::Handle<naga::Type>) -> Option<ValueType> {
    use naga::{ArraySize, Scalar, VectorSize::Quad};
    Some(match module.types[ty].inner {
        TypeInner::Scalar(Scalar::F32) => ValueType::F32,
        TypeInner::Scalar(Scalar::I32) => ValueType::I32,
        TypeInner::Scalar(Scalar::U32) => ValueType::U32,
        TypeInner::Vector { size, scalar: Scalar::F32 } => ValueType::Vector(size as usize),
        TypeInner::Matrix { columns: Quad, rows: Quad, scalar: Scalar::F32 } => ValueType::Matrix,
        TypeInner::Array { base, size: ArraySize::Constant(length), .. }
            if value_type(module, base) == Some(ValueType::Vector(4)) =>
        {
            ValueType::Array(length.get() as usize)
        }
        _ => return None,
    })
}
