//! Writes saved games on other threads, one after the other, so that play does not wait for the disk.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;

use crate::error::Result;

/// A save on its way to the disk, and what the caller knows it by.
struct Writing<T> {
    label: T,
    thread: JoinHandle<Result<PathBuf>>,
    done: Arc<OnceLock<()>>,
}

pub(super) struct SaveQueue<T> {
    /// The oldest first.
    writing: VecDeque<Writing<T>>,
}

/// Tells those who wait that a write is over, however it ended.
struct Signal(Arc<OnceLock<()>>);

impl Drop for Signal {
    fn drop(&mut self) {
        self.0.get_or_init(|| ());
    }
}

impl<T> Default for SaveQueue<T> {
    fn default() -> Self {
        Self { writing: VecDeque::new() }
    }
}

impl<T> SaveQueue<T> {
    /// Runs `write` after all earlier ones, so that of two saves of one name the later stays.
    pub fn push(&mut self, label: T, write: impl FnOnce() -> Result<PathBuf> + Send + 'static) {
        let (earlier, done) = (self.writing.back().map(|last| Arc::clone(&last.done)), Arc::default());
        let signal = Signal(Arc::clone(&done));
        let thread = std::thread::spawn(move || {
            let _signal = signal;
            earlier.inspect(|earlier| *earlier.wait());
            write()
        });
        self.writing.push_back(Writing { label, thread, done });
    }

    /// Returns once every write is over.
    pub fn wait(&self) {
        self.writing.back().inspect(|last| *last.done.wait());
    }

    /// How the oldest write ended, if it has.
    pub fn pop(&mut self) -> Option<(T, Result<PathBuf>)> {
        let Writing { label, thread, .. } =
            self.writing.pop_front_if(|oldest| oldest.done.get().is_some())?;
        Some((label, thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
    }
}

impl<T> Drop for SaveQueue<T> {
    fn drop(&mut self) {
        self.wait();
    }
}

#[test]
fn a_stalled_write_holds_up_later_ones_and_not_the_caller() {
    use std::sync::mpsc::channel;

    let (mut queue, (release, stall), (note, order)) = (SaveQueue::default(), channel(), channel());
    let (first, second) = (note.clone(), note);
    queue.push(1, move || {
        stall.recv().and(Ok(first.send(1))).unwrap().unwrap();
        Err(crate::error::Error::refused("the disk is full"))
    });
    queue.push(2, move || {
        second.send(2).unwrap();
        Ok(PathBuf::new())
    });
    assert!(order.recv_timeout(std::time::Duration::from_millis(50)).is_err() && queue.pop().is_none());
    release.send(()).unwrap();
    queue.wait();
    assert_eq!(order.try_iter().collect::<Vec<_>>(), [1, 2]);
    let ends: Vec<_> = std::iter::from_fn(|| queue.pop()).map(|(label, end)| (label, end.is_ok())).collect();
    assert_eq!(ends, [(1, false), (2, true)]);
}
