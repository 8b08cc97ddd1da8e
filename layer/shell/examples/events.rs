//! Prints every event of a window. G grabs the mouse or lets it go, and Escape quits.

use std::ops::ControlFlow;
use std::time::Duration;

use temblor_shell::{Error, Event, Handler, Key, Settings, Window};

#[derive(Default)]
struct Printer {
    grab: bool,
    quit: bool,
}

impl Handler for Printer {
    type Exit = ();

    fn wait(&mut self) {
        std::thread::sleep(Duration::from_millis(10));
    }

    fn event(&mut self, event: Event) {
        println!("{event:?}");
        match event {
            Event::Key { key: Key::KeyG, down: true } => self.grab = !self.grab,
            Event::Key { key: Key::Escape, .. } | Event::Close => self.quit = true,
            _ => {}
        }
    }

    fn frame(&mut self, window: &mut Window) -> ControlFlow<()> {
        window.grab_mouse(self.grab);
        if self.quit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

fn main() -> Result<(), Error> {
    let settings = Settings { title: "events".into(), size: [640, 480], ..Settings::default() };
    temblor_shell::run(&settings, |_| Ok(Printer::default()))
}
