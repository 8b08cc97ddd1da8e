//! The crates against their table in `docs/architecture.md`.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::root;

const LAYER: &str = "layer";

/// A row of the table. One in bold is a folder of the repository, and any other a folder in the last of those.
struct Row {
    folder: String,
    holds: String,
    uses_wgpu: String,
}

fn rows(page: &str) -> Vec<Row> {
    let table = page.lines().skip_while(|line| !line.starts_with("| Folder")).skip(2);
    let mut group = "";
    let row = |line| {
        let cells: Vec<&str> = str::split(line, '|').map(str::trim).collect();
        let name = cells[1].trim_matches(['*', '`', '/']);
        let is_group = cells[1].starts_with("**");
        group = if is_group { name } else { group };
        let folder = if is_group { name.into() } else { format!("{group}/{name}") };
        Row { folder, holds: cells[2].into(), uses_wgpu: cells[3].into() }
    };
    table.take_while(|line| line.starts_with('|')).map(row).collect()
}

/// The table, and what `cargo metadata` says of the workspace's crates.
#[derive(Clone)]
struct Workspace {
    page: String,
    root: String,
    crates: Vec<Value>,
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

impl Workspace {
    fn read() -> Self {
        let words = ["metadata", "--format-version", "1", "--no-deps", "--offline"];
        let output = Command::new(env!("CARGO")).args(words).current_dir(root()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
        Self {
            page: std::fs::read_to_string(root().join("docs/architecture.md")).unwrap(),
            root: text(&metadata["workspace_root"]).into(),
            crates: list(&metadata["packages"]).cloned().collect(),
        }
    }

    fn find(&self, name: &str) -> Option<&Value> {
        self.crates.iter().find(|own| own["name"] == name)
    }

    fn folder_of(&self, package: &Value) -> String {
        let folder = Path::new(text(&package["manifest_path"])).parent().unwrap();
        folder.strip_prefix(&self.root).unwrap().to_str().unwrap().replace('\\', "/")
    }

    /// Whether the crate `name`, with `features`, is wgpu or is built on it.
    fn uses_wgpu(&self, name: &str, mut features: Vec<String>) -> bool {
        let Some(package) = self.find(name) else { return name == "wgpu" };
        let mut next = 0;
        while let Some(feature) = features.get(next) {
            features.extend(list(&package["features"][feature.clone()]).map(|implied| text(implied).into()));
            next += 1;
        }
        list(&package["dependencies"]).filter(|dependency| dependency["kind"] != "dev").any(|dependency| {
            let name = text(&dependency["name"]);
            let passed_on = features.iter().filter_map(|own| own.strip_prefix(name)?.strip_prefix('/'));
            let is_there = dependency["optional"] == false
                || features.contains(&format!("dep:{name}"))
                || passed_on.clone().next().is_some();
            let default = (dependency["uses_default_features"] == true).then_some("default");
            let theirs = list(&dependency["features"]).map(text).chain(default).chain(passed_on);
            is_there && self.uses_wgpu(name, theirs.map(String::from).collect())
        })
    }

    /// Whether `cell`, from the last column, is true of `package`.
    fn agrees_on_wgpu(&self, package: &Value, cell: &str) -> bool {
        let with = |features| self.uses_wgpu(text(&package["name"]), features);
        match cell.strip_prefix("with ") {
            Some(feature) => !with(Vec::new()) && with(vec![feature.trim_matches('`').into()]),
            None if cell == "yes" => with(Vec::new()),
            None => {
                cell.is_empty() && !with(package["features"].as_object().unwrap().keys().cloned().collect())
            }
        }
    }

    fn faults(&self) -> Vec<String> {
        let (rows, mut faults) = (rows(&self.page), Vec::new());
        let is_crate = |folder: &str| self.crates.iter().any(|package| self.folder_of(package) == folder);
        // A crate's helpers, in folders of its own, may go by its row.
        let place_of = |package: &Value| {
            let folder = self.folder_of(package);
            let parent = folder.rsplit_once('/').map(|(parent, _)| parent).filter(|parent| is_crate(parent));
            let place = |folder| rows.iter().position(|row| row.folder == folder);
            place(&*folder).or_else(|| place(parent?))
        };
        let licence_of = |group| &rows.iter().find(|row| row.folder == group).unwrap().holds;

        for package in &self.crates {
            let folder = self.folder_of(package);
            let Some(place) = place_of(package) else {
                faults.push(format!("{folder} has no row"));
                continue;
            };
            let is_in_layer = folder.starts_with(LAYER);
            let licence = format!(". {}**", text(&package["license"]));
            if !licence_of(if is_in_layer { LAYER } else { "engine" }).ends_with(&licence) {
                faults.push(format!("{folder} has the wrong licence"));
            }
            if !self.agrees_on_wgpu(package, &rows[place].uses_wgpu) {
                faults.push(format!("{folder} has the wrong word under \"Uses wgpu\""));
            }
            for dependency in list(&package["dependencies"]) {
                let Some(other) = self.find(text(&dependency["name"])) else { continue };
                let other_folder = self.folder_of(other);
                if is_in_layer && !other_folder.starts_with(LAYER) {
                    faults.push(format!("{folder} uses {other_folder}, which is outside the layer"));
                } else if dependency["kind"] != "dev" && place_of(other) > Some(place) {
                    faults.push(format!("{folder} uses {other_folder}, which is below it"));
                }
            }
        }
        let is_used = |place| self.crates.iter().any(|package| place_of(package) == Some(place));
        let idle =
            rows.iter().enumerate().filter(|(place, row)| !is_used(*place) && !row.holds.starts_with("**"));
        faults.extend(idle.map(|(_, row)| format!("{} has a row and no crate", row.folder)));
        faults
    }
}

#[test]
fn the_crates_are_layered_as_the_table_says() {
    assert_eq!(Workspace::read().faults(), [""; 0], "see the table in docs/architecture.md");
}

#[test]
fn every_way_to_break_the_layering_is_noticed() {
    let sound = Workspace::read();
    let notices = |fault: &str, change: &dyn Fn(&mut Workspace)| {
        let mut changed = sound.clone();
        change(&mut changed);
        assert!(changed.faults().iter().any(|found| found == fault), "{fault}: {:#?}", changed.faults());
    };
    let place =
        |name: &str| sound.crates.iter().position(|own| own["name"] == format!("temblor-{name}")).unwrap();
    for (user, used, kind, fault) in [
        ("world", "progs", Value::Null, "engine/world uses engine/progs, which is below it"),
        ("canvas", "testkit", "dev".into(), "layer/canvas uses engine/testkit, which is outside the layer"),
        ("scene", "gfx", Value::Null, "engine/client has the wrong word under \"Uses wgpu\""),
        ("effects", "particles", Value::Null, "engine/effects has the wrong word under \"Uses wgpu\""),
    ] {
        let name = format!("temblor-{used}");
        let dependency =
            json!({ "name": name, "kind": kind, "optional": false, "uses_default_features": true });
        notices(fault, &|changed| {
            changed.crates[place(user)]["dependencies"].as_array_mut().unwrap().push(dependency.clone());
        });
    }
    notices("layer/gfx has the wrong licence", &|changed| {
        changed.crates[place("gfx")]["license"] = "GPL-2.0-or-later".into();
    });
    for fault in ["engine/audio has no row", "engine/sound has a row and no crate"] {
        notices(fault, &|changed| changed.page = changed.page.replace("| `audio` |", "| `sound` |"));
    }
}
