//! What was found out about a file, as text and as JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use serde_json::{Map, Value, json};

use super::limits::{Excess, Limit};

#[derive(Debug, Default)]
pub struct Report {
    pub path: String,
    pub kind: &'static str,
    pub format: String,
    /// Why it cannot be used.
    pub fault: Option<String>,
    pub warnings: Vec<String>,
    /// The files in a folder or archive.
    pub members: Vec<Report>,
    facts: Vec<(&'static str, Value)>,
    missing: BTreeMap<&'static str, BTreeSet<String>>,
    excesses: Vec<Excess>,
}

impl Report {
    pub fn new(path: String, kind: &'static str) -> Self {
        Self { path, kind, ..Self::default() }
    }

    pub fn refused(path: String, fault: &str) -> Self {
        Self { fault: Some(fault.into()), ..Self::new(path, "file") }
    }

    /// Notes a number, a flag, a text or a list of texts. `name` is its key in JSON.
    pub fn fact(&mut self, name: &'static str, value: impl Into<Value>) {
        self.facts.push((name, value.into()));
    }

    pub fn seconds(&mut self, seconds: f64) {
        self.fact("seconds", (seconds * 100.0).round() / 100.0);
    }

    /// Notes a count, and the other engines that cannot take it.
    pub fn count(&mut self, limit: Limit, count: usize) {
        self.fact(limit.name, count);
        self.excesses.extend(limit.passed_by(count));
    }

    pub fn lacks(&mut self, what: &'static str, name: impl Display) {
        self.missing.entry(what).or_default().insert(name.to_string());
    }

    /// Its own fault and those of its members, each after its path.
    pub fn faults(&self) -> Vec<String> {
        let own = self.fault.iter().map(|fault| printable(&format!("{}: {fault}", self.path)));
        own.chain(self.members.iter().flat_map(Self::faults)).collect()
    }

    pub fn text(&self) -> String {
        let facts = self.facts.iter().map(|(name, value)| format!("{}: {}", spaced(name), shown(value)));
        let mut text = self.block(facts.chain(self.findings()));
        self.add_members(&mut text);
        text
    }

    /// Of members, only what needs attention is shown.
    fn add_members(&self, text: &mut String) {
        for member in &self.members {
            if member.findings().next().is_some() {
                *text += &member.block(member.findings());
            }
            member.add_members(text);
        }
    }

    fn block(&self, lines: impl Iterator<Item = String>) -> String {
        let what: Vec<_> = [self.kind, &self.format].into_iter().filter(|word| !word.is_empty()).collect();
        let heading = format!("{}: {}", self.path, what.join(", "));
        [heading]
            .into_iter()
            .chain(lines.map(|line| format!("  {line}")))
            .map(|line| printable(&line) + "\n")
            .collect()
    }

    fn findings(&self) -> impl Iterator<Item = String> {
        let missing =
            self.missing.iter().map(|(what, names)| format!("missing {what}: {}", shown(&json!(names))));
        let excesses = self.excesses.chunk_by(|one, other| one.what == other.what).map(|same| {
            let limits: Vec<_> = same.iter().map(|own| format!("{}'s {}", own.engine, own.limit)).collect();
            format!("over a limit: {} {}, past {}", spaced(same[0].what), same[0].count, limits.join(", "))
        });
        let warnings = self.warnings.iter().map(|warning| format!("warning: {warning}"));
        missing
            .chain(excesses)
            .chain(warnings)
            .chain(self.fault.iter().map(|fault| format!("cannot be used: {fault}")))
    }

    fn to_json(&self) -> Value {
        let excess = |own: &Excess| json!({ "what": own.what, "count": own.count, "engine": own.engine, "limit": own.limit });
        json!({
            "path": self.path,
            "kind": self.kind,
            "format": self.format,
            "usable": self.faults().is_empty(),
            "error": self.fault,
            "facts": self.facts.iter().map(|(name, value)| (name.to_string(), value.clone())).collect::<Map<_, _>>(),
            "missing": self.missing,
            "limits_passed": self.excesses.iter().map(excess).collect::<Value>(),
            "warnings": self.warnings,
            "members": self.members.iter().map(Self::to_json).collect::<Value>(),
        })
    }
}

/// A list with one object for each report.
pub fn json(reports: &[Report]) -> String {
    let text = format!("{:#}\n", reports.iter().map(Report::to_json).collect::<Value>());
    // JSON lets some control characters stand, but it may be shown in a terminal too.
    let escaped = |letter: char| format!("\\u{:04x}", u32::from(letter));
    text.chars()
        .map(|letter| if letter != '\n' && steers(letter) { escaped(letter) } else { letter.into() })
        .collect()
}

fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

fn shown(value: &Value) -> String {
    let joined = |parts: Vec<String>| if parts.is_empty() { "none".into() } else { parts.join(", ") };
    match value {
        Value::String(text) => text.clone(),
        Value::Bool(is_so) => (if *is_so { "yes" } else { "no" }).into(),
        Value::Array(items) => joined(items.iter().map(shown).collect()),
        Value::Object(pairs) => {
            joined(pairs.iter().map(|(name, value)| format!("{name} {}", shown(value))).collect())
        }
        other => other.to_string(),
    }
}

/// Whether a terminal would act on `letter`, or reorder the line for it.
fn steers(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn printable(line: &str) -> String {
    line.chars()
        .map(|letter| if steers(letter) { letter.escape_default().to_string() } else { letter.into() })
        .collect()
}
