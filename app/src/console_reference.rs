//! `docs/reference.md`: every variable and command, from its own line of help.

use std::fmt::Write;

use temblor_console::{Key, Name, NameKind, Names, Storage, Variable, common};

use crate::host::declarations;
use crate::host::rights::{FOR_A_DEMO, FOR_A_SERVER, ONLY_FOR_THE_PLAYER};

/// A name goes under the first heading that has it, in the order that is given here.
const TOPICS: &[(&str, Names)] = &[
    (
        "Games, maps and saves",
        Names(&[
            "map changelevel restart disconnect pause kill save load deletesave maps game games open path version quit",
            "skill nomonsters sv_autosave* sv_autoload language registered",
        ]),
    ),
    (
        "Moving and aiming",
        Names(&[
            "+forward +back +move* +jump +speed +attack impulse +zoom togglezoom +left +right +look* centerview +strafe",
            "+mlook +klook +use sensitivity m_* freelook look* cl_alwaysrun cl_forwardspeed cl_backspeed",
            "cl_sidespeed cl_upspeed cl_movespeedkey cl_yawspeed cl_pitchspeed cl_anglespeedkey cl_maxpitch cl_minpitch",
            "v_center*",
        ]),
    ),
    ("Keys and gamepads", Names(&["bind unbind* bind* resetbinds modbind +altmodifier joy_*"])),
    (
        "The view",
        Names(&[
            "fov* zoom_* r_drawviewmodel cl_bob* cl_roll* v_gunkick v_* bf gl_polyblend gl_cshiftpercent chase_* scr_ofs*",
        ]),
    ),
    (
        "The window and the monitor",
        Names(&[
            "vid_fullscreen vid_width vid_height vid_vsync host_maxfps gamma contrast r_scale vid_* !vid_losedevice",
        ]),
    ),
    (
        "Screenshots and demos",
        Names(&[
            "screenshot mapshot record stop playdemo stopdemo timedemo startdemos demos demo_* scr_screenshot_*",
            "r_automapshot cl_autodemo cl_startdemos",
        ]),
    ),
    (
        "The HUD and the menus",
        Names(&[
            "+showscores sizeup sizedown toggleconsole togglemenu help menu_* hudstyle viewsize crosshair scr_* con_*",
            "showpause cl_nocsqc",
        ]),
    ),
    ("Sound and music", Names(&["volume bgmvolume snd_* ambient_* play playvol stopsound music*"])),
    ("Cheats", Names(&["god noclip notarget fly give setpos sv_altnoclip"])),
    (
        "For mappers and modders",
        Names(&[
            "developer reloadmap map_* pointfile viewpos fog sky skyroom effect* edict* profile r_speeds r_show* r_lightmap",
            "r_fullbright r_novis r_lockpvs r_drawentities host_* sv_freezenonclients sv_seed pr_* vid_losedevice",
        ]),
    ),
    (
        "The preset and its parts",
        Names(&[
            "r_preset r_ssao r_glow r_shadows r_realtime r_modellight r_itemlight gl_flashblend r_coronas r_effects",
            "r_softparticles r_decals r_oit",
        ]),
    ),
    ("The picture", Names(&["gl_texture* gl_load24bit r_enhancedmodels r_postfx r_wateralpha r_* gl_*"])),
    (
        "Playing with others",
        Names(&[
            "connect reconnect slist name color say* tell messagemode* ping status cmd cl_predict password pq_password",
            "net_extensions net_messagetimeout _cl_*",
        ]),
    ),
    (
        "Hosting a game",
        Names(&[
            "kick maxplayers coop deathmatch teamplay fraglimit timelimit noexit samelevel hostname port net_* sv_password",
            "sv_cheats pausable sv_protocol sys_ticrate",
        ]),
    ),
    ("Physics", Names(&["sv_gravity sv_maxspeed sv_* edgefriction"])),
    ("For game code", Names(&["campaign horde gamecfg savedgamecfg temp1 scratch* saved*"])),
    (
        "The console and configs",
        Names(&[
            "find apropos cvarlist cmdlist clear echo exec writeconfig set seta toggle cycle inc reset* alias unalias* wait",
            "stuffcmds",
        ]),
    ),
    ("Others", Names(&["*"])),
];

const INTRODUCTION: &str = "\
# Variables and commands

`cargo xtask reference` writes this page from the help that the [console](console.md) shows. To change it, change that help.

Type a variable's name to see its value, and its name and a value to set it. Where no values are given, 1 is on and 0 is
off. A game's scripts may give it another default. A command that starts with `+` lasts until the same one with `-`, or
until its key is let go. Words in `[]` can be left out.

| Kept | A value that you set lasts |
|---|---|
| Stored | From run to run, in `temblor.cfg`. [What game code sets](console.md#what-is-stored) lasts until the level ends |
| This run | The same, but only until you quit |
| Rule | Until you quit, or the game's code or scripts set another |
| Stored rule | From run to run, even when game code sets it |
| Guarded | Until you quit. [No mod, server or demo](console.md#what-game-code-servers-and-demos-may-run) can set it |
";

/// The whole page, in Markdown.
pub fn page() -> String {
    let mut commands = declarations::console().names();
    commands.retain(|name| name.kind == NameKind::Command && !name.name.starts_with('-'));
    let mut variables = [common::VARIABLES, &declarations::VARIABLES.concat()].concat();
    variables.sort_by_key(|variable| variable.name);

    let mut sections = Vec::new();
    for (topic, (heading, _)) in TOPICS.iter().enumerate() {
        let commands = of_topic(topic, &commands, |command| &command.name).map(command_row);
        let variables = of_topic(topic, &variables, |variable| variable.name).map(variable_row);
        let tables =
            table("Command | Does", commands) + &table("Variable | Default | Kept | Does", variables);
        sections.extend((!tables.is_empty()).then_some((*heading, tables)));
    }
    sections.push(("Names of keys", key_names()));
    sections.push(("Who may use what", rights(&commands, &variables)));

    let mut page = format!("{INTRODUCTION}\n");
    for (heading, _) in &sections {
        let anchor = heading.to_lowercase().replace(',', "").replace(' ', "-");
        _ = writeln!(page, "- [{heading}](#{anchor})");
    }
    sections.iter().for_each(|(heading, text)| _ = write!(page, "\n## {heading}\n{text}"));
    page
}

/// The topic of `name`, and its place there.
fn place_of(name: &str) -> Option<(usize, usize)> {
    TOPICS.iter().enumerate().find_map(|(topic, (_, names))| Some((topic, names.position(name.as_bytes())?)))
}

fn of_topic<T>(topic: usize, all: &[T], name: fn(&T) -> &str) -> impl Iterator<Item = &T> {
    let is_in_topic = |item: &&T| place_of(name(item)).is_some_and(|(own, _)| own == topic);
    let mut chosen: Vec<&T> = all.iter().filter(is_in_topic).collect();
    chosen.sort_by_key(|item| place_of(name(item)));
    chosen.into_iter()
}

/// Nothing, if there are no rows.
fn table(headings: &str, rows: impl Iterator<Item = Vec<String>>) -> String {
    let line =
        |cells: Vec<String>| cells.iter().map(|cell| format!("| {} ", cell.replace('|', "\\|"))).collect();
    let lines: Vec<String> = rows.map(line).collect();
    let rule = "|---".repeat(headings.split('|').count());
    if lines.is_empty() {
        String::new()
    } else {
        format!("\n| {headings} |\n{rule}|\n{}|\n", lines.join("|\n"))
    }
}

fn command_row(Name { name, help, .. }: &Name) -> Vec<String> {
    let with_words = help.split_once(": ").filter(|(usage, _)| usage.starts_with(&format!("{name} ")));
    let (usage, does) = with_words.unwrap_or((name, help));
    let mut does = does.to_owned();
    does.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    vec![format!("`{usage}`"), does]
}

fn variable_row(&Variable { name, default, storage, help }: &Variable) -> Vec<String> {
    let kept = match storage {
        Storage::Saved => "Stored",
        Storage::Unsaved => "This run",
        Storage::Rule => "Rule",
        Storage::SavedRule => "Stored rule",
        Storage::Guarded => "Guarded",
    };
    // In pieces, so that a long list can wrap.
    let default = if default.is_empty() { "Empty".into() } else { listed(default.split(',')) };
    vec![format!("`{name}`"), default, kept.into(), help.into()]
}

fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

fn key_names() -> String {
    format!(
        "\nA key that prints is named by what it prints on a US keyboard, as in `bind w +forward`. The others are:\n\n{}.\n",
        listed(Key::names())
    )
}

fn rights(commands: &[Name], variables: &[Variable]) -> String {
    let commands_in = |is_wanted: &dyn Fn(&[u8]) -> bool| {
        listed(commands.iter().map(|command| &*command.name).filter(|name| is_wanted(name.as_bytes())))
    };
    let (server, demo) = (FOR_A_SERVER.commands, FOR_A_DEMO.commands);
    let open = variables.iter().map(|variable| variable.name);
    let open = open.filter(|name| FOR_A_SERVER.variables.has(name.as_bytes()));
    let rows = [
        (
            "Only you, and no game or mod",
            commands_in(&|name| ONLY_FOR_THE_PLAYER.has(name)) + ", and the guarded variables",
        ),
        ("Another machine's server, and a demo", commands_in(&|name| server.has(name) && demo.has(name))),
        ("A server also", commands_in(&|name| server.has(name) && !demo.has(name))),
        ("A demo also", commands_in(&|name| demo.has(name) && !server.has(name))),
        ("Both may set", format!("The rules, a mod's own variables, and {}", listed(open))),
    ];
    let rows = rows.into_iter().map(|(who, names)| vec![who.into(), names]);
    let introduction =
        "[The console's page](console.md#what-game-code-servers-and-demos-may-run) explains these lists.";
    format!("\n{introduction}\n{}", table("Who | Names", rows))
}

#[test]
fn the_lists_of_names_hold_none_that_is_gone() {
    let known = declarations::console().names();
    let rights = [ONLY_FOR_THE_PLAYER, FOR_A_SERVER.commands, FOR_A_SERVER.variables, FOR_A_DEMO.commands];
    for Names(lines) in TOPICS.iter().map(|(_, names)| *names).chain(rights) {
        for pattern in lines.iter().flat_map(|line| line.split(' ')) {
            let start = pattern.trim_matches(['!', '*']);
            let fits =
                |known: &Name| known.name == start || pattern.ends_with('*') && known.name.starts_with(start);
            assert!(known.iter().any(fits), "{pattern}");
        }
    }
}
