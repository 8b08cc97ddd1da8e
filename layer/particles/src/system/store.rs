//! The live particles, in pages by layer.

use std::sync::Arc;

use super::Step;
use super::collide::Tracer;
use super::snapshot::{PAGE, Page, Record, Style};
use crate::Effect;
use crate::effect::Kind;

#[derive(Debug, Default)]
pub struct Store {
    streams: Vec<Stream>,
    /// Records in all pages, alive or not.
    pub count: usize,
    /// Particles that this update did not make, for being in the wrong medium.
    pub refused: usize,
}

/// The particles of one emitter or beam, from every playing of its effect. They live about as long as each other,
/// so a page empties at about one time.
#[derive(Debug)]
struct Stream {
    effect: Arc<Effect>,
    layer: (Kind, usize),
    style: Arc<Style>,
    leaves: Vec<Leaf>,
}

/// A page, and what only the simulation knows of it.
#[derive(Debug)]
struct Leaf {
    page: Arc<Page>,
    ends: f64,
    tracers: Vec<(usize, Tracer)>,
}

/// Adds particles to one stream.
pub struct Writer<'a> {
    stream: &'a mut Stream,
    count: &'a mut usize,
}

impl Store {
    pub fn writer(&mut self, effect: &Arc<Effect>, layer: (Kind, usize)) -> Writer<'_> {
        let known = self.streams.iter().position(|it| it.layer == layer && Arc::ptr_eq(&it.effect, effect));
        let index = known.unwrap_or_else(|| {
            let style = Arc::new(match layer {
                (Kind::Beam, index) => Style::of_beam(&effect.beams[index]),
                (_, index) => Style::of_emitter(&effect.emitters[index]),
            });
            self.streams.push(Stream { effect: effect.clone(), layer, style, leaves: Vec::new() });
            self.streams.len() - 1
        });
        Writer { stream: &mut self.streams[index], count: &mut self.count }
    }

    /// Takes each particle that can hit something as far as the step's time.
    pub fn collide(&mut self, step: &mut Step<'_>) {
        for Stream { effect, layer, leaves, .. } in &mut self.streams {
            for Leaf { page, tracers, .. } in leaves {
                tracers.retain_mut(|(index, tracer)| tracer.follow(page, *index, effect, layer.1, step));
            }
        }
    }

    /// Beams are made afresh by each update.
    pub fn drop_beams(&mut self) {
        let beams = self.streams.iter_mut().filter(|stream| stream.layer.0 == Kind::Beam);
        let pages = beams.flat_map(|stream| stream.leaves.drain(..));
        self.count -= pages.map(|leaf| leaf.page.records.len()).sum::<usize>();
    }

    pub fn drop_ended(&mut self, time: f64) {
        self.streams.retain_mut(|stream| {
            stream.leaves.retain(|leaf| leaf.ends > time);
            !stream.leaves.is_empty()
        });
        self.count = self.pages().map(|page| page.records.len()).sum();
    }

    pub fn pages(&self) -> impl Iterator<Item = &Arc<Page>> {
        self.streams.iter().flat_map(|stream| &stream.leaves).map(|leaf| &leaf.page)
    }
}

impl Writer<'_> {
    pub fn push(&mut self, born: f64, record: Record, tracer: Option<Tracer>) {
        let Stream { style, leaves, .. } = self.stream;
        let leaf = match leaves.last_mut() {
            Some(leaf) if leaf.page.records.len() < PAGE => leaf,
            _ => {
                let page = Arc::new(Page { style: style.clone(), epoch: born, records: Vec::new() });
                leaves.push_mut(Leaf { page, ends: born, tracers: Vec::new() })
            }
        };
        let page = Arc::make_mut(&mut leaf.page);
        leaf.ends = leaf.ends.max(born + f64::from(record.ends));
        leaf.tracers.extend(tracer.map(|tracer| (page.records.len(), tracer)));
        // Rounded down, so that it is there at the very time of its birth.
        page.records.push(Record { born: ((born - page.epoch) as f32).next_down(), ..record });
        *self.count += 1;
    }
}
