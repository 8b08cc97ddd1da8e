/// A mistake in an effect's file, or a failure to read or write it. It prints as `file:line: cause`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {cause}", line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct Error {
    /// The file's name, as it was given.
    pub file: String,
    /// The line, from 1, if the fault lies in one.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl Error {
    pub(crate) fn of_file(path: &std::path::Path, cause: impl ToString) -> Self {
        Self { file: path.display().to_string(), line: None, cause: cause.to_string() }
    }
}
