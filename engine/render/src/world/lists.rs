//! Many short lists of numbers in one allocation.

pub struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    /// Makes `count` lists. `pairs` is called twice, and gives each item after the number of its list.
    pub fn new<I: Iterator<Item = (u32, u32)>>(count: usize, pairs: impl Fn() -> I) -> Self {
        let mut starts = vec![0; count + 1];
        pairs().for_each(|(list, _)| starts[list as usize] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each entry is now its list's end, and is counted down to its start.
        let mut items = vec![0; total as usize];
        pairs().for_each(|(list, item)| {
            starts[list as usize] -= 1;
            items[starts[list as usize] as usize] = item;
        });
        Self { starts, items }
    }

    pub fn of(&self, list: u32) -> &[u32] {
        &self.items[self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize]
    }
}
