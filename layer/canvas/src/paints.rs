//! Numbering the states of a canvas's calls, so that a shape need not hold its image.

use crate::backend::Paint;
use crate::{Blend, Image, Material};

const RECENT: usize = 1024;

#[derive(Clone, Debug, Default)]
pub(crate) struct Paints {
    pub all: Vec<Paint>,
    /// For each hash of a key, the last such key and its paint's index.
    recent: Vec<(Key, u32)>,
}

/// The part of a paint that is the painter's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finish<'a> {
    pub material: Option<&'a Material>,
    pub blend: Blend,
    /// Never 0.
    key: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Key {
    image: u64,
    finish: u64,
}

impl<'a> Finish<'a> {
    #[inline]
    pub fn new(material: Option<&'a Material>, blend: Blend) -> Self {
        // Materials are further apart than there are blends.
        Self { material, blend, key: material.map_or(0, Material::id) as u64 + blend as u64 + 1 }
    }
}

impl Key {
    #[inline(always)]
    fn new(image: Option<&Image>, finish: &Finish<'_>) -> Self {
        Self {
            image: image.map_or(0, |image| image.id() * 2 + u64::from(image.is_smooth())),
            finish: finish.key,
        }
    }

    /// Images are numbered in a row, so those made together do not collide.
    #[inline(always)]
    fn hash(self) -> usize {
        (self.image / 2).wrapping_add(self.finish.wrapping_mul(0x9e37_79b9) >> 12) as usize % RECENT
    }
}

impl Paints {
    /// The index of a paint, which is added unless it was used lately.
    #[inline(always)]
    pub fn index_of(&mut self, image: Option<&Image>, finish: &Finish<'_>) -> u32 {
        let key = Key::new(image, finish);
        match self.recent.get(key.hash()) {
            Some(&(known, index)) if known == key => index,
            _ => self.add(image, finish),
        }
    }

    pub fn clear(&mut self) {
        for Paint { image, material, blend } in self.all.drain(..) {
            self.recent[Key::new(image.as_ref(), &Finish::new(material.as_ref(), blend)).hash()] =
                Default::default();
        }
    }

    #[cold]
    fn add(&mut self, image: Option<&Image>, finish: &Finish<'_>) -> u32 {
        let (key, index) = (Key::new(image, finish), self.all.len() as u32);
        self.recent.resize(RECENT, Default::default());
        self.recent[key.hash()] = (key, index);
        self.all.push(Paint {
            image: image.cloned(),
            material: finish.material.cloned(),
            blend: finish.blend,
        });
        index
    }
}
