//! Fog, sky, the skyroom and the opacity of liquids. They belong to one level, and begin as its `worldspawn` says.

mod fog;
mod water_vis;

use std::sync::Arc;

use bstr::{BStr, ByteSlice};
use temblor_assets::{Assets, Skybox};
use temblor_console::{Args, Console, Variable, Variables, quoted};
use temblor_formats::Bsp;
use temblor_formats::bsp::Skyroom;
use temblor_formats::entities;
use temblor_formats::text::leading_number;
use temblor_scene::{Fog, Scene, View};

use crate::variables::{R_LAVAALPHA, R_SKYFOG, R_SLIMEALPHA, R_TELEALPHA, R_WATERALPHA};
use fog::FadingFog;

/// In the order of [`temblor_formats::bsp::Liquid`].
const LIQUIDS: [(&str, &Variable); 4] = [
    ("wateralpha", &R_WATERALPHA),
    ("slimealpha", &R_SLIMEALPHA),
    ("lavaalpha", &R_LAVAALPHA),
    ("telealpha", &R_TELEALPHA),
];

const SKYROOM_WORDS: &str = "X Y Z [PARALLAX [SPEED [AXIS_X AXIS_Y AXIS_Z]]]";

/// A variable that the map overrules until somebody changes it.
#[derive(Debug, Clone)]
struct MapSetting {
    variable: &'static Variable,
    at_load: f32,
    map_value: Option<f32>,
}

impl MapSetting {
    fn new(variable: &'static Variable, map_value: Option<f32>, variables: &Variables) -> Self {
        Self { variable, at_load: variables.number(variable), map_value }
    }

    fn value(&mut self, variables: &Variables) -> f32 {
        let current = variables.number(self.variable);
        self.map_value.take_if(|_| current != self.at_load);
        self.map_value.unwrap_or(current).clamp(0.0, 1.0)
    }
}

#[derive(Debug, Clone)]
pub struct Environment {
    pub fog: FadingFog,
    sky: Option<(String, Arc<Skybox>)>,
    pub skyroom: Option<Skyroom>,
    maps_own_skyroom: Option<Skyroom>,
    sky_fog: MapSetting,
    liquids: [MapSetting; 4],
}

impl Environment {
    pub fn new(map: &Bsp, console: &mut Console, assets: &Assets) -> Self {
        let worldspawn = entities::worldspawn(&map.entities);
        let number = |name| worldspawn.setting(&[name]).map(|value| leading_number(value) as f32);
        let fog = worldspawn.setting(&["fog"]).unwrap_or_default().fields_with(|c| c.is_ascii_whitespace());
        let skyroom = map.skyroom();
        if skyroom.is_none() && worldspawn.setting(&["skyroom"]).is_some_and(|value| !value.is_empty()) {
            console.print_line(format_args!("Ignoring the map's _skyroom: it should be {SKYROOM_WORDS}"));
        }
        let variables = &console.variables;
        let all_drawn = variables.find_number("r_novis").is_some_and(|value| value != 0.0);
        let see_through = if all_drawn { [true; 4] } else { water_vis::see_through_liquids(map) };
        let mut environment = Self {
            fog: FadingFog::new(fog.map(|word| leading_number(word) as f32)),
            sky: None,
            skyroom,
            maps_own_skyroom: skyroom,
            sky_fog: MapSetting::new(&R_SKYFOG, number("skyfog"), variables),
            liquids: std::array::from_fn(|liquid| {
                let (name, variable) = LIQUIDS[liquid];
                MapSetting::new(variable, number(name).or((!see_through[liquid]).then_some(1.0)), variables)
            }),
        };
        environment.set_sky(
            worldspawn.setting(&["sky", "skyname", "qlsky"]).unwrap_or_default(),
            console,
            assets,
        );
        environment
    }

    /// Shows a skybox. An empty name, or one that does not load, leaves the map's scrolling sky.
    pub fn set_sky(&mut self, name: &BStr, console: &mut Console, assets: &Assets) {
        let name = name.to_str_lossy();
        if name.is_empty() {
            self.sky = None;
        } else if name != self.sky_name() {
            let skybox = assets.skybox(&name).inspect_err(|error| console.print_line(error));
            self.sky = skybox.ok().map(|skybox| (name.into(), skybox));
        }
    }

    fn sky_name(&self) -> &str {
        self.sky.as_ref().map_or("", |(name, _)| name)
    }

    pub fn sky_command(&mut self, args: &Args, console: &mut Console, assets: &Assets) {
        if args.count() == 0 {
            console.print_line(format_args!("\"sky\" is \"{}\"", self.sky_name()));
        } else {
            self.set_sky(args.bytes(1), console, assets);
        }
    }

    pub fn skyroom_command(&mut self, args: &Args, console: &mut Console) {
        let words = args.joined(1);
        match Skyroom::parse(&words) {
            Some(room) => self.skyroom = Some(room),
            None if args.count() == 1 && (words.is_empty() || words.eq_ignore_ascii_case(b"off")) => {
                self.skyroom = None
            }
            None => console.print_line(format_args!(
                "Use: skyroom {SKYROOM_WORDS}, or skyroom off\nNow: {}",
                self.skyroom_as_command()
            )),
        }
    }

    fn skyroom_as_command(&self) -> String {
        self.skyroom.map_or("skyroom off".into(), |room| format!("skyroom {room}"))
    }

    /// The commands that set the fog and the sky as they are. Few other engines know `skyroom`, so it is there only
    /// if it must be.
    pub fn as_commands(&self) -> Vec<String> {
        let skyroom = (self.skyroom != self.maps_own_skyroom).then(|| self.skyroom_as_command());
        [self.fog.as_command(), format!("sky {}", quoted(self.sky_name()))]
            .into_iter()
            .chain(skyroom)
            .collect()
    }

    /// `scene` has its time and its view.
    pub fn draw(&mut self, variables: &Variables, scene: &mut Scene) {
        let fog = self.fog.at(scene.time);
        scene.fog = Fog { density: fog.w, color: fog.truncate(), sky: self.sky_fog.value(variables) };
        scene.skybox = self.sky.as_ref().map(|(_, skybox)| skybox.clone());
        scene.skyroom = (self.skyroom.zip(scene.view))
            .map(|(room, view)| View { origin: room.eye(view.origin), ..view }.turned(room.turn(scene.time)));
        scene.liquid_alpha = self.liquids.each_mut().map(|setting| setting.value(variables));
        for alpha in scene.liquid_alpha[1..].iter_mut().filter(|alpha| **alpha == 0.0) {
            *alpha = variables.number(&R_WATERALPHA).clamp(0.0, 1.0);
        }
    }
}
