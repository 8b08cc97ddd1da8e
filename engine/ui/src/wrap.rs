//! Word wrap.

use temblor_console::unicode;

/// The rows of `text`: it breaks at line breaks, and at the last space that keeps a row within `columns`.
pub fn wrap(text: &[u8], columns: i32) -> impl Iterator<Item = &[u8]> + Clone {
    let columns = columns.max(1) as usize;
    text.split(|&byte| byte == b'\n').flat_map(move |line| {
        let (mut rest, is_unicode) = (Some(line.trim_ascii_end()), unicode(line).is_some());
        let space = move |&byte: &u8| byte == b' ' || (byte & 0x7f == b' ' && !is_unicode);
        std::iter::from_fn(move || {
            let line = rest.take()?;
            let end = fitting(line, is_unicode, columns);
            if line.len() <= end {
                return Some(line);
            }
            let space = line[..=end].iter().rposition(space).filter(|&at| at > 0);
            rest = Some(&line[space.map_or(end, |at| at + 1)..]);
            Some(&line[..space.unwrap_or(end)])
        })
    })
}

/// As much of the start of `text` as fits `columns`, without cutting a letter in two.
pub fn first_columns(text: &[u8], columns: usize) -> &[u8] {
    &text[..fitting(text, unicode(text).is_some(), columns)]
}

/// The columns that `text` takes.
pub fn columns_of(text: &[u8]) -> usize {
    if unicode(text).is_some() { text.iter().map(|&byte| columns_at(byte)).sum() } else { text.len() }
}

/// The bytes that fit. The first letter does if there is any room.
fn fitting(text: &[u8], is_unicode: bool, columns: usize) -> usize {
    if !is_unicode || columns == 0 {
        return text.len().min(columns);
    }
    let mut used = 0;
    let overflows = |&byte: &u8| {
        let (before, own) = (used, columns_at(byte));
        used += own;
        before > 0 && own > 0 && used > columns
    };
    text.iter().position(overflows).unwrap_or(text.len())
}

/// The columns of the letter that starts with this byte of UTF-8. Those from U+3000 on are mostly East Asian, and wide.
fn columns_at(byte: u8) -> usize {
    match byte {
        0x80..0xc0 => 0,
        0xe3.. => 2,
        _ => 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_break_at_spaces_and_long_words_are_cut() {
        let rows: Vec<_> = wrap(b"one two three\n\n abcdefghij x\r\n", 7).collect();
        assert_eq!(rows, ["one two", "three", "", " abcdef", "ghij x", ""].map(str::as_bytes));
        assert_eq!(wrap(b"abc", -5).count(), 3);
    }

    #[test]
    fn unicode_is_counted_and_cut_by_letters() {
        // The second byte of à is that of a tinted space.
        let rows: Vec<_> = wrap("один два триста\nvoilàvoilà\n鍵が必要です".as_bytes(), 8).collect();
        assert_eq!(rows, ["один два", "триста", "voilàvoi", "là", "鍵が必要", "です"].map(str::as_bytes));
        assert_eq!(wrap("鍵が".as_bytes(), 1).count(), 2);
        assert_eq!([0, 2, 9].map(|columns| first_columns("ключ".as_bytes(), columns).len()), [0, 4, 8]);
    }
}
