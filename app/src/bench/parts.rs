//! `temblor bench --parts`: what each part of the picture costs. They are turned on one after another, from `classic`
//! through `enhanced` to `realtime`, so the costs add up to those of the presets.

use std::fmt::Write;

use serde_json::{Value, json};
use temblor_scene::Preset;
use temblor_scene::look::{PARTS, R_EFFECTS};

use crate::error::Result;

pub struct Row {
    /// The command that was added for it.
    command: String,
    /// The preset that it completes.
    preset: Option<Preset>,
    /// A frame's mean.
    milliseconds: f64,
}

/// `time` plays the demo after some commands, and gives a frame's mean.
pub fn measure(mut time: impl FnMut(&str) -> Result<f64>) -> Result<Vec<Row>> {
    let mut parts = PARTS;
    // Without effect files there are no decals, and no smoke to blend or fade.
    parts.sort_by_key(|part| part.variable != R_EFFECTS);
    let mut steps = vec![("r_preset classic".to_owned(), Some(Preset::Classic))];
    for pair in Preset::ALL.windows(2) {
        let [from, to] = [pair[0], pair[1]].map(|preset| preset as usize);
        let changed = parts.iter().filter(|part| part.by_preset[from] != part.by_preset[to]);
        steps.extend(changed.map(|part| (format!("{} {}", part.variable.name, part.by_preset[to]), None)));
        steps.last_mut().into_iter().for_each(|last| last.1 = Some(pair[1]));
    }
    let mut commands = String::new();
    let row = |(command, preset): (String, _)| {
        commands = format!("{commands}{command}\n");
        Ok(Row { command, preset, milliseconds: time(&commands)? })
    };
    steps.into_iter().map(row).collect()
}

pub fn to_text(rows: &[Row]) -> String {
    let mut text = format!("{:20}{:>9}{:>9}\n", "ms", "frame", "more");
    for (index, Row { command, preset, milliseconds }) in rows.iter().enumerate() {
        let more = milliseconds - rows[index.saturating_sub(1)].milliseconds;
        let preset = preset.map_or(String::new(), |preset| format!("  = {}", preset.name()));
        let _ = writeln!(text, "{command:20}{milliseconds:9.3}{more:9.3}{preset}");
    }
    text
}

pub fn to_json(rows: &[Row]) -> String {
    let row = |row: &Row| json!({ "command": row.command, "preset": row.preset.map(Preset::name), "milliseconds": row.milliseconds });
    format!("{:#}\n", rows.iter().map(row).collect::<Value>())
}
