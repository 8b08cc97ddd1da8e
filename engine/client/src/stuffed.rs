//! Text that the server stuffs into the console, often a piece of a line at a time.

use bstr::ByteSlice;
use temblor_console::Console;

use crate::{Client, Event, Signon};

/// A packet of this length may have been full, so that its last line goes on in the next.
const FULL_PACKET: usize = 512;

impl Client {
    pub(crate) fn stuff(&mut self, text: &[u8], console: &mut Console) {
        let text = match text {
            // It cannot wait in the command buffer: the next level may be in this very packet.
            b"reconnect\n" => {
                self.status.signon = Signon::Loading;
                return self.events.push_back(Event::Reconnect);
            }
            // ProQuake sends scores and timers as control characters after a byte 1.
            [1, ..] => &text[text.iter().take_while(|&&byte| byte < b' ').count()..],
            _ => text,
        };
        for piece in text.lines_with_terminator() {
            self.has_open_line = !piece.ends_with(b"\n");
            if !self.directives.take(piece, &mut self.status) {
                console.stuff(piece);
            }
        }
    }

    /// Ends a line with its packet, as the peers do: some mods forget the line break.
    pub(crate) fn end_stuffed_line(&mut self, packet: &[u8], ends_in_text: bool, console: &mut Console) {
        if self.has_open_line && !(ends_in_text && packet.len() >= FULL_PACKET) {
            self.stuff(b"\n", console);
        }
    }
}
