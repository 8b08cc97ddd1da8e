//! The small text files that lie beside a model. All take `//` comments and blank lines.

use bstr::ByteSlice;

use super::Clip;
use crate::FormatError;
use crate::error::Result;

/// The lines that say something, each with its number.
fn lines(text: &[u8]) -> impl Iterator<Item = (usize, String)> {
    let bare = |line: &[u8]| {
        line.split_once_str("//").map_or(line, |(before, _)| before).trim_ascii().to_str_lossy().into()
    };
    (1..).zip(crate::text::lines(text).map(bare)).filter(|(_, line): &(usize, String)| !line.is_empty())
}

fn unquoted(word: &str) -> String {
    word.trim().trim_matches('"').into()
}

/// A `.skin` file: surfaces' names with their images, as `NAME,IMAGE` or `replace "NAME" "IMAGE"`. Released ones have
/// headings and glows too, which are passed over.
pub fn skin(text: &[u8]) -> Vec<(String, String)> {
    let entry = |(_, line): (usize, String)| {
        let replaced = || {
            let (keyword, rest) = line.split_once(char::is_whitespace)?;
            let rest = keyword.eq_ignore_ascii_case("replace").then_some(rest.trim_start())?;
            rest.strip_prefix('"')
                .map_or_else(|| rest.split_once(char::is_whitespace), |rest| rest.split_once('"'))
        };
        let (name, image) = line.split_once(',').or_else(replaced)?;
        let (image, name) = (unquoted(image), unquoted(name));
        let stem = image.rsplit_once('.').map_or(&image[..], |(stem, _)| stem).to_ascii_lowercase();
        (!stem.ends_with("_glow") && !stem.ends_with("_luma")).then_some((name, image))
    };
    lines(text).filter_map(entry).collect()
}

/// A `.framegroups` file: for each frame its first pose, their number, and maybe a rate, 0 not to loop, and a name.
/// Runs are cut to `poses`.
pub fn frame_groups(text: &[u8], poses: u32) -> Result<Vec<Clip>> {
    const DARKPLACES_RATE: f32 = 20.0;
    let group = |line: &str| {
        let mut words = line.split_whitespace();
        let first = words.next()?.parse::<u32>().ok()?.min(poses);
        let count = words.next()?.parse::<u32>().ok()?.min(poses - first);
        let rate = words.next().map_or(Some(DARKPLACES_RATE), |word| word.parse().ok())?;
        let loops = words.next().is_none_or(|word| word != "0");
        Some(Clip { name: words.next().map(unquoted).unwrap_or_default(), first, count, rate, loops })
    };
    lines(text)
        .map(|(number, line)| {
            group(&line).ok_or_else(|| {
                FormatError::Malformed(format!("line {number}: expected FIRST COUNT RATE LOOP"))
            })
        })
        .collect()
}

/// An `.animations` file: a file's name on each line.
pub fn animations(text: &[u8]) -> Vec<String> {
    lines(text).map(|(_, line)| unquoted(&line)).collect()
}
