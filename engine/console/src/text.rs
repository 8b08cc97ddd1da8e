//! Quake's character set, and telling it from UTF-8.

use bstr::ByteSlice;

/// Text that is UTF-8 and more than ASCII. Quake's brown letters hardly ever read as that.
pub fn unicode(text: &[u8]) -> Option<&str> {
    // A brown M and digit, as in E1M1, would be an archaic Greek letter.
    let is_map_name = |text: &str| text.contains(|letter| ('\u{370}'..='\u{379}').contains(&letter));
    text.to_str().ok().filter(|text| !text.is_ascii() && !is_map_name(text))
}

/// Quake's characters, or UTF-8, as printable text and line breaks, so that game text cannot steer a terminal.
pub fn plain_text(text: &[u8]) -> String {
    let plain = |&byte: &u8| match byte & 0x7f {
        b'\n' | b'\r' if byte < 0x80 => '\n',
        b'\t' if byte < 0x80 => ' ',
        printable @ b' '..=b'~' => printable.into(),
        16 => '[',
        17 => ']',
        digit @ 18..=27 => (digit - 18 + b'0').into(),
        29..=31 => '-',
        _ => '.',
    };
    let printable = |letter: char| if letter.is_control() { plain(&(letter as u8)) } else { letter };
    unicode(text)
        .map_or_else(|| text.iter().map(plain).collect(), |text| text.chars().map(printable).collect())
}
