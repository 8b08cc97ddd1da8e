//! DarkPlaces' `effectinfo.txt`, read into the descriptions that effect files give.
//!
//! The file is a list of blocks, each begun by `effect NAME` and followed by one setting to a line. A block is one
//! kind of particle, a beam or a decal, and perhaps a light. All blocks of one name make one effect.

mod block;
mod convert;
mod font;

use std::collections::BTreeMap;

use temblor_particles::Effect;

use self::font::Font;
use crate::reading::check_text;
use crate::{Found, Reading};

/// The file's name. A map may add to it with `maps/MAP_effectinfo.txt`.
pub const FILE: &str = "effectinfo.txt";
const MOST_FAULTS: usize = 20;

/// The effects in `text`, which is that of the file `name`, by their names in lower case. A line with a mistake is
/// left out and adds to `faults`.
pub fn read(
    reading: &mut Reading,
    name: &str,
    text: &[u8],
    faults: &mut Vec<String>,
) -> Result<BTreeMap<String, Effect>, String> {
    check_text(name, text)?;
    Ok(effects_of(&blocks_in(name, text, faults), reading, faults))
}

fn blocks_in(name: &str, text: &[u8], faults: &mut Vec<String>) -> Vec<block::Block> {
    let mut count = 0;
    let blocks = block::parse(text, |line, cause| {
        count += 1;
        if count <= MOST_FAULTS {
            faults.push(format!("{name}:{line}: {cause}"));
        }
    });
    if count > MOST_FAULTS {
        faults.push(format!("{name}: {} more lines have mistakes", count - MOST_FAULTS));
    }
    blocks
}

fn effects_of(
    blocks: &[block::Block],
    reading: &mut Reading,
    faults: &mut Vec<String>,
) -> BTreeMap<String, Effect> {
    let mut effects = BTreeMap::<_, Effect>::new();
    if !blocks.is_empty() {
        let mut font = Font::read(reading, faults);
        blocks
            .iter()
            .for_each(|block| block.add_to(effects.entry(block.name.clone()).or_default(), &mut font));
    }
    effects.values_mut().for_each(Effect::clamp);
    effects
}

/// The game's effects together with those of `map`.
pub(crate) fn of_map(
    reading: &mut Reading,
    map: &str,
    faults: &mut Vec<String>,
) -> Result<Vec<(String, Found)>, String> {
    let (mut blocks, mut homes) = (Vec::new(), BTreeMap::new());
    for file in [FILE.to_owned(), format!("maps/{map}_{FILE}")] {
        let Some(text) = reading.text(&file)? else { continue };
        let own = blocks_in(&file, &text, faults);
        let home = (reading.files.rank_of(&file).unwrap_or(0), std::sync::Arc::<str>::from(file));
        homes.extend(own.iter().map(|block| (block.name.clone(), home.clone())));
        blocks.extend(own);
    }
    let found = |(name, effect): (String, Effect)| {
        let (rank, file) = homes[&name].clone();
        (name, Found { effect: effect.into(), file: Some(file), rank })
    };
    Ok(effects_of(&blocks, reading, faults).into_iter().map(found).collect())
}
