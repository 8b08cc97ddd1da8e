//! As many level changes as `TEMBLOR_TEST_LEVELS` says, with saves, loads and changes of preset, drawn under Vulkan's
//! validation layer.

use std::process::Command;
use std::sync::Mutex;

use temblor_audio::Audio;
use temblor_gfx::wgpu::DeviceType;
use temblor_gfx::wgpu::hal::api::Vulkan;
use temblor_render::{RenderDevice, RenderThread, Renderer};

use crate::game::{arena, folder};
use crate::memory::{MEGABYTE, heap_in_use, resident};
use crate::rig::Rig;

const PRESETS: [&str; 3] = ["classic", "enhanced", "realtime"];
/// After so many levels each of two maps has had each preset, and the game is as it was, so memory can be compared.
const ROUND: usize = 2 * PRESETS.len();

/// The megabytes that wgpu takes from the driver at once, at most.
const LARGEST_BLOCK: f64 = 256.0;
/// Is set in the process that soaks.
const MARK: &str = "TEMBLOR_TEST_SOAKING";
const START: &str = "The soak begins";

/// The errors that wgpu logs.
struct Errors(Mutex<Vec<String>>);

static ERRORS: Errors = Errors(Mutex::new(Vec::new()));

impl Errors {
    fn take(&self) -> String {
        std::mem::take(&mut *self.0.lock().unwrap()).join("\n")
    }
}

impl log::Log for Errors {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        self.0.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

/// Sizes are in megabytes. What a software driver takes for the GPU counts as the GPU's alone.
#[derive(Debug, Clone, Copy)]
struct Memory {
    resident: f64,
    /// All that is in use, by the driver and the layer too. Pipelines and bind groups show here.
    heap: f64,
    on_gpu: f64,
    /// In the blocks that those are cut from. Whether uploads need another depends on their timing.
    reserved_on_gpu: f64,
    buffers_and_textures: usize,
}

impl Memory {
    fn now(gpu: &RenderDevice) -> Self {
        let report = gpu.device.generate_allocator_report().unwrap();
        let reserved_on_gpu = report.total_reserved_bytes as f64 / MEGABYTE;
        let shared =
            if gpu.adapter.get_info().device_type == DeviceType::Cpu { reserved_on_gpu } else { 0.0 };
        Self {
            resident: resident() - shared,
            heap: heap_in_use() - shared,
            reserved_on_gpu,
            on_gpu: report.total_allocated_bytes as f64 / MEGABYTE,
            buffers_and_textures: report.allocations.len(),
        }
    }
}

/// Asks Vulkan for a buffer of no size and no use, to see that the layer is there and is heard.
#[expect(unsafe_code, reason = "wgpu lets no wrong call through to the layer")]
fn break_a_rule(gpu: &RenderDevice) {
    // SAFETY: the device outlives the call, and the buffer is never used.
    unsafe {
        let device = gpu.device.as_hal::<Vulkan>().unwrap();
        if let Ok(buffer) = device.raw_device().create_buffer(&Default::default(), None) {
            device.raw_device().destroy_buffer(buffer, None);
        }
    }
}

struct Player {
    rig: Rig,
    renderer: RenderThread,
    maps: [&'static str; 2],
}

impl Player {
    /// Types `commands`, plays for a moment and draws what came of it.
    fn run(&mut self, commands: &str) -> String {
        let said = self.rig.run(commands);
        self.rig.play(0.25);
        self.rig.audio.render(2048);
        self.renderer.submit(self.rig.frame()).unwrap();
        let mut frame = self.renderer.wait().unwrap().unwrap();
        assert!(frame.scene.view.is_some() && frame.report.triangles > 100, "{commands}: {said}");
        self.rig.frame_drawn(&mut frame);
        self.rig.take_failure().unwrap();
        assert_eq!(ERRORS.take(), "", "{commands}");
        said
    }

    /// The preset changes in mid-level. Every third level is saved and loaded.
    fn play_level(&mut self, level: usize) {
        let map = self.maps[level % 2];
        self.run(&format!("changelevel {map}; god 1; give s 50; +attack"));
        self.run(&format!("r_preset {}", PRESETS[level % PRESETS.len()]));
        if level % ROUND < 2 {
            assert!(self.run("save soak; load soak").contains("Saved soak"));
        }
        assert_eq!(self.rig.map(), map);
    }
}

#[test]
fn levels_saves_and_presets_come_and_go_in_flat_memory_with_no_error() {
    if std::env::var_os(MARK).is_some() {
        return soak();
    }
    // In a process of its own, so that the memory is this test's. Without wgpu's debugging aids the shaders are those of
    // a release, and the layer prints its errors.
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([std::thread::current().name().unwrap(), "--exact", "--nocapture"]).env(MARK, "1");
    command.envs([("WGPU_BACKEND", "vulkan"), ("WGPU_VALIDATION", "1"), ("WGPU_DEBUG", "0")]);
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let (trial, soak) = said.split_once(START).expect(&said);
    println!("{soak}");
    assert!(trial.contains("Validation Error"), "this needs vulkan-validationlayers");
    assert!(output.status.success() && !soak.contains("Validation Error"));
}

fn soak() {
    // The short run leaves out the large map, whose lamps take seconds to prepare.
    let (levels, maps) = match std::env::var("TEMBLOR_TEST_LEVELS") {
        Ok(levels) => (levels.parse().unwrap(), ["horde", "start"]),
        Err(_) => (2 * ROUND, ["horde", "arena"]),
    };
    log::set_logger(&ERRORS).unwrap();
    log::set_max_level(log::LevelFilter::Error);
    let gpu = RenderDevice::open(&temblor_render::device_options()).unwrap();
    break_a_rule(&gpu);
    println!("{START}");

    let mut rig = Rig::new(&folder(), "-basegame game +map horde");
    rig.game_folder().write("maps/arena.bsp", &arena().build().bsp).unwrap();
    (rig.size, rig.audio) = ([160, 120], Audio::offline(rig.assets().clone(), 22050));
    let mut player = Player { rig, maps, renderer: RenderThread::spawn(Renderer::offscreen(&gpu)).unwrap() };
    let mut rounds = Vec::new();
    for round in 1..=levels.div_ceil(ROUND).max(2) {
        (0..ROUND).for_each(|level| player.play_level(level));
        gpu.wait().unwrap();
        let memory = *rounds.push_mut(Memory::now(&gpu));
        println!("After {} level changes: {memory:.2?}", round * ROUND);
    }
    drop((player, gpu));
    assert_eq!(ERRORS.take(), "");

    let (early, late) = rounds.split_at(rounds.len() / 2);
    let growth = |of: fn(&Memory) -> f64| {
        let [early, late] = [early, late].map(|rounds| rounds.iter().map(of).fold(0.0, f64::max));
        late - early
    };
    // Caches and the layer's own books may grow a little. One level that stayed would be more than this.
    assert!(growth(|memory| memory.heap) < 5.0);
    // Pages are still being touched for the first time in the second round.
    assert!(early.len() < 2 || growth(|memory| memory.resident) < 40.0);
    assert!(growth(|memory| memory.on_gpu) < 1.0 && growth(|memory| memory.reserved_on_gpu) <= LARGEST_BLOCK);
    assert!(growth(|memory| memory.buffers_and_textures as f64) < ROUND as f64);
}
