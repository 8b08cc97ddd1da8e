//! Quake's file formats: bytes to checked data, with no I/O.
