//! `cargo xtask fuzz`: libFuzzer on the targets in `fuzz/`.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use crate::packages;
use crate::step::Step;
use crate::workspace::{self, about};

/// Set while cargo runs this program in the place of rustc.
pub const WRAPPING: &str = "TEMBLOR_FUZZ_WRAPPING";

/// Every crate of the workspace gets a test build's checks of overflow, at a fair speed.
const CHECKED: &str = "-Copt-level=1 -Cdebug-assertions=off -Coverflow-checks=on";
/// What tells libFuzzer where an input has led. Libraries go without, so that the tests' build of them serves.
const COUNTED: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table";
/// No file's contents decide what these do.
const UNCOUNTED: [&str; 5] =
    ["temblor_fuzz", "temblor_testkit", "temblor_gfx", "temblor_screenfx", "temblor_shell"];
/// With the whole engine under every input, its entropic schedule would take a third of the time.
const LIBFUZZER: &str = "-artifact_prefix=findings/ -timeout=120 -report_slow_units=120 -rss_limit_mb=4096 -entropic=0 -mutate_depth=2 -verbosity=0 -print_funcs=0";

const USUAL_MINUTES: u32 = 10;

/// Runs `words`, which are a call of rustc.
pub fn compile(words: &[OsString]) -> Result<ExitCode, String> {
    let name = words.iter().skip_while(|word| *word != "--crate-name").nth(1).and_then(|name| name.to_str());
    let is_counted = name.is_some_and(|name| name.starts_with("temblor") && !UNCOUNTED.contains(&name));
    let flags = [CHECKED, if is_counted { COUNTED } else { "" }];
    Step::new("").args(words).args(flags.into_iter().flat_map(str::split_whitespace)).exit_code()
}

pub fn run(words: &[OsString]) -> Result<(), String> {
    let Request { targets, files, minutes } = Request::parse(words, &target_names()?)?;
    packages::install_missing(&packages::to_test(false))?;
    let program = build()?;
    let mut findings = Vec::new();
    for target in targets {
        let folder = workspace::target()?.join("fuzz").join(&target);
        // Those of an earlier run are found again if they still hold.
        let _ = fs::remove_dir_all(folder.join("findings"));
        fs::create_dir_all(&folder).map_err(about(&folder))?;
        let mut once = Step::program(&program).in_folder(&folder).args(LIBFUZZER.split(' '));
        // With the second, wgpu would trace the stack in every frame.
        once.environment.extend([("TEMBLOR_FUZZ_TARGET", target.into()), ("RUST_BACKTRACE", "0".into())]);
        let mut search = once.clone().args(["-stop_file=done", "corpus"]);
        search.environment.push(("TEMBLOR_FUZZ_SECONDS", (minutes * 60).to_string().into()));
        let step = if files.is_empty() { search } else { once.args(&files) };
        findings.extend(step.run().err());
        let found = fs::read_dir(folder.join("findings")).into_iter().flatten().flatten();
        findings.extend(found.map(|entry| format!("Found {}", entry.path().display())));
    }
    if findings.is_empty() { Ok(()) } else { Err(findings.join("\n")) }
}

fn build() -> Result<PathBuf, String> {
    let this_program = env::current_exe().map_err(|error| format!("cannot find xtask: {error}"))?;
    let mut build = workspace::cargo("build --package temblor-fuzz --features libfuzzer");
    build.environment.extend([("RUSTC_WORKSPACE_WRAPPER", this_program.into()), (WRAPPING, "1".into())]);
    build.run()?;
    Ok(workspace::target()?.join("debug").join(format!("campaign{EXE_SUFFIX}")))
}

fn target_names() -> Result<Vec<String>, String> {
    let folder = workspace::root().join("fuzz/src/targets");
    let entries = fs::read_dir(&folder).map_err(about(&folder))?.flatten();
    let stems = entries.filter_map(|entry| Some(entry.path().file_stem()?.to_str()?.to_owned()));
    let mut names: Vec<String> = stems.filter(|name| name != "mod").collect();
    names.sort();
    Ok(names)
}

#[derive(Debug, PartialEq)]
struct Request {
    targets: Vec<String>,
    /// Inputs to play once each, in the place of a search.
    files: Vec<PathBuf>,
    minutes: u32,
}

impl Request {
    fn parse(words: &[OsString], known: &[String]) -> Result<Self, String> {
        let mut request = Self { targets: Vec::new(), files: Vec::new(), minutes: USUAL_MINUTES };
        let mut words = words.iter();
        while let Some(word) = words.next() {
            if word == "--minutes" {
                let minutes = words.next().and_then(|word| word.to_str()?.parse::<u16>().ok());
                request.minutes = minutes.ok_or("--minutes needs a whole number")?.into();
            } else if let Some(name) = known.iter().find(|name| word == name.as_str()) {
                request.targets.push(name.clone());
            } else if request.targets.len() == 1 && Path::new(word).is_file() {
                request.files.push(path::absolute(word).map_err(about(word.as_ref()))?);
            } else {
                return Err(format!(
                    "{} is neither a target's file nor one of {}",
                    word.display(),
                    known.join(", ")
                ));
            }
        }
        if request.targets.is_empty() {
            request.targets = known.to_vec();
        }
        Ok(request)
    }
}

#[test]
fn words_name_targets_minutes_and_files() {
    let known = target_names().unwrap();
    let parse =
        |line: &str| Request::parse(&line.split_whitespace().map(Into::into).collect::<Vec<_>>(), &known);
    assert_eq!(parse(""), Ok(Request { targets: known.clone(), files: Vec::new(), minutes: 10 }));
    let request = parse("maps --minutes 2 messages").unwrap();
    assert_eq!((request.targets, request.minutes), (vec!["maps".into(), "messages".into()], 2));
    assert_eq!(parse("maps Cargo.toml").unwrap().files, [path::absolute("Cargo.toml").unwrap()]);
    assert!(parse("mod").unwrap_err().contains("archives, configs, demos"));
    assert!(parse("Cargo.toml").is_err() && parse("--minutes soon").is_err());
}
