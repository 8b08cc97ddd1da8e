//! Word wrap.

/// The rows of `text`: it breaks at line breaks, and at the last space that keeps a row within `columns`.
pub fn wrap(text: &[u8], columns: i32) -> impl Iterator<Item = &[u8]> + Clone {
    let columns = columns.max(1) as usize;
    text.split(|&byte| byte == b'\n').flat_map(move |line| {
        let mut rest = Some(line.trim_ascii_end());
        std::iter::from_fn(move || {
            let line = rest.take()?;
            if line.len() <= columns {
                return Some(line);
            }
            let space = line[..=columns].iter().rposition(|&byte| byte & 0x7f == b' ').filter(|&at| at > 0);
            rest = Some(&line[space.map_or(columns, |at| at + 1)..]);
            Some(&line[..space.unwrap_or(columns)])
        })
    })
}

#[cfg(test)]
mod tests {
    use super::wrap;

    #[test]
    fn rows_break_at_spaces_and_long_words_are_cut() {
        let rows: Vec<_> = wrap(b"one two three\n\n abcdefghij x\r\n", 7).collect();
        assert_eq!(rows, ["one two", "three", "", " abcdef", "ghij x", ""].map(str::as_bytes));
        assert_eq!(wrap(b"abc", -5).count(), 3);
    }
}
