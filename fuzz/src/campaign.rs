//! The program that `cargo xtask fuzz` runs: libFuzzer on one target, in a folder of its own.
//!
//! Seeds are added to `corpus`. A panic or a slow input is kept in `findings` and the search goes on, so that one run
//! shows them all. A hang or a full heap ends the run, and libFuzzer keeps that input.

#![no_main]

use std::alloc::System;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;
use std::{env, fs};

use cap::Cap;
use cpu_time::ProcessTime;
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target, fuzzer_mutate};
use temblor_fuzz::{HEADER, Studio, Target, mutate};

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, 1 << 30);

/// The processor time that one input may take, in a build that is several times slower than a release.
const SLOW: Duration = Duration::from_secs(10);

/// libFuzzer stops once this file has something in it.
const STOP_FILE: &str = "done";

/// The place and the message of the first panic on any thread, during this input.
static PANIC: Mutex<Option<(String, String)>> = Mutex::new(None);

thread_local! {
    static CAMPAIGN: RefCell<Campaign> = RefCell::new(Campaign::begin());
}

struct Campaign {
    target: &'static Target,
    /// How long to search, in processor time. With none, the given inputs are played once, and really drawn.
    length: Option<Duration>,
    studio: Studio,
    inputs: u64,
    taken: u64,
    slowest: Duration,
    findings: BTreeSet<String>,
}

fn studio(length: Option<Duration>) -> Studio {
    if length.is_some() { Studio::blind() } else { Studio::drawing() }
}

impl Campaign {
    fn begin() -> Self {
        let name = env::var("TEMBLOR_FUZZ_TARGET").expect("TEMBLOR_FUZZ_TARGET");
        let target = Target::named(&name).expect("the name of a target");
        let seconds = env::var("TEMBLOR_FUZZ_SECONDS").ok();
        let length = seconds.map(|seconds| Duration::from_secs(seconds.parse().expect("whole seconds")));
        let mut studio = studio(length);
        // It is there if there has been a search before.
        let _ = fs::remove_file(STOP_FILE);
        for folder in ["corpus", "findings"] {
            fs::create_dir_all(folder).expect("a folder to work in");
        }
        for (number, seed) in target.seeds(&mut studio).iter().enumerate() {
            fs::write(format!("corpus/seed{number}"), seed).expect("room for the seeds");
        }
        Self {
            target,
            length,
            studio,
            inputs: 0,
            taken: 0,
            slowest: Duration::ZERO,
            findings: BTreeSet::new(),
        }
    }

    /// Only what the engine takes is worth changing further: the rest ends at the same error again and again.
    fn try_input(&mut self, input: &[u8]) -> Corpus {
        let started = ProcessTime::now();
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| self.target.run(&mut self.studio, input)));
        let time = started.elapsed();
        (self.inputs, self.slowest) = (self.inputs + 1, self.slowest.max(time));
        let is_taken = outcome.unwrap_or_else(|_| {
            self.studio = studio(self.length);
            false
        });
        self.taken += u64::from(is_taken);
        let slow = (time > SLOW).then(|| (format!("slow-{}", self.inputs), format!("it took {time:.1?}")));
        let panic = PANIC.lock().expect("no panic in the hook").take();
        if let Some((place, message)) = panic.or(slow) {
            self.keep(&place, &message, input);
        }
        let is_over = self.length.is_some_and(|length| ProcessTime::now().as_duration() > length);
        if is_over && !Path::new(STOP_FILE).exists() {
            self.end();
        }
        if is_taken { Corpus::Keep } else { Corpus::Reject }
    }

    fn keep(&mut self, place: &str, message: &str, input: &[u8]) {
        if self.findings.insert(place.into()) {
            let path =
                Path::new("findings").join(place.replace(|letter: char| !letter.is_alphanumeric(), "-"));
            fs::write(&path, input).expect("room for the finding");
            eprintln!("FOUND {} in {}: {message}", path.display(), self.target.file_name(input));
        }
    }

    fn end(&self) {
        let Self { target, inputs, taken, slowest, findings, .. } = self;
        let summary = format!(
            "{}: {:.0?}, {inputs} inputs, {taken} taken, slowest {slowest:.1?}, heap {} MiB, {} findings",
            target.name,
            ProcessTime::now().as_duration(),
            HEAP.max_allocated() >> 20,
            findings.len(),
        );
        println!("{summary}");
        fs::write(STOP_FILE, summary).expect("room for the summary");
    }
}

fn note_panics() {
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|place| format!("{}:{}", place.file(), place.line()));
        let message = format!("{panic}\n{}", std::backtrace::Backtrace::force_capture());
        PANIC.lock().expect("no panic in the hook").get_or_insert((place.unwrap_or_default(), message));
    }));
}

fuzz_target!(
    init: {
        CAMPAIGN.with(|_| note_panics());
    },
    |input: &[u8]| -> Corpus { CAMPAIGN.with_borrow_mut(|campaign| campaign.try_input(input)) }
);

fuzz_mutator!(|room: &mut [u8], length: usize, longest: usize, seed: u32| {
    let mut random = fastrand::Rng::with_seed(seed.into());
    if length <= HEADER || random.u8(..3) == 0 {
        return fuzzer_mutate(room, length, longest);
    }
    let mut input = room[..length].to_vec();
    mutate(&mut input, &mut random);
    input.truncate(longest);
    room[..input.len()].copy_from_slice(&input);
    input.len()
});
