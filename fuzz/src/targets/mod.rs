//! One file for each target. A new format is one more [`Kind`](crate::Kind) in the target of its family.

mod archives;
mod configs;
mod demos;
mod effects;
mod game_code;
mod images;
mod maps;
mod messages;
mod models;
mod saves;
mod sounds;
mod sprites;

use crate::Target;

pub const TARGETS: &[Target] = &[
    Target { name: "archives", kinds: archives::KINDS },
    Target { name: "maps", kinds: maps::KINDS },
    Target { name: "models", kinds: models::KINDS },
    Target { name: "sprites", kinds: sprites::KINDS },
    Target { name: "images", kinds: images::KINDS },
    Target { name: "sounds", kinds: sounds::KINDS },
    Target { name: "game_code", kinds: game_code::KINDS },
    Target { name: "messages", kinds: messages::KINDS },
    Target { name: "demos", kinds: demos::KINDS },
    Target { name: "saves", kinds: saves::KINDS },
    Target { name: "configs", kinds: configs::KINDS },
    Target { name: "effects", kinds: effects::KINDS },
];

fn texts(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|&text| text.into()).collect()
}
