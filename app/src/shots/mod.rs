//! `temblor shots`: pictures of every map of a game, a mod or some zips, and a page to browse them in.

mod cameras;
mod index;
mod page;

use std::collections::HashSet;
use std::path::Path;

use indicatif::ProgressBar;
use temblor_assets::{Downloads, GameFolders, UserFolder};
use temblor_client::Signon;
use temblor_render::{RenderDevice, Renderer, device_options};
use temblor_scene::Frame;

use self::cameras::Camera;
use self::index::{MapEntry, Picture, Source};
use crate::command_line::ShotsOptions;
use crate::error::{Error, Result};
use crate::names::{map_file, plain_stem};
use crate::staging::{SCENE_ALONE, place_camera, play_map, show_without_game};
use crate::terminal::remark;
use crate::terminal::{self, Interruption};
use crate::tool::{self, Commands, run_commands};
use crate::{CommandLine, Host, Role, maps};

pub fn run(line: &CommandLine, options: &ShotsOptions) -> Result {
    let game = Host::new(line, Role::Tool)?.assets().files.folders().clone();
    let mut studio = Studio {
        options,
        output: UserFolder::new(&options.output),
        renderer: new_renderer()?,
        bar: tool::progress_bar("maps"),
        stems: HashSet::new(),
        interruption: Interruption::watch(),
    };
    let mut sources = Vec::new();
    if options.zips.is_empty() {
        let name = game.games.last().cloned().unwrap_or_default();
        sources.push(Source { maps: studio.shoot_game(line, &name)?, name, error: None });
    }
    for zip in &options.zips {
        if !studio.interruption.happened() {
            sources.push(studio.shoot_zip(line, &game, zip)?);
        }
    }
    studio.bar.finish_and_clear();
    studio.output.write("index.json", index::to_json(&sources).as_bytes())?;
    let page = studio.output.write("index.html", page::to_html(&sources).as_bytes())?;
    terminal::print(&format!("{}\n", page.display()))?;

    match sources.iter().map(Source::failures).sum() {
        _ if studio.interruption.happened() => Err(Error::refused("interrupted; the page has what was done")),
        0usize => Ok(()),
        count => Err(Error::refused(format!("{count} could not be drawn; the page has the rest"))),
    }
}

fn new_renderer() -> Result<Renderer> {
    Ok(Renderer::offscreen(&RenderDevice::open(&device_options())?))
}

struct Studio<'a> {
    options: &'a ShotsOptions,
    output: UserFolder,
    renderer: Renderer,
    bar: ProgressBar,
    /// The names that have been given to folders and files, in lower case.
    stems: HashSet<String>,
    interruption: Interruption,
}

/// Why a game's maps were not all tried.
enum Stop {
    /// It could not be opened.
    Game(Error),
    /// The pictures cannot be drawn or written, whatever they are of.
    Run(Error),
}

impl From<Stop> for Error {
    fn from((Stop::Game(error) | Stop::Run(error)): Stop) -> Self {
        error
    }
}

impl Studio<'_> {
    /// The zip lies over `game`. It is unpacked for as long as it takes, and not into the user's downloads.
    fn shoot_zip(&mut self, line: &CommandLine, game: &GameFolders, zip: &Path) -> Result<Source> {
        let name = zip.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let home = tempfile::tempdir().map_err(temblor_assets::AssetError::io(std::env::temp_dir()))?;
        let unpacked = Downloads::new(home.path().join("downloads")).unpack(zip);
        let maps = unpacked.map_err(|error| Stop::Game(error.into())).and_then(|unpacked| {
            let mut line = CommandLine { user_folder: Some(home.path().into()), ..line.clone() };
            if line.base_games.is_empty() {
                line.bases.clone_from(&game.bases);
            }
            line.mods.push(unpacked.name.clone());
            unpacked.keep();
            self.shoot_game(&line, &name)
        });
        match maps {
            Ok(maps) => Ok(Source { name, error: None, maps }),
            Err(Stop::Game(error)) => {
                self.say(&error.to_string());
                Ok(Source { name, error: Some(error.to_string()), maps: Vec::new() })
            }
            Err(Stop::Run(error)) => Err(error),
        }
    }

    /// The maps of the top folder of the game that `line` names.
    fn shoot_game(&mut self, line: &CommandLine, name: &str) -> std::result::Result<Vec<MapEntry>, Stop> {
        let mut host = self.bar.suspend(|| tool::start_host(line, self.options.size)).map_err(Stop::Game)?;
        // What game code prints would tear the bar apart.
        host.console.log.mirror_to(|_| ());
        let Commands { before, after, .. } = Commands::sort(&host, line);
        run_commands(&mut host, &[SCENE_ALONE.as_bytes(), b"\n", &before].concat()).map_err(Stop::Game)?;

        let names = maps::all_in_folder(host.assets(), host.assets().files.folders().games.len() - 1);
        let (folder, mut entries) = (self.new_stem("", name), Vec::new());
        self.bar.inc_length(names.len() as u64);
        for map in names {
            if self.interruption.happened() {
                return Ok(entries);
            }
            self.bar.set_message(plain_stem(&map));
            let entry = self.shoot_map(&mut host, map, &folder, &after).map_err(Stop::Run)?;
            self.bar.inc(1);
            match &entry {
                Some(MapEntry { name, error: Some(error), .. }) => self.say(&format!("{name}: {error}")),
                Some(MapEntry { name, .. }) if self.bar.is_hidden() => self.say(name),
                _ => {}
            }
            entries.extend(entry);
        }
        if entries.is_empty() {
            return Err(Stop::Game(Error::refused(format!("{name}: it has no map to play"))));
        }
        Ok(entries)
    }

    /// An item's box is a map too, but has no camera and so no entry.
    fn shoot_map(
        &mut self,
        host: &mut Host,
        name: String,
        folder: &str,
        after: &[u8],
    ) -> Result<Option<MapEntry>> {
        let mut entry = MapEntry { name, ..MapEntry::default() };
        let cameras = match cameras::of(host.assets(), &map_file(&entry.name)) {
            Ok((_, cameras)) if cameras.is_empty() => return Ok(None),
            Ok((title, cameras)) => {
                entry.title = title;
                cameras
            }
            Err(error) => return Ok(Some(MapEntry { error: Some(error.to_string()), ..entry })),
        };
        let mut drawn = self.draw_map(host, play_map, &entry.name, &cameras, after);
        if let Some(fault) = drawn.as_ref().err().filter(|fault| !matches!(fault, Error::Render(_))) {
            entry.warning = Some(format!("drawn with no game: {fault}"));
            drawn = self.draw_map(host, show_without_game, &entry.name, &cameras, after);
        }
        match drawn {
            Ok(files) => {
                let stem = self.new_stem(&format!("{folder}/"), &entry.name.replace('/', "-"));
                for (number, (camera, bytes)) in (1..).zip(cameras.into_iter().zip(files)) {
                    let file = format!("{stem}.{number}.{}", self.options.format.extension());
                    self.output.write(&file, &bytes)?;
                    entry.pictures.push(Picture { file, camera });
                }
            }
            Err(error) => {
                if matches!(error, Error::Render(_)) {
                    self.renderer = new_renderer()?;
                }
                (entry.error, entry.warning) = (Some(error.to_string()), None);
            }
        }
        Ok(Some(entry))
    }

    /// A file's bytes for each camera.
    fn draw_map(
        &mut self,
        host: &mut Host,
        enter: fn(&mut Host, &str) -> Result,
        name: &str,
        cameras: &[Camera],
        commands: &[u8],
    ) -> Result<Vec<Vec<u8>>> {
        enter(host, name)?;
        run_commands(host, commands)?;
        let mut frame = Frame::default();
        let draw = |camera: &Camera| {
            place_camera(host, Some(camera.place.origin), Some(camera.place.angles))?;
            if host.client.status().signon != Signon::Playing
                || host.server().is_some_and(|game| !game.map().eq_ignore_ascii_case(name))
            {
                return Err(Error::refused("the game leaves this map at once"));
            }
            host.draw(&mut frame);
            frame.canvas.clear();
            frame.wants_capture = true;
            self.renderer.draw(&mut frame)?;
            self.options.format.encode(tool::take_picture(&mut frame)?)
        };
        cameras.iter().map(draw).collect()
    }

    /// A path for `name` that is safe anywhere, in a URL too, and has not been given before.
    fn new_stem(&mut self, folder: &str, name: &str) -> String {
        let plain =
            plain_stem(name.rsplit_once('.').filter(|_| folder.is_empty()).map_or(name, |(stem, _)| stem));
        let mut stem = format!("{folder}{plain}");
        for number in 2.. {
            if self.stems.insert(stem.to_ascii_lowercase()) {
                break;
            }
            stem = format!("{folder}{plain}-{number}");
        }
        stem
    }

    fn say(&self, text: &str) {
        self.bar.suspend(|| remark(temblor_console::plain_text(text.as_bytes()) + "\n"));
    }
}
