//! Every crate's variables and commands, brought together in one console.

use temblor_audio::AudioCommand;
use temblor_client::ClientCommand;
use temblor_console::{Console, Variable};
use temblor_server::{PlayerCommand, ServerCommand};
use temblor_ui::UiCommand;

use super::commands::HostCommand;
use super::network::NetworkCommand;
use super::pads::PadCommand;
use super::video::variables::VideoCommand;
use super::watching::DemoCommand;

/// All but [those that every console has](temblor_console::common).
pub const VARIABLES: &[&[Variable]] = &[
    super::variables::VARIABLES,
    super::saves::VARIABLES,
    super::photos::VARIABLES,
    super::video::variables::VARIABLES,
    super::pads::VARIABLES,
    super::network::variables::VARIABLES,
    temblor_server::VARIABLES,
    temblor_client::VARIABLES,
    temblor_client::STICK_VARIABLES,
    temblor_csqc::VARIABLES,
    temblor_ui::VARIABLES,
    temblor_audio::VARIABLES,
    temblor_render::VARIABLES,
    temblor_scene::look::VARIABLES,
];

const COMMANDS: &[fn(&mut Console)] = &[
    Console::declare_commands::<HostCommand>,
    Console::declare_commands::<DemoCommand>,
    Console::declare_commands::<VideoCommand>,
    Console::declare_commands::<PadCommand>,
    Console::declare_commands::<NetworkCommand>,
    Console::declare_commands::<ServerCommand>,
    Console::declare_commands::<PlayerCommand>,
    Console::declare_commands::<ClientCommand>,
    Console::declare_commands::<UiCommand>,
    Console::declare_commands::<AudioCommand>,
];

/// A console that knows every name.
pub fn console() -> Console {
    let mut console = Console::default();
    VARIABLES.iter().for_each(|variables| console.variables.declare(variables));
    COMMANDS.iter().for_each(|declare| declare(&mut console));
    console
}

#[test]
fn every_name_is_declared_once_in_lower_case_with_a_line_of_help() {
    let count_after = |declare: fn(&mut Console)| {
        let mut console = Console::default();
        declare(&mut console);
        console.names().len()
    };
    let own = count_after(|_| {});
    let commands: usize = COMMANDS.iter().map(|&declare| count_after(declare) - own).sum();
    let mut names = console().names();
    names.dedup_by(|one, other| one.name == other.name);
    assert_eq!(names.len(), own + VARIABLES.concat().len() + commands);
    for name in names {
        let is_a_line = name.help.len() > 5 && name.help.ends_with('.') && !name.help.contains('\n');
        assert!(is_a_line && name.name == name.name.to_lowercase(), "{name:?}");
    }
}
