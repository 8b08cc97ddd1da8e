//! Quake's checksum.

/// CRC-16/CCITT-FALSE, which names `.ent` files and identifies game code.
pub fn crc16(bytes: &[u8]) -> u16 {
    bytes.iter().fold(0xffff, |crc, &byte| {
        (0..8).fold(crc ^ (u16::from(byte) << 8), |crc, _| (crc << 1) ^ ((crc >> 15) * 0x1021))
    })
}

#[test]
fn gives_the_standard_check_value() {
    assert_eq!(crc16(b"123456789"), 0x29b1);
}
