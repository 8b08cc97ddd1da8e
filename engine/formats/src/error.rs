//! Why a file was refused.

/// Why a file was refused. The caller adds the file's name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    /// The file ends before the named part does.
    #[error("the file ends in the middle of its {0}")]
    Truncated(&'static str),
    /// The file is of another kind, or of a version that is not supported.
    #[error("expected {expected}, found {found}")]
    WrongKind { expected: &'static str, found: String },
    /// A record points at something that does not exist.
    #[error("{what} {index} does not exist: there are {count}")]
    BadIndex { what: &'static str, index: i64, count: usize },
    /// A count or size is negative, or past its limit.
    #[error("{what} is {value}, outside {min} to {max}")]
    OutOfRange { what: &'static str, value: i64, min: usize, max: usize },
    /// Any other fault, in words.
    #[error("{0}")]
    Malformed(String),
}

pub(crate) type Result<T> = std::result::Result<T, FormatError>;

/// `index`, if it names one of `count` items.
pub(crate) fn checked_index(what: &'static str, index: impl Into<i64>, count: usize) -> Result<u32> {
    let index = index.into();
    u32::try_from(index).ok().filter(|&index| (index as usize) < count).ok_or(FormatError::BadIndex {
        what,
        index,
        count,
    })
}
