//! Which checks run, given what is at hand.
//!
//! Every build selects the whole workspace with its tests. That gives dependencies one set of features, so
//! they are built once.

use std::path::{Path, PathBuf};

use crate::step::Step;

pub const DATA_VARIABLE: &str = "TEMBLOR_TEST_DATA";
pub const PROGS_VARIABLE: &str = "TEMBLOR_TEST_PROGS";

const TEST: &str = "cargo test --workspace --no-fail-fast";

pub struct Inputs {
    pub data: Option<PathBuf>,
    pub progs: Option<PathBuf>,
    /// Where cargo puts the dev profile's programs.
    pub binaries: PathBuf,
    pub linux: bool,
}

pub struct Plan {
    pub steps: Vec<Step>,
    /// What does not run, and why.
    pub left_out: Vec<String>,
}

impl Plan {
    pub fn new(inputs: &Inputs) -> Self {
        let always = [
            "cargo fmt --all --check",
            "cargo clippy --workspace --all-targets --features temblor-fuzz/campaign -- -D warnings",
            // `--all-targets` passes over the tests that are marked `test = false`.
            "cargo clippy --workspace --test * -- -D warnings",
            "cargo build --workspace --bins --tests",
            TEST,
        ];
        let mut plan = Self { steps: always.map(Step::new).into(), left_out: Vec::new() };
        if inputs.linux {
            // OpenGL refuses some shaders that the other backends take.
            let mut again = Step::new(TEST).args(["--test", "pictures", "--test", "drawing"]);
            again.environment.push(("WGPU_BACKEND", "gl".into()));
            plan.steps.push(again);
        }
        plan.add_tests("shared_data", &inputs.data, DATA_VARIABLE);
        plan.add_tests("game_code", &inputs.progs, PROGS_VARIABLE);
        match &inputs.data {
            Some(data) if inputs.linux => plan.add_yardstick(data, &inputs.binaries),
            Some(_) => plan.left_out.push("the yardstick, because it runs only on Linux".to_owned()),
            None => plan.left_out.push(format!("the yardstick, because {DATA_VARIABLE} is not set")),
        }
        for (variable, path) in [(DATA_VARIABLE, &inputs.data), (PROGS_VARIABLE, &inputs.progs)] {
            for step in &mut plan.steps {
                step.environment.extend(path.iter().map(|path| (variable, path.into())));
            }
        }
        plan
    }

    fn add_tests(&mut self, target: &str, input: &Option<PathBuf>, variable: &str) {
        match input {
            Some(_) => self.steps.push(Step::new(TEST).arg("--test").arg(target)),
            None => self.left_out.push(format!("the {target} tests, because {variable} is not set")),
        }
    }

    fn add_yardstick(&mut self, data: &Path, binaries: &Path) {
        // Debian's own Python is the one that has its numpy and Pillow.
        let yardstick = Step::new("/usr/bin/python3").arg(data.join("yardstick/yardstick"));
        let engine = binaries.join("temblor");
        self.steps.push(yardstick.clone().arg("probe").arg(&engine));
        self.steps
            .push(yardstick.arg("look").arg(&engine).arg("--out").arg(binaries.with_file_name("yardstick")));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(data: Option<&str>, progs: Option<&str>, linux: bool) -> Plan {
        let (data, progs) = (data.map(PathBuf::from), progs.map(PathBuf::from));
        Plan::new(&Inputs { data, progs, binaries: "target/debug/".into(), linux })
    }

    fn runs(plan: &Plan, words: &str) -> bool {
        plan.steps.iter().any(|step| step.to_string().replace('\\', "/").contains(words))
    }

    #[test]
    fn with_nothing_set_it_says_what_is_left_out_and_why() {
        let plan = plan(None, None, true);
        assert!(runs(&plan, "fmt") && runs(&plan, "-D warnings") && runs(&plan, "cargo test"));
        assert!(!runs(&plan, "shared_data") && !runs(&plan, "game_code") && !runs(&plan, "yardstick"));
        let expected = [
            "the shared_data tests, because TEMBLOR_TEST_DATA is not set",
            "the game_code tests, because TEMBLOR_TEST_PROGS is not set",
            "the yardstick, because TEMBLOR_TEST_DATA is not set",
        ];
        assert_eq!(plan.left_out, expected);
    }

    #[test]
    fn shared_data_adds_its_tests_and_the_yardstick() {
        let plan = plan(Some("shared"), None, true);
        assert!(runs(&plan, "--test shared_data") && !runs(&plan, "game_code"));
        assert!(runs(&plan, "shared/yardstick/yardstick probe target/debug/temblor"));
        assert!(runs(&plan, "look target/debug/temblor --out target/yardstick"));
        assert!(plan.steps.iter().all(|step| step.environment.contains(&(DATA_VARIABLE, "shared".into()))));
    }

    #[test]
    fn the_yardstick_needs_linux() {
        let plan = plan(Some("shared"), Some("progs.dat"), false);
        assert!(runs(&plan, "--test game_code") && !runs(&plan, "yardstick"));
        assert_eq!(plan.left_out, ["the yardstick, because it runs only on Linux"]);
    }

    #[test]
    fn every_build_selects_the_workspace() {
        let plan = plan(Some("shared"), Some("progs.dat"), true);
        assert!(plan.left_out.is_empty());
        for line in plan.steps.iter().map(Step::to_string).filter(|line| line.starts_with("cargo")) {
            assert!(line.contains("--workspace") || line.starts_with("cargo fmt"), "{line}");
        }
    }
}
