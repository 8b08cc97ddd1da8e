//! What a frame of particles costs, simulated on the CPU and on the GPU.
//!
//!     cargo bench -p temblor-particles

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use temblor_particles::gfx::{Offscreen, RenderDevice, Transforms};
use temblor_particles::glam::{Vec3, vec2};
use temblor_particles::screenfx::{Options, Phase, ScreenFx};
use temblor_particles::{Effect, Renderer, Simulation, Snapshot, Spawn, System, View};

const FRAMES: usize = 15;
const SPARKS: &str = "version = 1
    [[emitter]]
    each = 1
    life = 10
    outward = 200
    scatter = 60
    gravity = 50
    drag = 1
    size = 1
    spin = 90
    alpha = [1, 0]
    blend = 'add'";

fn main() -> Result<(), Box<dyn Error>> {
    let gpu = RenderDevice::headless()?;
    let sparks = Arc::new(Effect::parse("sparks", SPARKS, |name| Err(name.into()))?);
    let picture = Offscreen::new(&gpu, [640, 480], Offscreen::FORMAT)?;
    let camera =
        Transforms::default().looking(Vec3::Y * -200.0, Vec3::Y, Vec3::Z).lens(1.3, vec2(640.0, 480.0), 1.0);
    let (mut renderer, mut fx, mut snapshot) =
        (Renderer::new(&gpu), ScreenFx::new(&gpu), Snapshot::default());
    println!("{}, the best of {FRAMES} frames, in ms", gpu.description());
    println!("particles  where  CPU's part  simulated  drawn");
    for amount in [1e2, 1e3, 1e4, 1e5] {
        for simulation in [Simulation::Cpu, Simulation::Gpu] {
            let (mut system, mut best) = (System::default(), [Duration::MAX; 3]);
            system.play(&sparks, 0.0, Spawn { amount, ..Spawn::at(Vec3::ZERO) });
            renderer.simulation = simulation;
            for frame in 0..FRAMES {
                let (start, mut encoder) = (Instant::now(), gpu.encoder());
                system.update(0.5 + frame as f64 / 60.0, &());
                system.snapshot(&mut snapshot);
                renderer.prepare(&mut encoder, &snapshot, &View::new(camera, 480));
                let recorded = start.elapsed();
                gpu.submit(encoder);
                gpu.wait()?;
                let (simulated, mut encoder) = (start.elapsed(), gpu.encoder());
                fx.prepare(&picture.target, &camera, &Options::default(), &[])?;
                fx.draw(&mut encoder, true, |pass, setup| {
                    if setup.phase == Phase::Transparent {
                        renderer.draw(pass, setup);
                    }
                });
                gpu.submit(encoder);
                gpu.wait()?;
                let times = [recorded, simulated, start.elapsed()];
                best = std::array::from_fn(|stage| best[stage].min(times[stage]));
            }
            let [recorded, simulated, drawn] = best.map(|time| time.as_secs_f64() * 1e3);
            println!("{amount:>9}  {simulation:?}  {recorded:>12.2}  {simulated:>9.2}  {drawn:>5.2}");
        }
    }
    Ok(())
}
