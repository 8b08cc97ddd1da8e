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
    #[error("protocol {0} is not 15, 666 or 999")]
    UnknownProtocol(i32),
    #[error("not a demo: its first line is not a CD track number")]
    NotADemo,
}
