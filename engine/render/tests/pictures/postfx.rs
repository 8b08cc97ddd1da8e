//! Mods' chains, from their files to the picture.

use std::collections::HashSet;
use std::sync::Arc;

use temblor_assets::Assets;
use temblor_canvas::{Image, Rect};
use temblor_console::{Source, Storage, Variables};
use temblor_render::PostEffects;
use temblor_testkit::TestGame;

use crate::studio::{BLUE, GREEN, GREY, Picture, RED, Studio, assert_near};

const PAINT: &str = "struct P { color: vec3f, time: f32, green: u32 }
var<uniform> p: P;
fn shade(in: Pixel) -> vec4f { return vec4f(p.color + vec3f(p.time, f32(p.green), 0), 1); }";

struct Mod {
    game: TestGame,
    assets: Arc<Assets>,
    variables: Variables,
    effects: PostEffects,
    now: f64,
}

impl Mod {
    fn new() -> Self {
        let (game, mut variables) = (TestGame::new(), Variables::default());
        game.add("postfx/paint.wgsl", PAINT);
        variables.declare(temblor_render::VARIABLES);
        let assets = Arc::new(Assets::open_base(game.base(), &[]).unwrap());
        Self { game, assets, variables, effects: PostEffects::default(), now: 0.0 }
    }

    fn choose(&mut self, name: &str) -> Result<(), String> {
        self.variables.set("r_postfx", name, Source::Player);
        self.now += 1.0;
        self.effects.update(&self.assets, &self.variables, self.now)
    }

    fn save(&mut self, chain: &str) -> Result<(), String> {
        self.game.add("postfx/look.toml", chain);
        self.choose("").and_then(|()| self.choose("look"))
    }

    fn shoot(&self, studio: &mut Studio) -> Picture {
        studio.frame.post_effect = self.effects.for_frame(&self.variables);
        studio.shoot()
    }
}

#[test]
fn a_chain_runs_after_the_warp_before_gamma_and_under_or_over_the_hud() {
    let (mut game, mut studio) = (Mod::new(), Studio::plain());
    studio.frame.canvas.painter().fill(Rect::new(0.0, 0.0, 8.0, 8.0), temblor_canvas::Color::rgb(0, 0, 255));
    let plain = game.shoot(&mut studio);
    let draws = studio.frame.report.draws;
    game.game.add("postfx/turn.wgsl", "fn shade(in: Pixel) -> vec4f { return vec4f(in.color.b, 0, 0, 1); }");
    for (hud, corner) in [(false, BLUE), (true, RED)] {
        game.save(&format!("hud = {hud}\n[[pass]]\nshader = 'turn.wgsl'")).unwrap();
        for (underwater, contrast, red) in
            [(false, 1.0, 136), (true, 1.0, 136), (false, 1.5, 204), (true, 1.5, 204)]
        {
            (studio.view().underwater, studio.frame.settings.contrast) = (underwater, contrast);
            let picture = game.shoot(&mut studio);
            assert_near(picture.centre(), [red, 0, 0]);
            assert_eq!(picture.at(2, 2), corner);
        }
    }
    (studio.view().underwater, studio.frame.settings.contrast) = (false, 1.0);
    game.choose("0").unwrap();
    assert!(game.shoot(&mut studio) == plain && studio.frame.report.draws == draws);
}

#[test]
fn values_follow_the_clock_and_variables_and_textures_come_from_files_and_targets() {
    let (mut game, mut studio) = (Mod::new(), Studio::plain());
    Image::from_fn(1, 1, |_, _| temblor_canvas::Color::rgb(0, 0, 30))
        .save(game.game.base().join("id1/postfx/dot.png"))
        .unwrap();
    let sum = "var side: texture_2d<f32>; var file: texture_2d<f32>;
        fn shade(in: Pixel) -> vec4f { return textureLoad(side, vec2i(1), 0) + textureLoad(file, vec2i(), 0); }";
    game.game.add("postfx/sum.wgsl", sum);
    let chain = "\u{feff}[targets.side]\r\nsize = [2, 2]\r\n\r\n[[pass]]\r\nshader = 'Paint.WGSL'\r\ntarget = 'Side'\r\n\
        values = { color = [0, 0, 0.4], green = 'mood' }\r\n[[pass]]\r\nshader = 'sum.wgsl'\r\ntextures.file = 'dot.png'";
    game.save(chain).unwrap();
    assert_near(game.shoot(&mut studio).centre(), [0, 0, 132]);
    game.variables.create(b"mood", b"1", Storage::Unsaved, "");
    studio.frame.scene.time = 0.2;
    assert_near(game.shoot(&mut studio).centre(), [51, 255, 132]);

    game.save("[[pass]]\neffect = 'grade'\nvalues = { tint = [1, 0.5, 0] }\n[[pass]]\neffect = 'copy'\nblend = 'add'").unwrap();
    assert_near(game.shoot(&mut studio).centre(), [255, 136, 0]);
}

#[test]
fn a_saved_file_is_loaded_again_and_a_faulty_one_changes_nothing() {
    let (mut game, mut studio) = (Mod::new(), Studio::plain());
    assert!(
        game.choose("new").unwrap_err().ends_with("postfx/new.toml or .wgsl; this game has paint, palette")
    );
    assert_near(game.shoot(&mut studio).centre(), GREY);
    for (body, color, fault) in
        [("vec4f(1, 0, 0, 1)", RED, false), ("oops", RED, true), ("vec4f(0, 1, 0, 1.0)", GREEN, false)]
    {
        game.game.add("postfx/new.wgsl", format!("fn shade(in: Pixel) -> vec4f {{\n  return {body};\n}}"));
        assert_eq!(game.choose("new").is_err_and(|why| why.starts_with("postfx/new.wgsl:2:10: ")), fault);
        assert_eq!((game.choose("new"), game.shoot(&mut studio).centre()), (Ok(()), color));
    }
    // This one passes every check but the device's.
    game.game.add("postfx/new.wgsl", format!("{PAINT} fn chain_cover() {{}}"));
    game.choose("new").unwrap();
    assert_near(game.shoot(&mut studio).centre(), GREY);
    assert!(game.choose("new").unwrap_err().contains("chain_cover"));
    assert_eq!(game.shoot(&mut studio).centre(), GREEN);
}

#[test]
fn the_palette_look_keeps_to_any_palette_and_keeps_the_mean() {
    let (mut game, mut studio) = (Mod::new(), Studio::plain());
    let grey = studio.shoot().centre()[0];
    for (levels, expected) in [([0, 255], [0, 255]), ([100, 150], [100, 150]), ([grey, 150], [grey; 2])] {
        game.game.add("gfx/palette.lmp", levels.map(|level: u8| [level; 384]).as_flattened());
        game.assets = Arc::new(Assets::open_base(game.game.base(), &[]).unwrap());
        game.choose("palette").unwrap();
        let pixels = game.shoot(&mut studio).pixels;
        assert_eq!(HashSet::<_>::from_iter(pixels.clone()), HashSet::from(expected.map(|level| [level; 3])));
        let mean = pixels.iter().map(|pixel| usize::from(pixel[0])).sum::<usize>() / pixels.len();
        assert!(mean.abs_diff(grey.into()) <= usize::from(levels[1] - levels[0]) / 8, "{mean}");
    }
}

#[test]
fn the_manuals_examples_run() {
    let (mut game, manual) = (Mod::new(), include_str!("../../../../docs/postfx.md"));
    let block = |language| manual.split("```").find_map(|block| block.strip_prefix(language)).unwrap();
    game.game.add("postfx/wobble.wgsl", block("wgsl"));
    game.save(block("toml")).unwrap();
    assert_near(game.shoot(&mut Studio::plain()).centre(), GREY);
    assert_eq!(game.choose("look"), Ok(()));
}

#[test]
fn faults_name_their_line_and_their_cure() {
    let mut game = Mod::new();
    let wide = Image::from_fn(4097, 1, |_, _| temblor_canvas::Color::WHITE);
    wide.save(game.game.base().join("id1/postfx/wide.png")).unwrap();
    let paint = |rest: &str| format!("\n[[pass]]\nshader = 'paint.wgsl'\n{rest}");
    let cases = [
        (String::new(), "look.toml: a chain has 1 to 16 of [[pass]]"),
        (paint("").repeat(17), "a chain has 1 to 16"),
        ("format = 2\nnovelty = 1".into(), "format 2 needs a newer Temblor"),
        (paint("sorce = 'a'"), "look.toml:4: unknown field `sorce`"),
        (paint("source = screen"), "look.toml:4: "),
        (paint("source = 'a'"), "look.toml:2: there is no target `a`: declare it as [targets.a]"),
        (paint("effect = 'blur'"), "either a `shader` or an `effect`"),
        (paint("values.colour = 1"), "no value `colour`; this pass has color, time, green"),
        (paint("values.color = [1, 2]"), "`color` is of type vec3f, but has 2"),
        (paint("values.time = nan"), "`time` must be finite"),
        (paint("values.time = '0.5'"), "write a number without quotes"),
        (paint("values.time = true"), "look.toml:4: a value is a number"),
        (paint("textures.mask = 'a.png'"), "no texture `mask`; this pass has none"),
        (paint("[targets.big]\nheight = 4097"), "look.toml:4: a target has one of"),
        (paint("[targets.Screen]"), "the name `Screen` is taken"),
        ("[[pass]]\nshader = '../../x.wgsl'".into(), "must stay inside the game's folder"),
        (
            "[[pass]]\neffect = 'grade'\ntextures.table = 'wide.png'".into(),
            "wide.png: a picture's sides may be at most 4096",
        ),
        ("[[pass]]\neffect = 'bloom'".into(), "there are blur, copy, glow, grade and palette"),
        ("[[pass]]\neffect = 'grade'\ntextures.table = 'palette'".into(), "must be N squares of N by N"),
        (
            "[[pass]]\neffect = 'grade'\ntextures.table = 'paint.wgsl'".into(),
            "look.toml:1: postfx/paint.wgsl: ",
        ),
    ];
    for (chain, expected) in cases {
        let fault = game.save(&chain).unwrap_err();
        assert!(fault.contains(expected), "{fault}");
    }
}
