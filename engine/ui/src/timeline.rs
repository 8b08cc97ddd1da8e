//! The bar that shows how far a demo has come, and the keys and clicks that steer it.

use temblor_canvas::{Color, Rect, Vec2, vec2};
use temblor_client::Timeline;
use temblor_console::Key;

use crate::Host;
use crate::hud::{clock, title_on_one_line};
use crate::input::Press;
use crate::pen::{ACCENT, LETTER, Lettering, Pen, area, width_of};
use crate::scale::{Scales, Screen};

/// How long the bar stays after it was last used.
const AWAKE_SECONDS: f64 = 3.0;
const WIDEST: f32 = 520.0;
const HEIGHT: i32 = 54;
/// It stands above the status bar.
const LIFT: f32 = 52.0;
const MARGIN: i32 = 8;
const TRACK_Y: i32 = 18;
const BUTTONS_Y: i32 = 29;

/// Keys, their command, and whether holding one repeats it.
const KEYS: [(&[Key], &str, bool); 7] = [
    (&[Key::SPACE, Key::ABUTTON], "demo_pause", false),
    (&[Key::LEFTARROW, Key::DPAD_LEFT], "demo_seek -5", true),
    (&[Key::RIGHTARROW, Key::DPAD_RIGHT], "demo_seek +5", true),
    (&[Key::UPARROW, Key::DPAD_UP], "demo_speed up", false),
    (&[Key::DOWNARROW, Key::DPAD_DOWN], "demo_speed down", false),
    (&[Key::PGUP, Key::LSHOULDER], "demo_seek previous", false),
    (&[Key::PGDN, Key::RSHOULDER], "demo_seek next", false),
];

#[derive(Debug, Default)]
pub struct TimelineBar {
    /// Until it has been used it is never drawn, so that tools get a clean picture.
    last_used: Option<f64>,
    pointer: Option<Vec2>,
    is_dragging: bool,
}

fn screen(scales: &Scales) -> Screen {
    let (scale, window) = (scales.hud, scales.window);
    let size = vec2((window.x / scale).floor().min(WIDEST), HEIGHT as f32);
    let corner = vec2((window.x - size.x * scale) / 2.0, window.y - (LIFT + size.y) * scale);
    Screen { corner: corner.floor(), scale, size }
}

/// What can be dragged. The line is drawn along its middle.
fn track(screen: &Screen) -> Rect {
    area(MARGIN, TRACK_Y - 5, screen.size.x as i32 - 2 * MARGIN, 13)
}

/// Each button's word, command and place.
fn buttons(timeline: &Timeline) -> impl Iterator<Item = (&'static str, &'static str, Rect)> {
    let all = [
        (if timeline.paused { "Play " } else { "Pause" }, "demo_pause"),
        ("Slower", "demo_speed down"),
        ("Faster", "demo_speed up"),
        ("Camera", "demo_camera"),
        ("Menu", "menu_main"),
    ];
    all.into_iter().scan(MARGIN, |x, (word, command)| {
        let width = width_of(word) + 6;
        Some((word, command, area(std::mem::replace(x, *x + width + 4), BUTTONS_Y - 2, width, 12)))
    })
}

fn fraction_at(x: f32, track: Rect) -> f32 {
    ((x - track.min.x) / track.size().x).clamp(0.0, 1.0)
}

impl TimelineBar {
    fn is_awake(&self, host: &Host<'_>) -> bool {
        self.is_dragging || self.last_used.is_some_and(|last| host.time() - last < AWAKE_SECONDS)
    }

    /// Says whether `press` was for the demo. A free camera keeps the keys that fly it.
    pub fn key(&mut self, press: Press, host: &mut Host<'_>) -> bool {
        let Some(timeline) = &host.status.timeline else { return false };
        // Whoever presses a key at a demo that began by itself wants the menu, unless the bar has offered more.
        if host.in_demo_loop && !(self.is_awake(host) || timeline.paused || timeline.free_camera) {
            return false;
        }
        let flies = timeline.free_camera && matches!(press.key, Key::SPACE | Key::ABUTTON | Key::MOUSE1);
        let (command, repeats) = match (press.key, press.key.to_char()) {
            _ if flies => return false,
            (Key::MOUSE1, _) => return self.click(timeline, host),
            (Key::YBUTTON, _) | (_, Some('f')) => ("demo_camera", false),
            (Key::XBUTTON, _) | (_, Some('p')) => ("demo_pause", false),
            (_, Some(',')) => ("demo_step -1", true),
            (_, Some('.')) => ("demo_step 1", true),
            (key, _) => match KEYS.iter().find(|(keys, ..)| keys.contains(&key)) {
                Some(&(_, command, repeats)) => (command, repeats),
                None => return false,
            },
        };
        if repeats || !press.repeat {
            host.console.queue(command);
        }
        self.last_used = Some(host.time());
        true
    }

    fn click(&mut self, timeline: &Timeline, host: &mut Host<'_>) -> bool {
        let screen = screen(&Scales::new(host));
        let Some(pixel) = self.pointer.filter(|_| self.is_awake(host)) else { return false };
        let point = screen.place_of(pixel);
        self.is_dragging = track(&screen).grown(1.0).contains(point);
        self.pointer_moved(pixel, host);
        if let Some((_, command, _)) =
            buttons(timeline).find(|(.., place)| !self.is_dragging && place.contains(point))
        {
            host.console.queue(command);
        }
        Rect::at(Vec2::ZERO, screen.size).contains(point)
    }

    pub fn pointer_moved(&mut self, pixel: Vec2, host: &mut Host<'_>) {
        self.pointer = Some(pixel);
        let Some(timeline) = host.status.timeline.as_ref().filter(|timeline| !timeline.free_camera) else {
            return;
        };
        self.last_used = Some(host.time());
        let screen = screen(&Scales::new(host));
        if self.is_dragging {
            let seconds = f64::from(fraction_at(screen.place_of(pixel).x, track(&screen))) * timeline.length;
            host.console.queue(format!("demo_seek {seconds:.2}"));
        }
    }

    pub fn let_go(&mut self) {
        self.is_dragging = false;
    }

    pub fn draw(&self, window: &mut Pen<'_>, scales: &Scales, host: &Host<'_>) {
        let Some(timeline) = host.status.timeline.as_ref().filter(|_| self.is_awake(host)) else {
            return;
        };
        let screen = screen(scales);
        let mut pen = window.on(screen);
        pen.lettering = Lettering::Small.when(false, host);
        pen.dim(0.7);
        let (track, end) = (track(&screen), pen.width - MARGIN);
        let point = self.pointer.filter(|_| !timeline.free_camera).map(|pixel| screen.place_of(pixel));

        let x_of = |seconds: f64| {
            MARGIN + ((seconds / timeline.length).clamp(0.0, 1.0) * f64::from(end - MARGIN)) as i32
        };
        pen.fill(area(MARGIN, TRACK_Y, end - MARGIN, 3), Color::WHITE.faded(0.25));
        pen.fill(area(MARGIN, TRACK_Y, x_of(timeline.position) - MARGIN, 3), ACCENT);
        for level in timeline.levels.iter().skip(1) {
            pen.fill(area(x_of(level.start), TRACK_Y - 1, 1, 5), Color::WHITE.faded(0.7));
        }
        pen.fill(area(x_of(timeline.position) - 1, TRACK_Y - 3, 3, 9), Color::WHITE);

        // Under the pointer, it tells what a click would seek to.
        let pointed_at = point.filter(|&point| track.contains(point));
        let seconds = pointed_at
            .map_or(timeline.position, |point| f64::from(fraction_at(point.x, track)) * timeline.length);
        let times = format!("{} / {}", clock(seconds), clock(timeline.length));
        let level = timeline.levels.iter().rfind(|level| level.start <= seconds);
        let title = level.map(|level| title_on_one_line(&level.title, &level.map)).unwrap_or_default();
        pen.tinted(MARGIN, 4, pen.fitted(title, end - MARGIN - LETTER - pen.width_of(&times)));
        pen.text(end - pen.width_of(&times), 4, times);

        for (word, _, place) in buttons(timeline) {
            let is_lit = point.is_some_and(|point| place.contains(point));
            pen.fill(place, Color::WHITE.faded(if is_lit { 0.25 } else { 0.1 }));
            pen.text(place.min.x as i32 + 3, BUTTONS_Y, word);
        }
        let speed = if timeline.speed < 1.0 {
            format!("1/{}x", (10.0 / timeline.speed).round() / 10.0)
        } else {
            format!("{}x", timeline.speed)
        };
        pen.text(end - pen.width_of(&speed), BUTTONS_Y, speed);
        let advice = match (host.hardware.pad_in_use, timeline.free_camera) {
            (false, false) => "Space pause  Arrows seek  F camera",
            (false, true) => "P pause  Arrows seek  F follow",
            (true, false) => "A pause  D-pad seek, speed  Y camera",
            (true, true) => "X pause  D-pad seek, speed  Y follow",
        };
        pen.tinted(MARGIN, HEIGHT - LETTER - 3, advice);
    }
}
