//! Hosting a game, and joining one.

use temblor_console::quoted;

use super::browser::{load, natural_order, servers};
use super::options::Control::{Action, Choice, Listed, Text};
use super::options::{heading, page, row, slider};
use super::titles::{Entry, titles};
use super::{Page, Reply, dialog, setup};
use crate::Host;
use crate::variables::{MENU_ADDRESS, MENU_HOSTMAP, MENU_HOSTPLAYERS, MENU_HOSTRULES};

pub fn multiplayer() -> Box<dyn Page> {
    const ENTRIES: &[Entry] = &[
        ("Join a game", |host| Reply::Open(joining(host))),
        ("New game", |host| Reply::Open(hosting(host))),
        ("Setup", |host| Reply::Open(setup(host))),
    ];
    titles(("gfx/p_multi", "Multiplayer"), "gfx/mp_menu", ENTRIES)
}

fn joining(host: &Host<'_>) -> Box<dyn Page> {
    let rows = vec![
        row(
            "Find games nearby",
            Action(|host| Reply::Open(servers(host))),
            "Asks the machines on your local network.",
        ),
        row(
            "Address",
            Text(MENU_ADDRESS.name, 80),
            "A name or an IP address, with :PORT unless that is 26000.",
        ),
        row("Password", Text("password", 32), "Only if the server has one. It is not stored."),
        row("Join", Action(join_typed), "You need the same game and mod as the server."),
    ];
    page("Join a game", rows, host)
}

fn join_typed(host: &mut Host<'_>) -> Reply {
    let address = host.console.variables.text(&MENU_ADDRESS).to_string();
    match address.trim() {
        "" => Reply::Open(dialog::tell("Type the server's address first.")),
        address => join(address, host),
    }
}

pub(super) fn join(address: &str, host: &mut Host<'_>) -> Reply {
    dialog::leave_game_for("Join this game?", format!("connect {}", quoted(address)), host)
}

fn hosting(host: &Host<'_>) -> Box<dyn Page> {
    const RULES: &[(&str, &str)] = &[("0", "Co-op"), ("1", "Deathmatch"), ("2", "Team deathmatch")];
    const SKILLS: &[(&str, &str)] = &[("0", "Easy"), ("1", "Normal"), ("2", "Hard"), ("3", "Nightmare")];
    const LIMITS: &[(&str, &str)] =
        &[("0", "None"), ("5", "5"), ("10", "10"), ("20", "20"), ("30", "30"), ("50", "50")];
    let rows = vec![
        row("Begin", Action(begin), "Opens the port, and starts the map."),
        row(
            "Load a saved game",
            Action(|_| Reply::Open(load())),
            "A co-op save opens the port, and waits for its players.",
        ),
        heading("Game"),
        row("Rules", Choice(MENU_HOSTRULES.name, RULES), "Teams go by the colour of their trousers."),
        row("Map", Listed(maps, MENU_HOSTMAP.name), "Where the game starts."),
        row(
            "Players",
            slider(MENU_HOSTPLAYERS.name, 2.0, 16.0, 14),
            "How many can be in the game, with you.",
        ),
        row("Skill", Choice("skill", SKILLS), "For co-op."),
        row("Frag limit", Choice("fraglimit", LIMITS), "A deathmatch map ends at this many frags."),
        row("Time limit", Choice("timelimit", LIMITS), "A deathmatch map ends after this many minutes."),
        heading("Server"),
        row("Name", Text("hostname", 24), "What others see when they look for games."),
        row("Password", Text("sv_password", 32), "Empty lets in anybody who can reach the port."),
        row(
            "Port",
            Text("port", 5),
            "For players outside your network, forward this UDP port in your router.",
        ),
    ];
    page("Host a game", rows, host)
}

fn maps(host: &Host<'_>) -> Vec<(String, String)> {
    let mut names = host.map_names();
    names.sort_by_cached_key(|name| natural_order(name));
    names.into_iter().map(|name| (name.clone(), name)).collect()
}

fn begin(host: &mut Host<'_>) -> Reply {
    let variables = &host.console.variables;
    let (players, map) =
        (variables.number(&MENU_HOSTPLAYERS).max(2.0), quoted(variables.text(&MENU_HOSTMAP)));
    // Teamplay 1 also keeps friends in co-op from hurting each other, if their trousers match.
    let rules = match variables.number(&MENU_HOSTRULES) {
        ..1.0 => "coop 1; deathmatch 0; teamplay 1",
        ..2.0 => "coop 0; deathmatch 1; teamplay 0",
        _ => "coop 0; deathmatch 1; teamplay 1",
    };
    dialog::leave_game_for("Start a new game?", format!("{rules}; maxplayers {players}; map {map}"), host)
}
