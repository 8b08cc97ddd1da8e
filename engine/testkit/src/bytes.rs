//! Little-endian writing. A number that does not fit its field panics.

use std::fmt::Debug;

pub(crate) trait Put {
    fn put(&mut self, bytes: &[u8]);

    fn i16(&mut self, value: impl TryInto<i16, Error: Debug>) {
        self.put(&value.try_into().expect("too large for a 16-bit field").to_le_bytes());
    }

    fn u16(&mut self, value: impl TryInto<u16, Error: Debug>) {
        self.put(&value.try_into().expect("too large for a 16-bit field").to_le_bytes());
    }

    fn i32(&mut self, value: impl TryInto<i32, Error: Debug>) {
        self.put(&value.try_into().expect("too large for a 32-bit field").to_le_bytes());
    }

    fn f32(&mut self, value: f32) {
        self.put(&value.to_le_bytes());
    }

    fn vector(&mut self, value: [f32; 3]) {
        value.into_iter().for_each(|part| self.f32(part));
    }

    /// A name padded with zeros to `size` bytes.
    fn name(&mut self, name: &str, size: usize) {
        assert!(name.len() <= size, "{name:?} is longer than {size} bytes");
        self.put(name.as_bytes());
        self.put(&vec![0; size - name.len()]);
    }

    /// The times at which the members of a group end, from how long each lasts.
    fn end_times(&mut self, durations: impl Iterator<Item = f32>) {
        let mut time = 0.0;
        for duration in durations {
            time += duration;
            self.f32(time);
        }
    }
}

impl Put for Vec<u8> {
    fn put(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }
}
