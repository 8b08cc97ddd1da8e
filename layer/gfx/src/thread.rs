//! Drawing one frame while the next is prepared.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::JoinHandle;
use std::time::Duration;

use crate::Error;

/// Something that draws frames. It never calls back: what it has to say goes into the frame.
pub trait DrawFrame: Send + 'static {
    /// All that one picture needs.
    type Frame: Send + 'static;

    /// Draws `frame`.
    fn draw(&mut self, frame: &mut Self::Frame) -> Result<(), Error>;

    /// Called every [`IDLE_PERIOD`] while a thread has no frame to draw: for a progress bar, say.
    fn idle(&mut self) {}
}

/// How long a [`RenderThread`] waits for a frame before it calls [`DrawFrame::idle`].
pub const IDLE_PERIOD: Duration = Duration::from_millis(100);

type Drawn<F> = (F, Result<(), Error>);

enum Runner<D: DrawFrame> {
    Inline {
        drawer: Box<D>,
        drawn: Option<Drawn<D::Frame>>,
    },
    Thread {
        frames: SyncSender<D::Frame>,
        drawn: Receiver<Drawn<D::Frame>>,
        thread: JoinHandle<()>,
        busy: bool,
    },
}

/// Runs a [`DrawFrame`] on its own thread, or inline behind the same calls.
///
/// At most one frame is in flight. Frames are owned, and come back so that their memory is used again.
pub struct RenderThread<D: DrawFrame> {
    /// `None` only while it is dropped.
    runner: Option<Runner<D>>,
}

impl<D: DrawFrame> RenderThread<D> {
    /// Draws on a new thread.
    pub fn spawn(mut drawer: D) -> Result<Self, Error> {
        let (frames, inbox) = mpsc::sync_channel::<D::Frame>(1);
        let (outbox, drawn) = mpsc::sync_channel(1);
        let work = move || {
            loop {
                let mut frame = match inbox.recv_timeout(IDLE_PERIOD) {
                    Ok(frame) => frame,
                    Err(RecvTimeoutError::Timeout) => {
                        drawer.idle();
                        continue;
                    }
                    Err(RecvTimeoutError::Disconnected) => break,
                };
                let result = drawer.draw(&mut frame);
                if outbox.send((frame, result)).is_err() {
                    break;
                }
            }
        };
        let thread = std::thread::Builder::new().name("render".into()).spawn(work);
        let thread = thread.map_err(|error| Error::Thread(format!("did not start: {error}")))?;
        Ok(Self { runner: Some(Runner::Thread { frames, drawn, thread, busy: false }) })
    }

    /// Draws on the caller's thread, during [`submit`](Self::submit).
    pub fn inline(drawer: D) -> Self {
        Self { runner: Some(Runner::Inline { drawer: Box::new(drawer), drawn: None }) }
    }

    /// Waits for the frame in flight, if there is one, and returns it or the error that it met.
    /// Calling this before input is sampled keeps the thread from adding lag.
    pub fn wait(&mut self) -> Result<Option<D::Frame>, Error> {
        self.take_back()?.map(|(frame, result)| result.map(|()| frame)).transpose()
    }

    /// As [`wait`](Self::wait), but a frame that met an error comes back too, so that a new device can draw it.
    pub fn take_back(&mut self) -> Result<Option<Drawn<D::Frame>>, Error> {
        Ok(match &mut self.runner {
            Some(Runner::Inline { drawn, .. }) => drawn.take(),
            Some(Runner::Thread { drawn, busy: busy @ true, .. }) => {
                *busy = false;
                Some(drawn.recv().map_err(|_| stopped())?)
            }
            _ => None,
        })
    }

    /// Starts drawing `frame`, after doing what [`wait`](Self::wait) does and with its result.
    pub fn submit(&mut self, mut frame: D::Frame) -> Result<Option<D::Frame>, Error> {
        let previous = self.wait()?;
        match &mut self.runner {
            Some(Runner::Inline { drawer, drawn }) => {
                let result = drawer.draw(&mut frame);
                *drawn = Some((frame, result));
            }
            Some(Runner::Thread { frames, busy, .. }) => {
                frames.send(frame).map_err(|_| stopped())?;
                *busy = true;
            }
            None => return Err(stopped()),
        }
        Ok(previous)
    }
}

impl<D: DrawFrame> Drop for RenderThread<D> {
    /// Waits for the thread, so that its surface is gone before the window is.
    fn drop(&mut self) {
        if let Some(Runner::Thread { frames, thread, .. }) = self.runner.take() {
            drop(frames);
            // A panic there has been printed already.
            let _ = thread.join();
        }
    }
}

fn stopped() -> Error {
    Error::Thread("has stopped".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Writes the running total into each frame, refuses 0, and panics on 13.
    struct Adder(u32);

    impl DrawFrame for Adder {
        type Frame = u32;

        fn draw(&mut self, frame: &mut u32) -> Result<(), Error> {
            assert_ne!(*frame, 13);
            if *frame == 0 {
                return Err(Error::Device("zero".into()));
            }
            self.0 += *frame;
            *frame = self.0;
            Ok(())
        }
    }

    #[test]
    fn frames_come_back_in_order_either_way() {
        for mut thread in [RenderThread::spawn(Adder(0)).unwrap(), RenderThread::inline(Adder(0))] {
            assert_eq!(thread.submit(1).unwrap(), None);
            assert_eq!(thread.submit(2).unwrap(), Some(1));
            assert_eq!(thread.wait().unwrap(), Some(3));
            assert_eq!(thread.wait().unwrap(), None);
            thread.submit(0).unwrap();
            assert!(matches!(thread.wait(), Err(Error::Device(_))));
            thread.submit(4).unwrap();
            assert_eq!(thread.wait().unwrap(), Some(7));
        }
    }

    #[test]
    fn a_thread_with_no_frame_is_told_that_it_is_idle() {
        struct Waiter(mpsc::Sender<()>);

        impl DrawFrame for Waiter {
            type Frame = ();

            fn draw(&mut self, (): &mut ()) -> Result<(), Error> {
                Ok(())
            }

            fn idle(&mut self) {
                self.0.send(()).unwrap();
            }
        }
        let (sender, idle) = mpsc::channel();
        let _thread = RenderThread::spawn(Waiter(sender)).unwrap();
        assert_eq!(idle.recv_timeout(Duration::from_secs(20)), Ok(()));
    }

    #[test]
    fn a_panic_is_an_error_and_not_a_hang() {
        let mut thread = RenderThread::spawn(Adder(0)).unwrap();
        thread.submit(13).unwrap();
        assert!(matches!(thread.wait(), Err(Error::Thread(_))));
    }
}
