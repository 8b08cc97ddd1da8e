//! Chooses the few arrays that replacement textures of any sizes and formats share. Each array is a draw.
//!
//! Every form starts with an array of its own. While there are too many, the two whose union wastes the least
//! memory are merged. So a small pack keeps every pixel as it is.

use std::collections::BTreeMap;

use temblor_assets::{Alpha, BlockFormat};

/// The most arrays, but for those that are too large for the device.
const MAX_FORMS: usize = 12;
/// A driver need not allocate more than 1 GiB at once, and finds room for smaller arrays more easily.
const MAX_ARRAY_BYTES: u64 = 512 << 20;
/// Past so many bytes in all, the largest layers are halved.
const MAX_BYTES: u64 = 2 << 30;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Wall,
    Fence,
    /// Its ripple goes by the layer, so it cannot be tiled.
    Liquid,
}

impl Role {
    pub fn alpha(self) -> Alpha {
        if self == Self::Fence { Alpha::Cutout } else { Alpha::Opaque }
    }
}

/// What the textures in one array have in common.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Form {
    pub role: Role,
    pub format: Option<BlockFormat>,
    pub glows: bool,
    pub size: [u32; 2],
}

impl Form {
    pub fn layers_each(self) -> usize {
        1 + usize::from(self.glows)
    }

    /// How many layers one array may have.
    pub fn most_layers(self) -> usize {
        (MAX_ARRAY_BYTES / self.bytes()) as usize * self.layers_each()
    }

    /// How many copies of a texture of `size` go across and down a layer.
    pub fn repeats(self, size: [u32; 2]) -> [u32; 2] {
        if self.role == Role::Liquid { [1, 1] } else { [0, 1].map(|axis| self.size[axis] / size[axis]) }
    }

    /// Of one texture, with its mip levels.
    fn bytes(self) -> u64 {
        let plain = self.size[0] as usize * self.size[1] as usize * 4;
        (self.format.map_or(plain, |format| format.length(self.size)) * self.layers_each()) as u64 * 4 / 3
    }

    /// The smallest form that holds both. Pixels can be stretched, but blocks only repeated.
    fn union(self, other: Self, max_side: u32) -> Option<Self> {
        let each_axis =
            |combine: fn(u32, u32) -> u32| [0, 1].map(|at| combine(self.size[at], other.size[at]));
        let plain =
            Self { format: None, glows: self.glows || other.glows, size: each_axis(u32::max), ..self };
        let tiles = self.role != Role::Liquid || self.size == other.size;
        let packed = (tiles && self.format.is_some() && self.format == other.format)
            .then(|| Self { format: self.format, size: each_axis(least_common_multiple), ..plain })
            .filter(|packed| {
                packed.size.iter().all(|&side| side <= max_side) && packed.bytes() <= plain.bytes()
            });
        (self.role == other.role).then(|| packed.unwrap_or(plain))
    }
}

fn least_common_multiple(one: u32, other: u32) -> u32 {
    let (mut divisor, mut rest) = (one, other);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    one / divisor * other
}

#[derive(Debug, Clone, Default)]
pub struct Members {
    /// Indices in the list that [`group`] was given.
    pub indices: Vec<usize>,
    textures: u64,
}

#[derive(Debug, Clone)]
pub struct Group {
    pub form: Form,
    /// The size of its layers: that of its form, unless memory or the device is short.
    pub size: [u32; 2],
    pub members: Members,
}

impl Group {
    fn bytes(&self) -> u64 {
        Form { size: self.size, ..self.form }.bytes() * self.members.textures
    }

    /// The bytes that merging adds, and the form that comes of it.
    fn merging(&self, other: &Self, max_side: u32) -> Option<(u64, Form)> {
        let form = self.form.union(other.form, max_side)?;
        let bytes = form.bytes() * (self.members.textures + other.members.textures);
        Some((bytes.saturating_sub(self.bytes() + other.bytes()), form))
    }

    fn halve(&mut self) {
        let step = if self.form.format.is_some() { 4 } else { 1 };
        self.size = self.size.map(|side| side.div_ceil(2).next_multiple_of(step));
    }
}

/// Groups things that each have a form and a number of textures.
pub fn group(things: impl Iterator<Item = (Form, usize)>, max_side: u32) -> Vec<Group> {
    let mut by_form = BTreeMap::<Form, Members>::new();
    for (index, (form, textures)) in things.enumerate() {
        let members = by_form.entry(form).or_default();
        members.indices.push(index);
        members.textures += textures as u64;
    }
    let groups = by_form.into_iter().map(|(form, members)| Some(Group { form, size: form.size, members }));
    let mut groups = merge(groups.collect(), max_side);
    for group in &mut groups {
        while group.size.iter().any(|&side| side > max_side) {
            group.halve();
        }
    }
    while groups.iter().map(Group::bytes).sum::<u64>() > MAX_BYTES {
        groups
            .iter_mut()
            .max_by_key(|group| group.size[0] * group.size[1])
            .into_iter()
            .for_each(Group::halve);
    }
    groups
}

fn merge(mut groups: Vec<Option<Group>>, max_side: u32) -> Vec<Group> {
    let best_partner = |groups: &[Option<Group>], own: usize| {
        let group = groups[own].as_ref()?;
        let others = groups.iter().enumerate().filter(|&(other, _)| other != own);
        others.filter_map(|(at, other)| Some((group.merging(other.as_ref()?, max_side)?, own, at))).min()
    };
    let mut offers: Vec<_> = (0..groups.len()).map(|own| best_partner(&groups, own)).collect();
    for _ in MAX_FORMS..groups.len() {
        let Some(&((_, form), kept, gone)) = offers.iter().flatten().min() else { break };
        let mut members = Members::default();
        for old in [kept, gone].into_iter().filter_map(|at| groups[at].take()) {
            members.indices.extend(old.members.indices);
            members.textures += old.members.textures;
        }
        groups[kept] = Some(Group { form, size: form.size, members });
        // Only the offers that named one of the two are out of date.
        for offer in &mut offers {
            if let Some((_, own, other)) = *offer
                && [own, other].iter().any(|at| [kept, gone].contains(at))
            {
                *offer = best_partner(&groups, own);
            }
        }
    }
    groups.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wall(format: Option<BlockFormat>, size: [u32; 2]) -> Form {
        Form { role: Role::Wall, format, glows: false, size }
    }

    #[test]
    fn a_few_forms_are_left_as_they_are() {
        let forms = [wall(None, [24, 100]), wall(None, [64, 64]), wall(Some(BlockFormat::Bc1), [64, 64])];
        let groups = group(forms.iter().map(|&form| (form, 5)), 8192);
        assert_eq!(groups.iter().map(|group| group.form).collect::<Vec<_>>(), forms);
    }

    #[test]
    fn many_sizes_of_blocks_stay_blocks() {
        let sizes = (0..36).map(|at| [64 << (at % 6), 64 << (at / 6)]);
        let groups = group(sizes.map(|size| (wall(Some(BlockFormat::Bc7), size), 1)), 8192);
        assert_eq!(groups.len(), MAX_FORMS);
        assert!(groups.iter().all(|group| group.form.format.is_some() && group.size == group.form.size));
    }

    #[test]
    fn a_thousand_different_sizes_fit_few_arrays_with_little_waste() {
        let size = |at: u32| [16 + at * 37 % 499, 16 + at * 101 % 491];
        let forms: Vec<_> = (0..1000).map(|at| wall(None, size(at))).collect();
        let groups = group(forms.iter().map(|&form| (form, 1)), 8192);
        assert_eq!(groups.len(), MAX_FORMS);
        assert_eq!(groups.iter().map(|group| group.members.indices.len()).sum::<usize>(), 1000);
        for Group { form, members, .. } in &groups {
            assert!(members.indices.iter().all(|&at| !form.repeats(forms[at].size).contains(&0)));
        }
        let (used, needed): (u64, u64) =
            (groups.iter().map(Group::bytes).sum(), forms.iter().map(|form| form.bytes()).sum());
        assert!(used < needed * 2, "{used} for {needed}");
    }

    #[test]
    fn the_largest_shrink_to_fit_memory_and_the_device() {
        let things =
            [(wall(None, [256, 256]), 10), (wall(None, [4096, 4096]), 200), (wall(None, [8192, 16]), 1)];
        let sizes: Vec<_> = group(things.into_iter(), 4096).iter().map(|group| group.size).collect();
        assert_eq!(sizes, [[256, 256], [1024, 1024], [4096, 8]]);
    }
}
