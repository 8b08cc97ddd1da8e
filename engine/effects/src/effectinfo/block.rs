//! The text of `effectinfo.txt`, as blocks in the file's own terms and units.

use bstr::{BStr, ByteSlice};
use temblor_formats::text::{self, Token, Tokens, leading_number};
use temblor_particles::{Blend, Medium};

/// DarkPlaces takes as many.
const MOST_BLOCKS: usize = 8192;
const WHITE: f32 = 0xff_ffff as f32;

/// What `type` says besides a blend and a shape.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Plain,
    /// Ends at a wall, and marks it.
    Blood,
    /// Ends outside a liquid.
    Bubble,
    /// Ends at a wall.
    Weather,
    /// Lasts one frame.
    Glint,
    Decal,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Orientation {
    #[default]
    Billboard,
    Spark,
    Oriented,
    Beam,
}

const TYPES: [(&str, (Kind, Blend, Orientation)); 12] = [
    ("alphastatic", (Kind::Plain, Blend::Alpha, Orientation::Billboard)),
    ("static", (Kind::Plain, Blend::Add, Orientation::Billboard)),
    ("smoke", (Kind::Plain, Blend::Add, Orientation::Billboard)),
    ("spark", (Kind::Plain, Blend::Add, Orientation::Spark)),
    ("beam", (Kind::Plain, Blend::Add, Orientation::Beam)),
    ("rain", (Kind::Weather, Blend::Add, Orientation::Spark)),
    ("raindecal", (Kind::Plain, Blend::Add, Orientation::Oriented)),
    ("snow", (Kind::Weather, Blend::Add, Orientation::Billboard)),
    ("bubble", (Kind::Bubble, Blend::Add, Orientation::Billboard)),
    ("blood", (Kind::Blood, Blend::Darken, Orientation::Billboard)),
    ("decal", (Kind::Decal, Blend::Darken, Orientation::Oriented)),
    ("entityparticle", (Kind::Glint, Blend::Alpha, Orientation::Billboard)),
];
const BLENDS: [(&str, Blend); 3] = [("alpha", Blend::Alpha), ("add", Blend::Add), ("invmod", Blend::Darken)];
const ORIENTATIONS: [(&str, Orientation); 4] = [
    ("billboard", Orientation::Billboard),
    ("spark", Orientation::Spark),
    ("oriented", Orientation::Oriented),
    ("beam", Orientation::Beam),
];

/// Declares the settings that are numbers, each with its default.
macro_rules! block {
    ($($key:ident: $count:literal = $default:expr,)*) => {
        /// A colour is one number, `0xRRGGBB`, which a float holds exactly.
        #[derive(Debug, Clone)]
        pub struct Block {
            /// In lower case.
            pub name: String,
            pub kind: Kind,
            pub blend: Blend,
            pub orientation: Orientation,
            pub medium: Medium,
            $(pub $key: [f32; $count],)*
        }

        impl Block {
            fn new(name: String) -> Self {
                let (kind, blend, orientation) = TYPES[0].1;
                Self { name, kind, blend, orientation, medium: Medium::Any, $($key: $default,)* }
            }

            fn numbers(&mut self, key: &str) -> Option<&mut [f32]> {
                match key {
                    $(stringify!($key) => Some(&mut self.$key),)*
                    _ => None,
                }
            }
        }
    };
}

block! {
    count: 1 = [0.0],
    countabsolute: 1 = [0.0],
    trailspacing: 1 = [0.0],
    color: 2 = [WHITE; 2],
    tex: 2 = [63.0; 2],
    size: 2 = [1.0; 2],
    sizeincrease: 1 = [0.0],
    alpha: 3 = [0.0, 256.0, 256.0],
    time: 2 = [f32::MAX; 2],
    gravity: 1 = [0.0],
    bounce: 1 = [0.0],
    airfriction: 1 = [0.0],
    liquidfriction: 1 = [0.0],
    stretchfactor: 1 = [1.0],
    rotate: 4 = [0.0, 360.0, 0.0, 0.0],
    originoffset: 3 = [0.0; 3],
    relativeoriginoffset: 3 = [0.0; 3],
    originjitter: 3 = [0.0; 3],
    velocityoffset: 3 = [0.0; 3],
    relativevelocityoffset: 3 = [0.0; 3],
    velocityjitter: 3 = [0.0; 3],
    velocitymultiplier: 1 = [0.0],
    lightradius: 1 = [0.0],
    lightradiusfade: 1 = [0.0],
    lighttime: 1 = [f32::MAX],
    lightcolor: 3 = [1.0; 3],
    lightshadow: 1 = [1.0],
    staintex: 2 = [-1.0; 2],
    staincolor: 2 = [-1.0; 2],
    stainalpha: 2 = [1.0; 2],
    stainsize: 2 = [2.0; 2],
}

impl Block {
    fn set(&mut self, key: &str, words: &[&BStr]) -> Result<(), String> {
        match key {
            "type" => {
                (self.kind, self.blend, self.orientation) = one_of(&TYPES, key, words)?;
                if self.kind == Kind::Blood {
                    self.gravity = [1.0];
                }
            }
            "blend" => self.blend = one_of(&BLENDS, key, words)?,
            "orientation" => self.orientation = one_of(&ORIENTATIONS, key, words)?,
            "underwater" => self.medium = Medium::Liquid,
            "notunderwater" => self.medium = Medium::Air,
            "stainless" => self.staintex = [-2.0; 2],
            "lightcubemapnum" | "lightcorona" | "forcenearest" => {}
            _ => {
                let place = self.numbers(key).ok_or_else(|| format!("there is no setting `{key}`"))?;
                if place.len() != words.len() {
                    return Err(format!("`{key}` needs {} numbers, and has {}", place.len(), words.len()));
                }
                let numbers =
                    words.iter().map(|word| number(word).ok_or_else(|| format!("`{word}` is not a number")));
                place.copy_from_slice(&numbers.collect::<Result<Vec<_>, _>>()?);
                if key == "trailspacing" && self.trailspacing[0] > 0.0 {
                    self.count = [self.trailspacing[0].recip()];
                }
            }
        }
        Ok(())
    }
}

fn one_of<T: Copy>(choices: &[(&str, T)], key: &str, words: &[&BStr]) -> Result<T, String> {
    let is_named = |name: &str| matches!(words, [word] if word.eq_ignore_ascii_case(name.as_bytes()));
    choices.iter().find(|(name, _)| is_named(name)).map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        format!("`{key}` is one of {}", names.join(", "))
    })
}

/// As C reads it: whatever follows the digits is passed over.
pub fn number(word: &[u8]) -> Option<f32> {
    if let [b'0', b'x' | b'X', rest @ ..] = word {
        let digits = rest.iter().map_while(|&digit| char::from(digit).to_digit(16));
        return digits.reduce(|sum, digit| sum << 4 | digit).map(|value| (value & 0xff_ffff) as f32);
    }
    let first = word.iter().find(|byte| !b"+-.".contains(byte))?;
    Some(leading_number(word) as f32).filter(|number| first.is_ascii_digit() && number.is_finite())
}

/// The words of each line that has any, with its number.
pub fn lines(text: &[u8]) -> impl Iterator<Item = (usize, Vec<&BStr>)> {
    let (mut tokens, mut line) = (Tokens::new(text), 1);
    let words = std::iter::from_fn(move || {
        let (before, token) = (tokens.rest(), tokens.next()?);
        line += text::lines(&before[..before.len() - tokens.rest().len()]).skip(1).count();
        Some(match token {
            Token::Word(word) => (line, word),
            Token::Open => (line, "{".into()),
            Token::Close => (line, "}".into()),
        })
    });
    let mut words = words.peekable();
    std::iter::from_fn(move || {
        let (line, first) = words.next()?;
        let rest = std::iter::from_fn(|| words.next_if(|&(own, _)| own == line).map(|(_, word)| word));
        Some((line, [first].into_iter().chain(rest).collect()))
    })
}

/// `fault` is told of each line that is left out.
pub fn parse(text: &[u8], mut fault: impl FnMut(usize, String)) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (line, words) in lines(text) {
        let key = words[0].to_str_lossy().to_ascii_lowercase();
        if key == "effect" && blocks.len() == MOST_BLOCKS {
            fault(line, format!("a file may have {MOST_BLOCKS} blocks; the rest is left out"));
            break;
        } else if key == "effect" {
            blocks.push(Block::new(
                words.get(1).map(|name| name.to_str_lossy().to_ascii_lowercase()).unwrap_or_default(),
            ));
            if words.len() != 2 {
                fault(line, "`effect` needs one name".into());
            }
        } else {
            let too_early = || Err(format!("`{key}` comes before any `effect`"));
            let outcome =
                blocks.last_mut().map_or_else(too_early, |block: &mut Block| block.set(&key, &words[1..]));
            outcome.unwrap_or_else(|cause| fault(line, cause));
        }
    }
    blocks
}
