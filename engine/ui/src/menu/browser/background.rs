//! Reads files on a thread, so that a menu opens at once however many there are.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

/// Waiting this long for a short list spares the player a frame without it.
const PATIENCE: Duration = Duration::from_millis(30);

/// Results on their way. Dropping it ends the work.
pub struct Background<T> {
    /// `None` once they have all come.
    results: Option<Receiver<T>>,
    deadline: Instant,
}

impl<T: Send + 'static> Background<T> {
    /// Sends each of the results that `work` gives.
    pub fn start<I: Iterator<Item = T>>(work: impl FnOnce() -> I + Send + 'static) -> Self {
        let (sender, results) = mpsc::channel();
        std::thread::spawn(move || _ = work().try_for_each(|result| sender.send(result)));
        Self { results: Some(results), deadline: Instant::now() }
    }

    /// Has the first look wait for a moment.
    pub fn patiently(self) -> Self {
        Self { deadline: Instant::now() + PATIENCE, ..self }
    }

    pub fn is_done(&self) -> bool {
        self.results.is_none()
    }

    /// Adds those that have come to `list`, and says whether any have.
    pub fn deliver(&mut self, list: &mut Vec<T>) -> bool {
        let before = list.len();
        while let Some(results) = &self.results {
            let patience = self.deadline.saturating_duration_since(Instant::now());
            match results.recv_timeout(patience).or_else(|_| results.try_recv()) {
                Ok(result) => list.push(result),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.results = None,
            }
        }
        list.len() > before
    }
}
