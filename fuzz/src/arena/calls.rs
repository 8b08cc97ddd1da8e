//! Game code that calls the builtins, and sets the fields, that a string of bytes asks for.
//!
//! A damaged `progs.dat` seldom gets as far as a wild argument. Here every byte is one.

use std::sync::LazyLock;

use temblor_builtins::{BY_NAME, Offer};
use temblor_testkit::{GAME_QC, compile_qc};

/// Vectors, whose first part is also the float; integers, which are also entities and fields; and texts.
#[rustfmt::skip]
const ARGUMENTS: [&str; 48] = [
    "v0", "v1 1 1", "v2", "v3", "v-1 -1 -1", "v0.5 0.5 0.5", "v8 8 8", "v40 0 40", "v-16 -16 -24", "v255 255 255",
    "v256", "v1024 1024 0", "v32768", "v1e6 -1e6 1e6", "v3e9 3e9 3e9", "v-3e9 -3e9", "v3e38 3e38 3e38",
    "v-3e38 -3e38 -3e38", "v1e99 1e99 1e99", "v-1e99 0 0", "v0 0 1e99", "v1e-30 1e-30 1e-30", "n0",
    "i1", "i2", "i5", "i7", "i8", "i10", "i11", "i40000", "i-1",
    "t", "tplayer", "tbeep.wav", "tprogs/thing.mdl", "t*1", "tmaps/arena.bsp", "tgfx/pause.lmp", "ttrial", "tnotes.txt",
    "tskill", "t\\key\\value\\k", "t^1red^xf80 ^^ ^[a^] ^{20ac}é^", "t%s %5.2f %v %c %i %#x", "t%999999999d%*.*f%2$s",
    "ta b \"c d\" ; {e}\n", "t../../out",
];

/// What game code does with no builtin.
const STORES: &str = "\
    void(entity whom) become = { self = whom; };
    void(entity whose, .vector where, vector value) set_vector = { whose.where = value; };
    void(entity whose, .float where, float value) set_float = { whose.where = value; };";
const STORE_NAMES: [&str; 3] = ["become", "set_vector", "set_float"];

/// Each call takes this many bytes: what to call, how many arguments to give, and those.
pub const CALL: usize = 10;
const MOST_CALLS: usize = 6;

pub static CODE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut source = [GAME_QC, super::ENTITIES, STORES, "var void(...) chosen;"].join("\n");
    let mut choices = String::new();
    for (choice, name) in names().iter().enumerate().skip(STORE_NAMES.len()) {
        source += &format!("void(...) {name} = #{};\n", name.strip_prefix("builtin_").unwrap_or("0"));
        choices += &format!("if (choice == {choice}) chosen = {name};\n");
    }
    for (choice, name) in STORE_NAMES.iter().enumerate() {
        choices += &format!("if (choice == {choice}) chosen = {name};\n");
    }
    compile_qc(&format!("{source}void(float choice) choose = {{ {choices} }};\n{}", include_str!("calls.qc")))
});

/// What the program calls each builtin of `offer`. Names are bound in any letter case, and capitals are still free.
fn names_in(offer: &Offer) -> impl Iterator<Item = String> {
    let name = |(number, name): (u32, &str)| {
        if number < BY_NAME { format!("builtin_{number}") } else { name.to_uppercase() }
    };
    offer.all_builtins().map(name)
}

fn names() -> &'static [String] {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let builtins = [&temblor_server::OFFER, &temblor_csqc::OFFER].into_iter().flat_map(names_in);
        let builtins: std::collections::BTreeSet<String> = builtins.collect();
        STORE_NAMES.map(String::from).into_iter().chain(builtins).collect()
    });
    &NAMES
}

/// The value of the variable that has the program make the calls in `bytes`.
pub fn list(offer: &Offer, bytes: &[u8]) -> String {
    let own: Vec<String> = names_in(offer).collect();
    let mut words = Vec::new();
    for &[what, count, ref arguments @ ..] in bytes.as_chunks::<CALL>().0.iter().take(MOST_CALLS) {
        let entity = arguments[0] % 12;
        let mut arguments = arguments.map(|byte| ARGUMENTS[usize::from(byte) % ARGUMENTS.len()].to_owned());
        match own.get(usize::from(what)) {
            Some(name) => {
                words.extend(names().iter().position(|known| known == name).map(|choice| choice.to_string()));
                words.push((count % 8).to_string());
            }
            // The numbers past the last builtin set a field of one of the arena's entities.
            None => {
                words.extend([(usize::from(what) % STORE_NAMES.len()).to_string(), "3".into()]);
                (arguments[0], arguments[1]) = (format!("i{entity}"), format!("i{}", count % 112));
            }
        }
        words.extend(arguments);
    }
    words.join("|")
}
