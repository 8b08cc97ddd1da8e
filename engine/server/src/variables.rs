//! The server's console variables.

use temblor_console::Variables;
use temblor_console::common::TEAMPLAY;
use temblor_movement::Rules;

temblor_console::variables! {
    SV_GRAVITY "sv_gravity" = "800", Rule, "How fast things fall; most games set it on each map.";
    SV_FRICTION "sv_friction" = "4", Rule, "How quickly the ground and water slow a player.";
    EDGEFRICTION "edgefriction" = "2", Rule, "Multiplies friction just before a drop.";
    SV_STOPSPEED "sv_stopspeed" = "100", Rule, "Under this speed, friction stops a player as if moving this fast.";
    SV_MAXSPEED "sv_maxspeed" = "320", Rule, "A player's top running speed.";
    SV_ACCELERATE "sv_accelerate" = "10", Rule, "How quickly a player gains speed.";
    SV_MAXVELOCITY "sv_maxvelocity" = "2000", Rule, "The top speed of anything, along each axis.";
    SV_NOSTEP "sv_nostep" = "0", Rule, "1 keeps players from climbing stairs.";
    SV_IDEALPITCHSCALE "sv_idealpitchscale" = "0.8", Rule, "How far the view tips on slopes when not looking with the mouse.";
    SV_AIM "sv_aim" = "1", Rule, "Vertical aim assist: 1 is off, and the original game had 0.93.";
    SV_ALTNOCLIP "sv_altnoclip" = "1", Saved, "1 makes noclip fly where you look; 0 keeps it level.";
    SV_FREEZENONCLIENTS "sv_freezenonclients" = "0", Rule, "1 stops time for everything but players.";
    SV_GAMEPLAYFIX_ELEVATORS "sv_gameplayfix_elevators" = "2", Rule, "Frees riders stuck in a lift's floor: 0 none, 1 players, 2 all.";
    SV_GAMEPLAYFIX_RANDOM "sv_gameplayfix_random" = "1", Rule, "1 keeps game code's random() from giving exactly 0 or 1.";
    SV_PROTOCOL "sv_protocol" = "999", Rule, "The protocol of games and demos from the next map on: 15 is Quake's, 666 FitzQuake's, and 999 also has huge maps.";
    NOMONSTERS "nomonsters" = "0", Rule, "1 leaves monsters out from the next map on.";
    PAUSABLE "pausable" = "1", Rule, "0 keeps players from pausing the game.";
    HOSTNAME "hostname" = "UNNAMED", Rule, "The name that others see when they look for games.";
    PR_CHECKEXTENSION "pr_checkextension" = "1", Rule, "1 tells game code that the engine has extensions; at 0 mods run as in QuakeSpasm.";
    PR_WRITEFILES "pr_writefiles" = "1", Unsaved, "0 throws away what game code writes to files, as the tools such as temblor shot do.";
    LANGUAGE "language" = "auto", Saved, "The language of the rerelease's messages, such as english or french; auto is the system's.";
    FRAGLIMIT "fraglimit" = "0", Rule, "A deathmatch map ends at this many frags; 0 is no limit.";
    TIMELIMIT "timelimit" = "0", Rule, "A deathmatch map ends after this many minutes; 0 is no limit.";
    NOEXIT "noexit" = "0", Rule, "1 makes exits deadly in deathmatch.";
    SAMELEVEL "samelevel" = "0", Rule, "1 makes exits lead to the same map.";
    SV_CHEATS "sv_cheats" = "0", Rule, "1 lets players who have joined over the network use cheats in co-op.";
    CAMPAIGN "campaign" = "0", Rule, "The rerelease's game code keeps its campaign here.";
    HORDE "horde" = "0", Rule, "Tells the rerelease's game code to play horde mode.";
    GAMECFG "gamecfg" = "0", Rule, "Options for a mod; see its manual.";
    SAVEDGAMECFG "savedgamecfg" = "0", SavedRule, "Options for a mod, kept in the config.";
    TEMP1 "temp1" = "0", Rule, "Free for a mod's own use.";
    SCRATCH1 "scratch1" = "0", Rule, "Free for a mod's own use.";
    SCRATCH2 "scratch2" = "0", Rule, "Free for a mod's own use.";
    SCRATCH3 "scratch3" = "0", Rule, "Free for a mod's own use.";
    SCRATCH4 "scratch4" = "0", Rule, "Free for a mod's own use.";
    SAVED1 "saved1" = "0", SavedRule, "Free for a mod's own use, and kept in the config.";
    SAVED2 "saved2" = "0", SavedRule, "Free for a mod's own use, and kept in the config.";
    SAVED3 "saved3" = "0", SavedRule, "Free for a mod's own use, and kept in the config.";
    SAVED4 "saved4" = "0", SavedRule, "Free for a mod's own use, and kept in the config.";
}

/// The variables that physics and saving read, copied whenever any variable changes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Settings {
    /// [`Variables::changes`] when they were copied.
    pub version: u64,
    pub teamplay: f32,
    pub gravity: f32,
    pub movement: Rules,
    pub ideal_pitch_scale: f32,
    pub rescue_riders: f32,
    pub freeze_non_clients: bool,
}

impl Settings {
    pub fn read(variables: &Variables) -> Self {
        Self {
            version: variables.changes(),
            teamplay: variables.number(&TEAMPLAY),
            gravity: variables.number(&SV_GRAVITY),
            movement: Rules {
                friction: variables.number(&SV_FRICTION),
                edge_friction: variables.number(&EDGEFRICTION),
                stop_speed: variables.number(&SV_STOPSPEED),
                max_speed: variables.number(&SV_MAXSPEED),
                accelerate: variables.number(&SV_ACCELERATE),
                max_velocity: variables.number(&SV_MAXVELOCITY),
                // The body leans as the client's view does. A server with no client has neither variable.
                roll_angle: variables.find_number("cl_rollangle").unwrap_or(2.0),
                roll_speed: variables.find_number("cl_rollspeed").unwrap_or(200.0),
                no_step: variables.flag(&SV_NOSTEP),
                fly_where_looking: variables.flag(&SV_ALTNOCLIP),
            },
            ideal_pitch_scale: variables.number(&SV_IDEALPITCHSCALE),
            rescue_riders: variables.number(&SV_GAMEPLAYFIX_ELEVATORS),
            freeze_non_clients: variables.flag(&SV_FREEZENONCLIENTS),
        }
    }
}
