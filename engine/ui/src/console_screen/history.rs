//! The lines that were typed before.

use std::collections::VecDeque;

use bstr::ByteSlice;
use temblor_formats::text::without_bom;

use crate::editor::Editor;

const MAX_LINES: usize = 500;

#[derive(Debug, Default)]
pub struct History {
    /// Newest first.
    lines: VecDeque<Vec<u8>>,
    /// How many lines back the editor's line is from; 0 is the draft.
    age: usize,
    draft: Vec<u8>,
}

impl History {
    pub fn add(&mut self, line: &[u8]) {
        self.age = 0;
        if !line.trim_ascii().is_empty() && self.lines.front().is_none_or(|last| last != line) {
            self.lines.truncate(MAX_LINES - 1);
            self.lines.push_front(line.to_vec());
        }
    }

    /// Puts the line `steps` older in the editor. What was being typed comes back below the newest.
    pub fn browse(&mut self, steps: isize, editor: &mut Editor) {
        let Some(age) = self.age.checked_add_signed(steps).filter(|&age| age <= self.lines.len()) else {
            return;
        };
        if self.age == 0 {
            self.draft = editor.take();
        }
        self.age = age;
        editor.set(age.checked_sub(1).map_or(&self.draft, |index| &self.lines[index]));
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.lines.iter().rev().flat_map(|line| line.iter().copied().chain([b'\n'])).collect()
    }

    pub fn from_bytes(text: &[u8]) -> Self {
        let mut history = Self::default();
        without_bom(text).lines().for_each(|line| history.add(line));
        history
    }
}
