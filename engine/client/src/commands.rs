//! The client's console commands.

use temblor_assets::Assets;
use temblor_console::common::{CL_COLOR, CL_NAME};
use temblor_console::{Args, Command, Console, quoted};
use temblor_net::LAST_PLAYER_COLOR;

use crate::Client;

macro_rules! buttons_and_commands {
    ($($button:ident $name:literal $help:literal,)* ; $($command:ident $word:literal $about:literal,)*) => {
        /// Something that is held from its `+` command to its `-` command.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Button {
            $(#[doc = $help] $button,)*
        }

        impl Button {
            pub(crate) const COUNT: usize = [$($name),*].len();
        }

        /// The commands that [`Client::command`] runs.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum ClientCommand {
            Press(Button),
            Release(Button),
            $(#[doc = $about] $command,)*
        }

        impl Command for ClientCommand {
            const ALL: &'static [(Self, &'static str, &'static str)] = &[
                $((Self::Press(Button::$button), concat!("+", $name), $help),)*
                $((Self::Release(Button::$button), concat!("-", $name), concat!("Ends +", $name, ".")),)*
                $((Self::$command, $word, $about),)*
            ];
        }
    };
}

buttons_and_commands! {
    Forward "forward" "Walks forward.",
    Back "back" "Walks backward.",
    MoveLeft "moveleft" "Sidesteps left.",
    MoveRight "moveright" "Sidesteps right.",
    MoveUp "moveup" "Swims up.",
    MoveDown "movedown" "Swims down.",
    Left "left" "Turns left.",
    Right "right" "Turns right.",
    LookUp "lookup" "Looks up.",
    LookDown "lookdown" "Looks down.",
    Speed "speed" "Runs, or walks if cl_alwaysrun is set.",
    Strafe "strafe" "Makes the mouse and the keys for turning sidestep instead.",
    MouseLook "mlook" "Lets the mouse look up and down.",
    KeyLook "klook" "Makes the keys for forward and back look up and down.",
    Attack "attack" "Fires the weapon.",
    Jump "jump" "Jumps, or swims up.",
    Use "use" "Does nothing; old configs bind it.",
    Zoom "zoom" "Narrows the view to zoom_fov.",
    ;
    Impulse "impulse" "impulse NUMBER: sends the game a number. As a rule 1 to 8 pick a weapon, 10 the next and 12 the one before.",
    CenterView "centerview" "Levels the view.",
    ToggleZoom "togglezoom" "Zooms in or out.",
    BonusFlash "bf" "Flashes the screen, as a pickup does.",
    ColorShift "v_cshift" "v_cshift RED GREEN BLUE STRENGTH: tints the view until the next map; each is 0 to 255.",
    Fog "fog" "fog [DENSITY] [RED GREEN BLUE] [SECONDS]: sets the fog until the next map, or fades to it. 0.05 is a light haze, and colours are from 0 to 1.",
    Sky "sky" "sky NAME: shows the skybox gfx/env/NAME until the next map; \"\" is the map's own sky.",
    Skyroom "skyroom" "skyroom X Y Z [PARALLAX [SPEED [AXIS_X AXIS_Y AXIS_Z]]]: shows the view from there as the sky, until skyroom off.",
    Effect "effect" "effect [NAME [AMOUNT]]: plays an effect under the crosshair, or lists them all.",
    EffectCopy "effectcopy" "effectcopy NAME: writes an effect to a file of your own, which then takes its place.",
    ViewPosition "viewpos" "Prints the player's place and angles, as setpos takes them.",
    Name "name" "name [NAME]: sets or shows your name.",
    Color "color" "color [SHIRT [TROUSERS]]: sets or shows your colours, each from 0 to 13.",
    Send "cmd" "cmd TEXT: sends a command to the server.",
}

impl Client {
    /// Runs one of the client's commands.
    pub fn command(&mut self, command: ClientCommand, args: &Args, console: &mut Console, assets: &Assets) {
        use ClientCommand as C;
        // A binding names its key, so that two keys can hold one button.
        let key = (args.count() > 0).then(|| args.number(1) as i32);
        match (command, &mut self.game) {
            (C::Press(button), _) => self.input.press(button, key),
            (C::Release(button), _) => self.input.release(button, key, &console.variables),
            (C::Impulse, _) => self.input.impulse = args.number(1) as i32 as u8,
            (C::CenterView, _) => self.input.drift.start(&console.variables),
            (C::ToggleZoom, _) => self.input.zoom.toggle(),
            (C::Name, _) => self.name_command(args, console),
            (C::Color, _) => self.color_command(args, console),
            (C::Send, _) => {
                let (_, rest) =
                    args.line().split_at(args.line().iter().take_while(|&&byte| byte > b' ').count());
                self.send_command(rest.trim_ascii());
            }
            (C::BonusFlash, Some(game)) => game.tints.flash(),
            (C::ColorShift, Some(game)) => game.tints.set_custom([1, 2, 3, 4].map(|word| args.number(word))),
            (C::Fog, Some(game)) => game.environment.fog.command(args, game.clock.now, console),
            (C::Sky, Some(game)) => game.environment.sky_command(args, console, assets),
            (C::Skyroom, Some(game)) => game.environment.skyroom_command(args, console),
            (C::Effect, Some(game)) => game.effect_command(args, console),
            (C::EffectCopy, _) => match temblor_effects::copy(&assets.files, &args.text(1)) {
                Ok(path) => console.print_line(format_args!("Wrote {}", path.display())),
                Err(fault) => console.print_line(format_args!("Not copied: {fault}")),
            },
            (C::ViewPosition, Some(game)) => {
                let place = [game.viewer(&self.status).origin, self.input.angles];
                let [[x, y, z], [pitch, yaw, roll]] = place.map(|part| part.round().as_ivec3().to_array());
                console.print_line(format_args!("Viewpos: ({x} {y} {z}) {pitch} {yaw} {roll}"));
            }
            (C::Fog | C::Sky | C::Skyroom | C::Effect | C::ViewPosition, None) => {
                console.print_line(format_args!("{} needs a map", args.name()));
            }
            (C::BonusFlash | C::ColorShift, None) => {}
        }
    }

    fn name_command(&mut self, args: &Args, console: &mut Console) {
        if args.count() == 0 {
            let name = quoted(console.variables.text(&CL_NAME));
            return console.print([b"\"name\" is ", &name[..], b"\n"].concat());
        }
        console.variables.set(CL_NAME.name, args.joined(1), args.source);
        self.send_name(console);
    }

    fn color_command(&mut self, args: &Args, console: &mut Console) {
        if args.count() == 0 {
            let colors = console.variables.number(&CL_COLOR) as u8;
            return console.print_line(format_args!("\"color\" is \"{} {}\"", colors >> 4, colors & 15));
        }
        let [top, bottom] =
            [1, args.count().min(2)].map(|word| (args.number(word) as u8).min(LAST_PLAYER_COLOR));
        console.variables.set_number(CL_COLOR.name, (top << 4 | bottom).into(), args.source);
        self.send_color(console);
    }

    pub(crate) fn send_name(&mut self, console: &Console) {
        self.send_command([b"name ", &quoted(console.variables.text(&CL_NAME))[..]].concat());
    }

    pub(crate) fn send_color(&mut self, console: &Console) {
        let colors = console.variables.number(&CL_COLOR) as u8;
        self.send_command(format!("color {} {}", colors >> 4, colors & 15));
    }
}
