//! Why bytes were refused.

/// Why bytes are not a message or a demo.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("a message is cut short")]
    CutShort,
    #[error("unknown server message {0}")]
    UnknownServerMessage(u8),
    #[error("unknown client message {0}")]
    UnknownClientMessage(u8),
    #[error("unknown temporary entity {0}")]
    UnknownTempEntity(u8),
    #[error("protocol {0}{whose} is not 15, 666 or 999", whose = whose(*.0))]
    UnknownProtocol(i32),
    #[error("not a demo: its first line is not a CD track number")]
    NotADemo,
    #[error("it is {0}, not a Quake demo")]
    OtherDemo(&'static str),
}

fn whose(protocol: i32) -> &'static str {
    match (protocol, &protocol.to_le_bytes()) {
        (_, b"FTEX" | b"FTE2") => ", which has FTE's extensions,",
        (24..=28, _) => ", QuakeWorld's,",
        (18 | 19, _) => ", Hexen II's,",
        (96 | 97 | 3500..=3504, _) => ", one of DarkPlaces',",
        (10000..=10002, _) => ", one of BJP Quake's,",
        _ => "",
    }
}
