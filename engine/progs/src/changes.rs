//! Notes which edicts have been written to, so that tables made from their fields can keep up without a scan.

use bytemuck::Zeroable;

/// Covers every edict.
const EDICTS: usize = 1 << 15;
const GROUP: usize = 64;

/// One of eight readers of [`Edicts::take_changes`](crate::Edicts::take_changes), each of which is told of
/// every change once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Watcher(u8);

impl Watcher {
    /// Watcher `number`, from 0 to 7.
    pub const fn new(number: u8) -> Self {
        assert!(number < 8);
        Self(number)
    }
}

/// A byte for each edict and for each group of them, with a bit for each watcher that has yet to see it.
#[derive(Debug, Clone, Zeroable)]
pub(crate) struct Changes {
    groups: [u8; EDICTS / GROUP],
    edicts: [u8; EDICTS],
}

impl Changes {
    #[inline(always)]
    pub fn note(&mut self, edict: usize) {
        self.edicts[edict % EDICTS] = !0;
        self.groups[edict % EDICTS / GROUP] = !0;
    }

    /// Visits in order those of the first `count` edicts that are news to `watcher`.
    #[inline]
    pub fn take(&mut self, watcher: Watcher, count: usize, mut visit: impl FnMut(usize)) {
        take_marks(&mut self.groups[..count.div_ceil(GROUP).next_multiple_of(8)], watcher, |group| {
            let first = group * GROUP;
            take_marks(&mut self.edicts[first..first + GROUP], watcher, |edict| visit(first + edict));
        });
    }
}

/// Looks at eight bytes at a time.
#[inline]
fn take_marks(marks: &mut [u8], watcher: Watcher, mut visit: impl FnMut(usize)) {
    let mask = u64::from_le_bytes([1 << watcher.0; 8]);
    for (index, bytes) in marks.as_chunks_mut().0.iter_mut().enumerate() {
        let mut found = u64::from_le_bytes(*bytes) & mask;
        *bytes = (u64::from_le_bytes(*bytes) & !mask).to_le_bytes();
        while found != 0 {
            visit(index * 8 + found.trailing_zeros() as usize / 8);
            found &= found - 1;
        }
    }
}
