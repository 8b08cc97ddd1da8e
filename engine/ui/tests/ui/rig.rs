//! An interface with a console and a made-up game around it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use temblor_assets::Assets;
use temblor_canvas::{Canvas, Color, Rect, uvec2};
use temblor_client::{Signon, Status, stat};
use temblor_console::{Command, Console, Key};
use temblor_scene::Hardware;
use temblor_testkit::TestGame;
use temblor_ui::{Clipboard, GameChoice, Host, SavedGame, SavedLevel, Ui, UiCommand};

temblor_console::commands! {
    enum Other {
        Forward "+forward" "Walks.",
        Stop "-forward" "Stops.",
        Map "map" "Starts a map.",
        Disconnect "disconnect" "Leaves.",
        Connect "connect" "Joins.",
        Load "load" "Loads.",
        Save "save" "Saves.",
        Games "games" "Changes the game.",
        Quit "quit" "Quits.",
        Say "say" "Says.",
        SayTeam "say_team" "Says to the team.",
        Name "name" "Names.",
        Color "color" "Colours.",
        Screenshot "screenshot" "Takes a picture.",
        DeleteSave "deletesave" "Deletes a save.",
        PlayDemo "playdemo" "Plays a demo.",
        Impulse "impulse" "Tells game code.",
        AltModifier "+altmodifier" "Shifts the buttons.",
        Confirm "vid_confirm" "Keeps the mode.",
        Revert "vid_revert" "Undoes the mode.",
        DemoPause "demo_pause" "Pauses.",
        DemoSeek "demo_seek" "Seeks.",
        DemoSpeed "demo_speed" "Speeds up.",
        DemoCamera "demo_camera" "Frees the camera.",
    }
}

temblor_console::variables! {
    SENSITIVITY "sensitivity" = "3", Saved, "Mouse speed.";
    M_PITCH "m_pitch" = "0.022", Saved, "Mouse pitch.";
    MAXPLAYERS "maxplayers" = "1", Rule, "Players.";
    VOLUME "volume" = "0.7", Saved, "Loudness.";
    GAMMA "gamma" = "1", Saved, "Gamma.";
    GL_TEXTUREMODE "gl_texturemode" = "gl_nearest_mipmap_linear", Saved, "Filter.";
}

const BINDS: &str = "bind w +forward; bind ` toggleconsole; bind t messagemode; bind ENTER messagemode2; \
    bind F12 screenshot; bind TAB +showscores";

#[derive(Default)]
pub struct Copied(pub String);

impl Clipboard for Copied {
    fn text(&mut self) -> String {
        self.0.clone()
    }

    fn set_text(&mut self, text: &str) {
        self.0 = text.into();
    }
}

pub struct Rig {
    pub ui: Ui,
    pub console: Console,
    pub status: Status,
    pub in_demo_loop: bool,
    pub size: [u32; 2],
    pub hardware: Hardware,
    pub clipboard: Copied,
    pub saves: Vec<SavedGame>,
    pub games: Vec<GameChoice>,
    assets: Arc<Assets>,
    commands: Vec<String>,
    _game: TestGame,
}

impl Rig {
    /// With no level running.
    pub fn with(game: TestGame, mods: &[&str]) -> Self {
        let assets = Arc::new(Assets::open_base(game.base(), mods).unwrap());
        let mut console = Console::default();
        console.variables.declare(VARIABLES);
        console.variables.declare(temblor_ui::VARIABLES);
        console.variables.declare(temblor_scene::look::VARIABLES);
        console.declare_commands::<UiCommand>();
        console.declare_commands::<Other>();
        console.queue_from(BINDS, temblor_console::Source::Game);
        let (ui, status, size) = (Ui::new(&assets, None), Status::default(), [640, 480]);
        let mut rig = Self {
            ui,
            console,
            status,
            in_demo_loop: false,
            size,
            hardware: Hardware::default(),
            clipboard: Copied::default(),
            saves: vec![],
            games: vec![],
            assets,
            commands: vec![],
            _game: game,
        };
        rig.draw();
        rig
    }

    pub fn idle() -> Self {
        Self::with(TestGame::new(), &[])
    }

    pub fn playing() -> Self {
        Self::idle().started()
    }

    pub fn started(mut self) -> Self {
        self.status.signon = Signon::Playing;
        self.set_stat(stat::HEALTH, 100);
        self.ui.return_to_game();
        self.draw();
        self
    }

    pub fn set_stat(&mut self, number: u8, value: i32) {
        self.status.stats[usize::from(number)] = value;
    }

    pub fn add_save(&mut self, name: &str, comment: &str) {
        let level = Some(SavedLevel { comment: comment.into(), map: "start".into(), skill: 2, time: 61.0 });
        let written = SystemTime::now() - Duration::from_secs(7200);
        self.saves.push(SavedGame {
            name: name.into(),
            written,
            is_automatic: name.starts_with("autosave/"),
            level,
        });
    }

    /// Calls the interface, and then runs what is queued.
    pub fn call(&mut self, call: impl FnOnce(&mut Ui, &mut Host<'_>)) {
        let Self { ui, console, status, assets, saves, games, .. } = self;
        let mut host = Host {
            console,
            assets,
            status,
            in_demo_loop: self.in_demo_loop,
            size: self.size,
            hardware: &self.hardware,
            clipboard: &mut self.clipboard,
            saves: &|| saves.clone(),
            games: &|| games.clone(),
            local_games: &Default::default,
        };
        call(ui, &mut host);
        while let Some(args) = host.console.next_command() {
            match UiCommand::parse(args.name()) {
                Some(command) => ui.command(command, &mut host),
                None => self.commands.push(args.line().to_string()),
            }
        }
    }

    pub fn run(&mut self, commands: &str) {
        self.call(|_, host| host.console.queue(commands));
    }

    /// The commands for other parts of the program since the last call.
    pub fn commands(&mut self) -> Vec<String> {
        std::mem::take(&mut self.commands)
    }

    pub fn value(&self, variable: &str) -> String {
        self.console.variables.find_text(variable).unwrap().to_string()
    }

    pub fn key(&mut self, key: Key, down: bool) {
        self.call(|ui, host| ui.key(key, down, host));
    }

    pub fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            self.key(key, true);
            self.key(key, false);
        }
    }

    pub fn chord(&mut self, modifier: Key, key: Key) {
        self.key(modifier, true);
        match key.to_char() {
            Some(character) => self.type_in(&character.to_string()),
            None => self.press(&[key]),
        }
        self.key(modifier, false);
    }

    /// Types as a keyboard does: a press, its character, a release. A line break is Enter and a tab is Tab.
    pub fn type_in(&mut self, text: &str) {
        for character in text.chars() {
            let key =
                Key::from_char(character).unwrap_or(if character == '\t' { Key::TAB } else { Key::ENTER });
            self.key(key, true);
            self.call(|ui, host| ui.text(character, host));
            self.key(key, false);
        }
    }

    pub fn point_at(&mut self, place: [f32; 2]) {
        self.call(|ui, host| ui.cursor([place[0] + 0.25, place[1]], host));
        self.call(|ui, host| ui.cursor(place, host));
    }

    /// The frame a second after the last.
    pub fn draw(&mut self) -> Canvas {
        self.draw_after(1.0)
    }

    pub fn draw_after(&mut self, seconds: f64) -> Canvas {
        self.console.log.time += seconds;
        let mut canvas = Canvas::default();
        self.call(|ui, host| ui.draw(&mut canvas, host));
        canvas
    }

    /// The next frame's rows of text.
    pub fn rows(&mut self) -> Vec<String> {
        rows(&self.draw()).into_iter().map(|(_, text)| text).collect()
    }

    pub fn shows(&mut self, text: &str) -> bool {
        self.rows().iter().any(|row| row.contains(text))
    }

    /// Draws frames until `is_there`, for what is read on another thread.
    #[track_caller]
    pub fn wait_for(&mut self, is_there: impl Fn(&mut Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(20);
        while !is_there(self) {
            assert!(Instant::now() < deadline, "{:?}", self.rows());
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// The middle of the first letter of `text`, which has no spaces.
    #[track_caller]
    pub fn place_of(&mut self, text: &str) -> [f32; 2] {
        let in_row = |row: BTreeMap<i32, (Rect, u8)>| {
            let (areas, bytes): (Vec<_>, Vec<_>) = row.into_values().unzip();
            temblor_console::plain_text(&bytes).find(text).map(|at| areas[at].center().into())
        };
        glyphs(&self.draw()).into_values().find_map(in_row).expect(text)
    }

    #[track_caller]
    pub fn click_on(&mut self, text: &str) {
        let place = self.place_of(text);
        self.point_at(place);
        self.press(&[Key::MOUSE1]);
    }

    /// The y of the row that holds `text`.
    pub fn find(&mut self, text: &str) -> f32 {
        rows(&self.draw()).into_iter().find(|(_, row)| row.contains(text)).expect(text).0 as f32
    }
}

/// The letters by their y and x. Cursors and arrows are left out.
fn glyphs(canvas: &Canvas) -> BTreeMap<i32, BTreeMap<i32, (Rect, u8)>> {
    let mut rows = BTreeMap::<i32, BTreeMap<i32, (Rect, u8)>>::new();
    for quad in canvas.quads().filter(|quad| quad.image.is_some_and(|image| image.size() == uvec2(128, 128)))
    {
        let byte = (quad.source.min.y * 2.0 + quad.source.min.x / 8.0) as u8;
        if byte & 0x7f >= 16 {
            rows.entry(quad.area.min.y as i32).or_default().insert(quad.area.min.x as i32, (quad.area, byte));
        }
    }
    rows
}

/// Each row of text with its y, from the top. Any gap is one space.
fn rows(canvas: &Canvas) -> Vec<(i32, String)> {
    let read = |glyphs: BTreeMap<i32, (Rect, u8)>| {
        let (mut text, mut end) = (Vec::new(), f32::MAX);
        for (area, byte) in glyphs.into_values() {
            text.extend((area.min.x > end + 1.0).then_some(b' ').into_iter().chain([byte]));
            end = area.max.x;
        }
        temblor_console::plain_text(&text)
    };
    glyphs(canvas).into_iter().map(|(y, glyphs)| (y, read(glyphs))).collect()
}

/// Where the glyphs of the real font are, without their shadows. Nothing else is an image in an opaque colour.
pub fn smooth_glyphs(canvas: &Canvas) -> Vec<Rect> {
    let is_ink = |color: Color| color.is_opaque() && ![Color::WHITE, Color::BLACK].contains(&color);
    canvas.quads().filter(|quad| quad.image.is_some() && is_ink(quad.color)).map(|quad| quad.area).collect()
}

/// Where everything on `canvas` is.
pub fn areas(canvas: &Canvas) -> Vec<Rect> {
    canvas.quads().map(|quad| quad.area).collect()
}

pub fn letter(character: char) -> Key {
    Key::from_char(character).unwrap()
}
