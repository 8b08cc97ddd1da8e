use std::fmt;

/// What is wrong with a shader, or with what it was given. It prints as `file:line:column: message`, with the line.
#[derive(Clone, PartialEq, Eq)]
pub struct ShaderError {
    /// The shader's path, or the name that it was given.
    pub file: String,
    /// Where in its text the fault is, if it is at any one place.
    pub place: Option<Place>,
    /// The fault.
    pub message: String,
}

/// A place in a shader's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The character in it, from 1.
    pub column: usize,
    /// The line's text.
    pub text: String,
}

impl Place {
    pub(super) fn at(text: &str, offset: usize) -> Self {
        let start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
        Self {
            line: text[..start].matches('\n').count() + 1,
            column: text[start..offset].chars().count() + 1,
            text: text[start..].lines().next().unwrap_or_default().into(),
        }
    }
}

impl ShaderError {
    pub(crate) fn new(file: &str, message: impl ToString) -> Self {
        Self { file: file.into(), place: None, message: message.to_string() }
    }
}

impl fmt::Display for ShaderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, place, message } = self;
        match place {
            Some(Place { line, column, text }) => {
                write!(f, "{file}:{line}:{column}: {message}\n    {:.120}", text.trim())
            }
            None => write!(f, "{file}: {message}"),
        }
    }
}

/// As its message, which is what `main` and `unwrap` print.
impl fmt::Debug for ShaderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl std::error::Error for ShaderError {}
