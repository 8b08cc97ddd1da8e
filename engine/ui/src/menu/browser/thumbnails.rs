//! The pictures of the rows that are in sight.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use temblor_assets::{Assets, Bitmap, Thumbnail};
use temblor_canvas::{Color, Image, Rect};

use super::background::Background;
use crate::Host;
use crate::pen::Pen;

/// With more than this many, those out of sight are dropped.
const MOST_KEPT: usize = 64;
/// A larger picture is halved until it is not.
const LONGEST_SIDE: u32 = 1024;

/// What a picture may be of.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Subject {
    Map(String),
    Save(String),
    /// An image file outside the game in play.
    File(PathBuf),
}

#[derive(Default)]
pub struct Thumbnails {
    known: HashMap<Vec<Subject>, Option<Image>>,
    coming: Option<Background<(Vec<Subject>, Option<Image>)>>,
}

impl Thumbnails {
    /// Takes the pictures that have come, and sends for those `in_sight` that are missing.
    pub fn fetch<'a>(&mut self, in_sight: impl Iterator<Item = &'a [Subject]>, host: &Host<'_>) {
        if let Some(coming) = &mut self.coming {
            let mut come = Vec::new();
            coming.deliver(&mut come);
            self.known.extend(come);
            if !coming.is_done() {
                return;
            }
        }
        let in_sight: Vec<&[Subject]> = in_sight.filter(|subjects| !subjects.is_empty()).collect();
        if self.known.len() > MOST_KEPT {
            self.known.retain(|subjects, _| in_sight.contains(&&subjects[..]));
        }
        let missing: Vec<_> =
            in_sight.into_iter().filter(|&own| !self.known.contains_key(own)).map(Vec::from).collect();
        self.coming = (!missing.is_empty()).then(|| {
            let assets = Arc::clone(host.assets);
            let with_picture = move |subjects: Vec<Subject>| {
                let picture = subjects.iter().find_map(|subject| read(subject, &assets));
                (subjects, picture)
            };
            Background::start(|| missing.into_iter().map(with_picture))
        });
    }

    /// Fills `place` with the middle of the picture, or with a blank.
    pub fn draw(&self, pen: &mut Pen<'_>, place: Rect, subjects: &[Subject]) {
        let Some(Some(image)) = self.known.get(subjects) else {
            return pen.fill(place, Color::WHITE.faded(0.06));
        };
        let (whole, size) = (image.bounds(), place.size());
        let middle = Rect::around(whole.center(), size * (whole.size() / size).min_element());
        pen.painter.stretch(image, middle.intersection(whole), place, Color::WHITE);
    }
}

fn read(subject: &Subject, assets: &Assets) -> Option<Image> {
    let found = match subject {
        Subject::Map(name) => assets.thumbnail(Thumbnail::Map(name))?,
        Subject::Save(name) => assets.thumbnail(Thumbnail::Save(name))?,
        Subject::File(path) => {
            Bitmap::decode(&path.to_string_lossy(), &std::fs::read(path).ok()?).ok()?.into_rgba()
        }
    };
    let mut image = Image::from_rgba(found.width, found.height, &found.rgba)?;
    while image.size().max_element() > LONGEST_SIDE && image.size().min_element() > 1 {
        image = image.halved().clone();
    }
    Some(image.smooth())
}
