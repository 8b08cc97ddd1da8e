//! A whole tiny game in a temporary folder.

mod art;

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use tempfile::TempDir;

use crate::{Brush, Entity, Image, MapBuilder, Mdl, Side, Wav, compile_qc, palette};

/// The source of [`TestGame`]'s `progs.dat`. Append to it for more entities.
pub const GAME_QC: &str = include_str!("game.qc");

const QUAKE_RC: &str = "exec default.cfg\nexec config.cfg\nexec autoexec.cfg\nstuffcmds\n";

const DEFAULT_CFG: &str = "unbindall\nbind w +forward\nbind s +back\nbind a +moveleft\nbind d +moveright\n\
    bind UPARROW +forward\nbind DOWNARROW +back\nbind LEFTARROW +left\nbind RIGHTARROW +right\n\
    bind SPACE +jump\nbind MOUSE1 +attack\nbind CTRL +attack\nbind TAB +showscores\n\
    bind ESCAPE togglemenu\nbind ` toggleconsole\nbind F6 \"save quick\"\nbind F9 \"load quick\"\n";

/// Made once for all the tests of a process.
static FILES: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let player = Mdl::new().frame("stand", [-16, -16, -24], [16, 16, 32]);
    let player = player.skin(Image::halves(16, 16, palette::SHIRT, palette::PANTS).without_backdrop());
    let files = [
        ("quake.rc", QUAKE_RC.into()),
        ("default.cfg", DEFAULT_CFG.into()),
        ("progs.dat", compile_qc(GAME_QC)),
        ("gfx.wad", art::gfx_wad()),
        ("gfx/palette.lmp", palette::lmp()),
        ("gfx/colormap.lmp", palette::colormap()),
        ("maps/start.bsp", TestGame::start_map().build().bsp),
        ("maps/end.bsp", TestGame::end_map().build().bsp),
        ("progs/player.mdl", player.build()),
        ("progs/box.mdl", Mdl::cube(8).skin(Image::flat(16, 16, palette::YELLOW).without_backdrop()).build()),
        ("sound/beep.wav", Wav::tone(11025, 441.0, 2200).build()),
    ];
    files.into_iter().map(|(path, bytes)| (path.to_owned(), bytes)).chain(art::loose_pictures()).collect()
});

/// A base folder, removed on drop, whose `id1` is a playable game of two maps, `start` and `end`.
///
/// The player begins with 25 shells and keeps them between maps. The game prints `entered MAP with N shells`,
/// `fired, N shells left` (with `beep.wav`, 441 Hz for 0.2 s) for each press of `+attack`, `got 10 shells`,
/// `the lift is up`, `at 'X Y Z'` for `impulse 1`, and `impulse N` for the others.
#[derive(Debug)]
pub struct TestGame {
    folder: TempDir,
}

impl Default for TestGame {
    fn default() -> Self {
        Self::new()
    }
}

impl TestGame {
    /// The whole game.
    pub fn new() -> Self {
        let game = Self::empty();
        for (path, bytes) in FILES.iter() {
            game.add(path, bytes);
        }
        game
    }

    /// A base folder whose `id1` holds only the palette.
    pub fn empty() -> Self {
        let game = Self { folder: tempfile::tempdir().expect("a temporary folder") };
        game.add("gfx/palette.lmp", palette::lmp());
        game
    }

    /// The folder to give as `-basedir`.
    pub fn base(&self) -> &Path {
        self.folder.path()
    }

    /// Adds or replaces a file in `id1`.
    pub fn add(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        self.add_to("id1", path, bytes)
    }

    /// Adds or replaces a file in a mod's folder.
    pub fn add_to(&self, game: &str, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let file = self.base().join(game).join(path);
        fs::create_dir_all(file.parent().expect("a folder")).expect("making the folder");
        fs::write(file, bytes).expect("writing the file");
        self
    }

    /// Removes a file from `id1`.
    pub fn remove(&self, path: &str) -> &Self {
        fs::remove_file(self.base().join("id1").join(path)).expect("removing the file");
        self
    }

    /// `start`: a grey room with a green floor and a blue sky, from (-256 -256 0) to (512 256 256).
    ///
    /// The player stands at (0 0 24) facing +x. Straight ahead lie a yellow box of shells at x = 128 and, from
    /// x = 448, the exit to `end`. A red lift, 8 high around (192 160), rises 64 units in a second when touched.
    pub fn start_map() -> MapBuilder {
        let room = Brush::new([-256, -256, 0], [512, 256, 256], "wall");
        let lift = Brush::new([144, 112, 0], [240, 208, 8], "lift");
        let exit = Brush::new([448, -256, 0], [512, 256, 128], "trigger");
        level("The start", palette::GREEN, room.side(Side::Top, "sky1"))
            .texture("lift", Image::flat(16, 16, palette::RED))
            .entity(Entity::new("item_shells").at([128, 0, 24]))
            .brush_entity(Entity::new("func_plat").key("height", 64), [lift])
            .brush_entity(Entity::new("trigger_changelevel").key("map", "end"), [exit])
    }

    /// `end`: a grey room with a magenta floor, from (-256 -256 0) to (256 256 256), with the player at
    /// (0 0 24) facing +x. Behind, a pool of water 128 deep is sunk between x = -224 and -96, y = -64 and 64.
    pub fn end_map() -> MapBuilder {
        let (mins, maxs) = ([-224, -64, -128], [-96, 64, 0]);
        level("The end", palette::MAGENTA, Brush::new([-256, -256, 0], [256, 256, 256], "wall"))
            .room(Brush::new(mins, maxs, "wall").ambient(255, 0))
            .brush(Brush::new(mins, maxs, "*water"))
    }
}

fn level(title: &str, floor: u8, room: Brush) -> MapBuilder {
    MapBuilder::new()
        .with_vis()
        .world_key("message", title)
        .texture("wall", Image::checker(64, 64, 32, [palette::GREY, palette::GREY - 2]))
        .texture("floor", Image::flat(16, 16, floor))
        .room(room.side(Side::Bottom, "floor"))
        .entity(Entity::new("info_player_start").at([0, 0, 24]))
}
