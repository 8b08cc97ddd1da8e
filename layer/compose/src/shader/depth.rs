//! naga limits how deep brackets go, but recurses without limit on three other things. Those are refused here, before
//! they can overflow the stack.

/// This many are safe on a thread's usual 2 MiB.
pub(super) const MOST_IN_A_ROW: usize = 200;

/// Where `text` first has too many signs in a row, too many `.x` or `[` in a statement, or too many `else if` in a
/// function. Comments count too: no real one comes near.
pub(super) fn first_excess(text: &str) -> Option<usize> {
    let (mut signs, mut accesses, mut branches) = (0, 0, 0);
    text.char_indices().filter(|(_, character)| !character.is_whitespace()).find_map(|(place, character)| {
        let rest = &text[place..];
        signs = if "-!~*&".contains(character) { signs + 1 } else { 0 };
        match character {
            ';' | '{' | '}' => accesses = 0,
            '[' => accesses += 1,
            '.' if rest[1..].trim_start().starts_with(char::is_alphabetic) => accesses += 1,
            'e' if rest.strip_prefix("else").is_some_and(|rest| rest.trim_start().starts_with("if")) => {
                branches += 1
            }
            'f' if rest.starts_with("fn ") => branches = 0,
            _ => {}
        }
        (signs.max(accesses).max(branches) > MOST_IN_A_ROW).then_some(place)
    })
}
