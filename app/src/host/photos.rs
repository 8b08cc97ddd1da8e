//! Screenshots and mapshots. Each is a frame of its own, which the renderer draws offscreen and a thread writes.

use std::io::Write;
use std::path::PathBuf;

use glam::Vec4;
use temblor_assets::{AssetError, Thumbnail, UserFolder};
use temblor_client::Signon;
use temblor_console::{Args, Variables};
use temblor_scene::{Capture, Frame, Photo, Shading};

use super::{Host, Role};
use crate::error::{Error, Result};
use crate::names::plain_stem;
use crate::picture_file::{Format, LONGEST_SIDE, Writers, parse_size};

temblor_console::variables! {
    SCR_SCREENSHOT_FORMAT "scr_screenshot_format" = "png", Saved, "The kind of file that screenshot writes: png, tga or jpg.";
    SCR_SCREENSHOT_QUALITY "scr_screenshot_quality" = "90", Saved, "The quality of JPEG screenshots, from 1 to 100.";
    SCR_SCREENSHOT_GAMMA "scr_screenshot_gamma" = "1", Saved, "A further gamma for screenshots: below 1 is brighter than the screen.";
    R_AUTOMAPSHOT "r_automapshot" = "1", Saved, "1 takes a map's picture for the menus when it is played and has none.";
}

const MAPSHOT_SIZE: [u32; 2] = [640, 360];
const MAPSHOT_FORMAT: Format = Format::Jpeg(85);
/// The seconds of play before a map's picture, for items to appear and the player to land.
const SETTLING_TIME: f64 = 0.5;
/// So many may wait for a frame. Only a script that saves in a loop asks for more.
const MOST_WAITING: usize = 8;

#[derive(Default)]
pub(super) struct Photos {
    /// It is described along with the next frame.
    screenshot: Option<Screenshot>,
    waiting: Vec<Photo>,
    /// Whether the latest frame took any along.
    pub are_out: bool,
    level: Option<Level>,
    /// Each gives the file to tell the player of.
    writers: Writers<Result<Option<PathBuf>>>,
}

/// The level that is being played.
struct Level {
    map: String,
    /// As of the latest frame.
    time: f64,
    /// When to see whether it has a picture.
    due: Option<f64>,
}

#[derive(Debug, Clone, Copy)]
struct Screenshot {
    format: Format,
    gamma: f32,
    /// The default is the screen's.
    size: Option<[u32; 2]>,
}

/// What is to become of a [`Photo`].
enum Order {
    Screenshot { options: Screenshot, stem: String },
    Mapshot { folder: UserFolder, file: String, is_asked_for: bool },
}

impl Photos {
    /// A screenshot shows the moment of its command, so later ones wait for the frame.
    pub fn holds_commands(&self) -> bool {
        self.screenshot.is_some()
    }
}

impl Screenshot {
    fn parse(args: &Args, variables: &Variables) -> Result<Self> {
        let mut name = variables.text(&SCR_SCREENSHOT_FORMAT).to_string();
        let (mut quality, mut size) = (variables.number(&SCR_SCREENSHOT_QUALITY) as u8, None);
        for word in (1..=args.count()).map(|word| args.text(word)) {
            match (word.parse(), parse_size(&word)) {
                (Ok(number @ 1..=100), _) => quality = number,
                (_, Some(own)) => size = Some(own),
                _ if Format::named(&word, quality).is_some() => name = word.into(),
                _ => {
                    return Err(Error::refused(format!(
                        "screenshot takes png, tga or jpg, a quality from 1 to 100, and a size of up to \
                         {LONGEST_SIDE}x{LONGEST_SIDE}; not \"{word}\""
                    )));
                }
            }
        }
        let format = Format::named(&name, quality).ok_or_else(|| {
            Error::refused(format!("scr_screenshot_format is \"{name}\", and has to be png, tga or jpg"))
        })?;
        let gamma = Some(variables.number(&SCR_SCREENSHOT_GAMMA)).filter(|&gamma| gamma > 0.0);
        Ok(Self { format, gamma: gamma.unwrap_or(1.0), size })
    }

    fn encode(self, mut capture: Capture) -> Result<Vec<u8>> {
        if self.gamma != 1.0 {
            let graded = |value| ((value as f32 / 255.0).powf(self.gamma) * 255.0).round() as u8;
            let table: [u8; 256] = std::array::from_fn(graded);
            capture.rgba.iter_mut().for_each(|value| *value = table[usize::from(*value)]);
        }
        self.format.encode(capture)
    }
}

impl Host {
    pub(super) fn ask_for_screenshot(&mut self, args: &Args) -> Result {
        self.photos.screenshot = Some(Screenshot::parse(args, &self.console.variables)?);
        Ok(())
    }

    /// Makes what the player sees the picture of this map.
    pub(super) fn ask_for_mapshot(&mut self) -> Result {
        let map = self.map_on_screen().ok_or_else(|| Error::refused("mapshot needs a map"))?.to_owned();
        self.take_mapshot(Thumbnail::Map(&map), true);
        Ok(())
    }

    /// Makes what the player sees the picture of the save `name`.
    pub(super) fn picture_save(&mut self, name: &str) {
        self.take_mapshot(Thumbnail::Save(name), false);
    }

    /// Gives `frame` the photos that are due.
    pub(super) fn add_photos(&mut self, frame: &mut Frame) {
        self.picture_first_visit();
        if let Some(options) = self.photos.screenshot.take() {
            let (screen, mut photo) = (self.size, Frame::default());
            self.size = options.size.unwrap_or(screen);
            self.describe(&mut photo);
            self.size = screen;
            let stem = plain_stem(&self.client.status().map_name);
            self.send_photo(photo, Order::Screenshot { options, stem });
        }
        frame.photos = std::mem::take(&mut self.photos.waiting);
        self.photos.are_out = !frame.photos.is_empty();
    }

    /// Starts writing the photos that `frame` has brought back, and tells of those that have been written.
    pub(super) fn develop_photos(&mut self, frame: &mut Frame) {
        for photo in frame.photos.drain(..) {
            self.develop(photo).unwrap_or_else(|error| self.report_photo(Err(error)));
        }
        while let Some(written) = self.photos.writers.take_done() {
            self.report_photo(written);
        }
    }

    pub(super) fn finish_photos(&mut self) {
        while let Some(written) = self.photos.writers.wait() {
            self.report_photo(written);
        }
    }

    fn map_on_screen(&self) -> Option<&str> {
        let status = self.client.status();
        let name = match (self.server(), &status.timeline) {
            (Some(server), _) => server.map(),
            (_, Some(timeline)) => &timeline.levels[timeline.level_at(timeline.position)].map,
            _ => &status.map_name,
        };
        (status.signon == Signon::Playing).then_some(name)
    }

    fn picture_first_visit(&mut self) {
        let (last, status) = (self.photos.level.take(), self.client.status());
        // The picture is kept, so a stranger must have no say in it.
        let Some(map) = self.map_on_screen().filter(|_| !status.demo && !status.remote) else { return };
        // Time starts again with each level, even one of the same name.
        let going_on = last.filter(|level| level.map == map && level.time <= status.time);
        let begun = || Level { map: map.into(), time: 0.0, due: Some(status.time + SETTLING_TIME) };
        let mut level = Level { time: status.time, ..going_on.unwrap_or_else(begun) };
        let picture = Thumbnail::Map(&level.map);
        if level.due.take_if(|due| *due <= level.time).is_some()
            && self.console.variables.flag(&R_AUTOMAPSHOT)
            && !self.assets.has_thumbnail(picture)
        {
            self.take_mapshot(picture, false);
        }
        self.photos.level = Some(level);
    }

    /// The scene is described at once, as the next command may leave the level.
    fn take_mapshot(&mut self, of: Thumbnail<'_>, is_asked_for: bool) {
        let Some(folder) = self.assets.thumbnail_folder(of).filter(|_| self.role == Role::Player) else {
            return;
        };
        let mut photo = Frame { size: MAPSHOT_SIZE, ..Frame::default() };
        self.describe_scene(&mut photo);
        let Some(view) = &mut photo.scene.view else { return };
        (view.blend, photo.scene.view_model) = (Vec4::ZERO, None);
        // The menu that shows it is graded in its turn.
        (photo.settings.gamma, photo.settings.contrast) = (1.0, 1.0);
        // It is kept, so it must not have a mapper's passing views, or pixels that were meant for a large screen.
        let settings = &mut photo.settings;
        (settings.show_triangles, settings.show_buffer, settings.shading) = (0, None, Shading::Full);
        settings.scale = settings.scale.min(1.0);
        self.send_photo(photo, Order::Mapshot { folder, file: of.file(), is_asked_for });
    }

    fn send_photo(&mut self, frame: Frame, order: Order) {
        let waiting = &mut self.photos.waiting;
        waiting.drain(..waiting.len().saturating_sub(MOST_WAITING));
        waiting.push(Photo { frame: Frame { wants_capture: true, ..frame }, order: Box::new(order) });
    }

    fn develop(&mut self, Photo { frame, order }: Photo) -> Result {
        let (Ok(order), [width, height]) = (order.downcast(), frame.size) else { return Ok(()) };
        let too_large = || Error::refused(format!("the graphics card cannot draw {width}x{height} pixels"));
        let capture = frame.report.capture.ok_or_else(too_large)?;
        match *order {
            Order::Screenshot { options, stem } => {
                // The name is taken here, so that the numbers are in the pictures' order.
                let (stem, extension) = (format!("screenshots/{stem}_"), options.format.extension());
                let (path, mut file) = self.library.user.create_numbered(&stem, extension)?;
                self.photos.writers.start(move || {
                    let write = |bytes: Vec<u8>| Ok(file.write_all(&bytes).map_err(AssetError::io(&path))?);
                    let written = options.encode(capture).and_then(write);
                    drop(file);
                    written.inspect_err(|_| _ = std::fs::remove_file(&path)).map(|()| Some(path))
                });
            }
            Order::Mapshot { folder, file, is_asked_for } => self.photos.writers.start(move || {
                let path = folder.write(&file, &MAPSHOT_FORMAT.encode(capture)?)?;
                Ok(is_asked_for.then_some(path))
            }),
        }
        Ok(())
    }

    /// A lost picture is no reason to take the player out of the game.
    fn report_photo(&mut self, written: Result<Option<PathBuf>>) {
        match written {
            Ok(Some(path)) => self.console.print_line(format_args!("Wrote {}", path.display())),
            Ok(None) => {}
            Err(error) => self.console.print_line(format_args!("No picture was written: {error}")),
        }
    }
}
