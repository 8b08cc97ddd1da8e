//! Prints how the time and memory of a tick grow with ten times the walkers, and ten times the lifts.

#[path = "../tests/growth/crowds.rs"]
mod crowds;
#[expect(dead_code, reason = "the rig serves several programs")]
#[path = "../tests/rig/mod.rs"]
mod rig;

use std::time::Instant;

use crowds::{LIFTS, WALKERS, run};

const TURNS: usize = 40;
const LAPS: usize = 20;

fn main() {
    println!("{:18}{:>7}{:>12}{:>12}", "", "count", "µs a tick", "KiB");
    for crowd in [WALKERS, LIFTS] {
        let mut games = [crowd.few, crowd.few * 10].map(|count| (count, crowd.start(count), Vec::new()));
        // They take turns, and their laps are about equally long, so that a busy machine slows both alike.
        for _ in 0..TURNS {
            for (count, (rig, _), times) in &mut games {
                let ticks = crowd.few * 10 / *count;
                times.extend((0..LAPS).map(|_| {
                    let start = Instant::now();
                    run(rig, ticks);
                    start.elapsed().as_secs_f64() * 1e6 / ticks as f64
                }));
            }
        }
        let [few, many] = games.map(|(count, (_, bytes), mut times)| {
            times.sort_by(f64::total_cmp);
            let (time, memory) = (times[times.len() / 10], bytes as f64 / 1024.0);
            println!("{:18}{count:7}{time:12.1}{memory:12.0}", crowd.name);
            (time, memory)
        });
        println!("{:25}{:11.1}x{:11.1}x", "", many.0 / few.0, many.1 / few.1);
    }
    println!("Each time is the one that a tenth of {} laps beat.", TURNS * LAPS);
}
