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

/// `value`, if it is within its limit.
pub(crate) fn at_most(what: &'static str, value: usize, max: usize) -> Result<usize> {
    if value <= max {
        Ok(value)
    } else {
        Err(FormatError::OutOfRange { what, value: value as i64, min: 0, max })
    }
}

/// Refuses a file that starts as a kind of archive that Temblor cannot unpack.
pub fn refuse_other_archives(start: &[u8]) -> Result<()> {
    other_archive(start)
        .map_or(Ok(()), |kind| Err(FormatError::Malformed(format!("it is {kind}; unpack it first"))))
}

fn other_archive(start: &[u8]) -> Option<&'static str> {
    Some(match start {
        [b'7', b'z', 0xbc, 0xaf, ..] => "a 7z archive",
        [b'R', b'a', b'r', b'!', ..] => "a RAR archive",
        [b'D', b'Z', 1 | 2, ..] => "a Dzip archive",
        [0x1f, 0x8b, 8, ..] => "a gzip archive",
        [0xfd, b'7', b'z', b'X', ..] => "an xz archive",
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => "a bzip2 archive",
        _ => return None,
    })
}

/// Names the kind of file that starts with `magic`.
pub(crate) fn describe(magic: [u8; 4]) -> String {
    let kind = match &magic {
        b"IDP2" => "a Quake II model (MD2)",
        b"IDP3" => "a Quake III model (MD3)",
        b"INTE" => "an Inter-Quake model (IQM)",
        b"MD5V" => "a Doom 3 model (MD5)",
        b"IDST" => "a Half-Life model",
        b"RAPO" => "a Hexen II model",
        b"DARK" | b"ZYMO" => "a DarkPlaces model (DPM or ZYM)",
        b"ACTR" => "an Unreal model (PSK)",
        b"IDS2" => "a Quake II sprite",
        b"IBSP" | b"QBSP" => "a Quake II or Quake III map",
        b"RBSP" | b"FBSP" => "a Raven or Qfusion map",
        b"VBSP" => "a Source map",
        b" 46Q" => "a Quake 64 map",
        [30, 0, 0, 0] => "a Half-Life map",
        [23 | 28, 0, 0, 0] => "a map for a test release of Quake",
        b"WAD3" => "a Half-Life WAD",
        b"IWAD" | b"PWAD" => "a Doom WAD",
        b"PK\x03\x04" => "a zip archive",
        _ => {
            let unknown = || format!("a file that starts with \"{}\"", magic.escape_ascii());
            return other_archive(&magic).map_or_else(unknown, str::to_owned);
        }
    };
    kind.to_owned()
}
