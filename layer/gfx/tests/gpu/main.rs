//! The devices, on this machine's adapter.

use temblor_gfx::*;
use wgpu::{BufferUsages, ShaderStages, TextureFormat, TextureViewDimension};

const RED: Field = Field::number("RED", 40, 8);
const TEXTURED: Field = Field::flag("TEXTURED", 3);

struct Filler {
    gpu: RenderDevice,
    shaders: ShaderServer,
    shader: ShaderId,
    group: wgpu::BindGroup,
}

impl Filler {
    fn new() -> Self {
        let gpu = RenderDevice::headless().unwrap();
        let array = TextureViewDimension::D2Array;
        let layout = gpu.bind_group_layout("fill", &[(ShaderStages::FRAGMENT, Slot::Texture(array))]);
        let layers =
            [0, 200].map(|green| Image::from_fn(2, 2, |x, _| [0, green * x as u8, 7, 255]).with_mips());
        let group = gpu
            .bind_group(&layout, [wgpu::BindingResource::TextureView(&gpu.texture("fill", array, &layers))]);
        let mut shaders = ShaderServer::new(&gpu);
        let shader = shaders.add(&ShaderDescriptor {
            label: "fill",
            sources: &[include_str!("fill.wgsl")],
            groups: &[&layout],
            overrides: &[RED, TEXTURED],
            state: |_| PipelineState::default(),
        });
        Self { gpu, shaders, shader, group }
    }

    fn fill(&mut self, key: Key, format: TextureFormat) -> Result<Image, Error> {
        let screen = Offscreen::new(&self.gpu, [67, 3], format)?;
        let mut encoder = self.gpu.encoder();
        let mut pass = screen.target.begin_pass(&mut encoder, None);
        pass.set_pipeline(self.shaders.pipeline(self.shader, key, format));
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        self.gpu.submit(encoder);
        screen.read(&self.gpu)
    }
}

#[test]
fn a_key_becomes_overrides_and_reads_back_as_rgba() {
    let mut filler = Filler::new();
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Bgra8Unorm] {
        let picture = filler.fill(Key::NONE.with(RED, 99u32), format).unwrap();
        assert_eq!(picture.pixels, vec![[99, 0, 0, 255]; 67 * 3]);
    }
}

#[test]
fn layers_and_mips_are_uploaded() {
    let picture = Filler::new().fill(Key::NONE.with(TEXTURED, true), Offscreen::FORMAT).unwrap();
    assert_eq!(picture.pixel(66, 2), [0, 100, 7, 255]);
}

#[test]
fn a_warmed_variation_is_not_built_again() {
    let mut filler = Filler::new();
    let shader = filler.shader;
    filler.shaders.warm(Key::all(&[TEXTURED]).chain([Key::NONE]).map(|key| (shader, key)), Offscreen::FORMAT);
    assert_eq!(filler.gpu.take_counters().pipelines_built, 2);
    filler.fill(Key::NONE, Offscreen::FORMAT).unwrap();
    assert_eq!(filler.gpu.take_counters(), Counters::default());
}

#[test]
fn an_upload_is_one_write_and_grows() {
    let gpu = RenderDevice::headless().unwrap();
    let mut upload = Upload::new(&gpu, "test", BufferUsages::COPY_SRC, 16);
    assert_eq!(upload.push(&[1u8, 2, 3]), 0..3);
    assert_eq!(upload.push_aligned(&[9u8], Upload::BINDING_ALIGNMENT), 256..257);
    assert!(upload.flush(&gpu));
    assert_eq!(
        gpu.take_counters(),
        Counters { bytes_uploaded: 260, buffer_uploads: 1, ..Default::default() }
    );
    let bytes = gpu.read_buffer(upload.buffer()).unwrap();
    assert_eq!((&bytes[..4], bytes[256]), (&[1, 2, 3, 0][..], 9));
    assert_eq!(upload.push(&[5u32]), 0..4);
    assert!(!upload.flush(&gpu));
}

#[test]
fn the_timer_answers_after_the_work_is_done() {
    let gpu = RenderDevice::headless().unwrap();
    let mut timer = GpuTimer::<2>::new(&gpu).unwrap();
    for _ in 0..2 {
        let mut encoder = gpu.encoder();
        (0..3).for_each(|_| timer.mark(&mut encoder));
        gpu.submit(encoder);
        gpu.wait().unwrap();
        assert!(timer.take().is_some() && timer.take().is_none());
    }
}

#[test]
fn a_machine_that_cannot_render_says_why() {
    let mut options = DeviceOptions::default();
    options.backends = wgpu::Backends::empty();
    let message = RenderDevice::open(&options).unwrap_err().to_string();
    assert!(message.contains("driver was found"), "{message}");
}

#[test]
fn impossible_sizes_are_refused() {
    let gpu = RenderDevice::headless().unwrap();
    for size in [[0, 10], [10, 1 << 20]] {
        assert!(matches!(Offscreen::new(&gpu, size, Offscreen::FORMAT), Err(Error::Size { .. })));
    }
}

#[test]
fn a_refused_call_is_reported_once() {
    let gpu = RenderDevice::headless().unwrap();
    gpu.write_buffer(&gpu.empty_buffer("small", 16, BufferUsages::VERTEX), 0, &[0u32; 100]);
    assert!(matches!(gpu.check(), Err(Error::Device(_))));
    assert!(gpu.check().is_ok());
}

#[test]
fn a_lost_device_is_an_error_and_not_a_panic() {
    let mut filler = Filler::new();
    filler.gpu.device.destroy();
    filler.gpu.buffer("late", &[1u8; 5], BufferUsages::VERTEX);
    assert!(matches!(filler.fill(Key::NONE, Offscreen::FORMAT), Err(Error::Lost(_))));
}

#[test]
fn a_device_that_draws_nothing_takes_textures_when_more_counts_of_samples_are_wished_for() {
    let mut options = temblor_gfx::DeviceOptions::default();
    options.backends = wgpu::Backends::NOOP;
    options.wishes |= wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES;
    let gpu = RenderDevice::open(&options).unwrap();
    Offscreen::new(&gpu, [4; 2], Offscreen::FORMAT).unwrap();
    gpu.check().unwrap();
    assert_eq!(gpu.sample_counts(&[Offscreen::FORMAT]).first(), Some(&1));
}
