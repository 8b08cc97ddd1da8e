//! Entity text: blocks of `"key" "value"` pairs in braces. The first block is `worldspawn`.

use bstr::{BStr, ByteSlice};

use crate::error::{FormatError, Result};
use crate::text::{Token, Tokens, checked};

/// One block's pairs, in order. Keys have lost their trailing spaces.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Entity<'a> {
    pub pairs: Vec<(&'a BStr, &'a BStr)>,
}

impl<'a> Entity<'a> {
    /// The last value given for `key`.
    pub fn get(&self, key: &str) -> Option<&'a BStr> {
        self.pairs.iter().rev().find(|(name, _)| *name == key).map(|(_, value)| *value)
    }

    /// The last value given for any of `names`. An underscore in front of a key only hides it from game code.
    pub fn setting(&self, names: &[&str]) -> Option<&'a BStr> {
        let is_named =
            |key: &[u8]| names.iter().any(|name| name.as_bytes() == key.strip_prefix(b"_").unwrap_or(key));
        self.pairs.iter().rev().find(|(key, _)| is_named(key)).map(|&(_, value)| value)
    }
}

/// The first block of `text`, or an empty one if that cannot be read.
pub fn worldspawn(text: &[u8]) -> Entity<'_> {
    next_block(&mut Tokens::new(text)).ok().flatten().unwrap_or_default()
}

/// Every block of `text`.
pub fn parse(text: &[u8]) -> Result<Vec<Entity<'_>>> {
    let mut tokens = Tokens::new(checked(text)?);
    let mut entities = Vec::new();
    loop {
        match next_block(&mut tokens) {
            Ok(Some(entity)) => entities.push(entity),
            Ok(None) => return Ok(entities),
            Err(fault) => return Err(FormatError::Malformed(format!("entity {}: {fault}", entities.len()))),
        }
    }
}

/// The next block, or `None` at the end of the text.
pub fn next_block<'a>(tokens: &mut Tokens<'a>) -> Result<Option<Entity<'a>>> {
    let fault = |text: String| Err(FormatError::Malformed(text));
    // Between blocks, the peers take bytes with the high bit for blanks.
    match tokens.find(|token| !matches!(token, Token::Word(word) if word.iter().all(|byte| !byte.is_ascii())))
    {
        None => return Ok(None),
        Some(Token::Open) => {}
        Some(Token::Close) => return fault("expected {, found }".into()),
        Some(Token::Word(word)) => return fault(format!("expected {{, found {:?}", shortened(word))),
    }
    let start = tokens.clone();
    read_pairs(tokens, |_| false)
        .or_else(|fault| {
            // A value with quotes in it may have left an odd number of words.
            *tokens = start;
            read_pairs(tokens, |word| word.ends_with(b"\"")).map_err(|_| fault)
        })
        .map(Some)
}

/// The rest of a block, without the words in the place of a key that are `stray`.
fn read_pairs<'a>(tokens: &mut Tokens<'a>, stray: impl Fn(&[u8]) -> bool) -> Result<Entity<'a>> {
    let fault = |text: String| Err(FormatError::Malformed(text));
    let mut entity = Entity::default();
    loop {
        match tokens.next() {
            Some(Token::Close) => return Ok(entity),
            None | Some(Token::Open) => return fault("its closing } is missing".into()),
            Some(Token::Word(word)) if stray(word) => {}
            Some(Token::Word(key)) => match tokens.next() {
                Some(Token::Word(value)) => entity.pairs.push((key.trim_ascii_end().as_bstr(), value)),
                _ => return fault(format!("the key {:?} has no value", shortened(key))),
            },
        }
    }
}

fn shortened(word: &BStr) -> &BStr {
    &word[..word.len().min(40)]
}
