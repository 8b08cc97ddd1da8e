//! Choosing an adapter and opening it.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Counters, Error};

/// A connection to the window system, such as winit's `OwnedDisplayHandle`.
pub trait DisplayConnection: wgpu::rwh::HasDisplayHandle + std::fmt::Debug + Send + Sync + 'static {}
impl<T: wgpu::rwh::HasDisplayHandle + std::fmt::Debug + Send + Sync + 'static> DisplayConnection for T {}

/// What a program asks of its device. The default suits drawing offscreen.
#[derive(Debug, Clone)]
pub struct DeviceOptions {
    /// The graphics APIs to try. The default is all of them, or those named by `WGPU_BACKEND`.
    /// [`wgpu::Backends::NOOP`] alone gives a device that checks commands and draws nothing.
    pub backends: wgpu::Backends,
    /// Abilities that an adapter must have.
    pub needs: wgpu::DownlevelFlags,
    /// Features to turn on where the adapter has them. `MAPPABLE_PRIMARY_BUFFERS` is left off on a discrete GPU,
    /// where it only does harm.
    pub wishes: wgpu::Features,
    /// Whether wgpu checks the arguments of indirect draws on the GPU, at some cost. Without it they must
    /// be in range, and on Direct3D 12 `vertex_index` and `instance_index` count from 0 whatever they say.
    pub check_indirect_draws: bool,
    display: Option<Arc<dyn DisplayConnection>>,
    preferred: String,
}

impl Default for DeviceOptions {
    fn default() -> Self {
        Self {
            backends: wgpu::Backends::from_env().unwrap_or_default(),
            needs: wgpu::DownlevelFlags::empty(),
            wishes: wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::MAPPABLE_PRIMARY_BUFFERS,
            check_indirect_draws: true,
            display: None,
            preferred: String::new(),
        }
    }
}

impl DeviceOptions {
    /// Names the window system, which OpenGL must know in order to present.
    pub fn with_display(mut self, display: impl DisplayConnection) -> Self {
        self.display = Some(Arc::new(display));
        self
    }

    /// Has an adapter tried first if its [description](RenderDevice::description) holds `name`, in any letter case.
    pub fn preferring(mut self, name: &str) -> Self {
        self.preferred = name.to_lowercase();
        self
    }

    /// Lists the adapters, the best first. It starts every driver, so it is slower than opening a device.
    pub fn survey(&self) -> Vec<AdapterReport> {
        let tiers = [wgpu::Backends::PRIMARY, wgpu::Backends::SECONDARY];
        let mut adapters: Vec<_> = tiers.into_iter().flat_map(|tier| self.adapters(tier)).collect();
        adapters.sort_by_key(|(_, adapter)| self.rank(adapter));
        let report = |(_, adapter): (_, wgpu::Adapter)| AdapterReport {
            description: describe(&adapter),
            info: adapter.get_info(),
            fault: self.check(&adapter).err(),
        };
        adapters.into_iter().map(report).collect()
    }

    fn prefers(&self, adapter: &wgpu::Adapter) -> bool {
        describe(adapter).to_lowercase().contains(&self.preferred)
    }

    /// The lowest is the best.
    fn rank(&self, adapter: &wgpu::Adapter) -> (bool, u8) {
        let kind = match adapter.get_info().device_type {
            wgpu::DeviceType::DiscreteGpu => 0,
            wgpu::DeviceType::IntegratedGpu => 1,
            wgpu::DeviceType::VirtualGpu | wgpu::DeviceType::Other => 2,
            wgpu::DeviceType::Cpu => 3,
        };
        (!self.prefers(adapter), kind)
    }

    fn check(&self, adapter: &wgpu::Adapter) -> Result<(), String> {
        let lacking = self.needs - adapter.get_downlevel_capabilities().flags;
        let names: Vec<_> =
            lacking.iter_names().map(|(name, _)| name.to_lowercase().replace('_', " ")).collect();
        if names.is_empty() { Ok(()) } else { Err(format!("lacks {}", names.join(", "))) }
    }

    /// Those of `tier` that are allowed, each with its instance.
    fn adapters(&self, tier: wgpu::Backends) -> Vec<(wgpu::Instance, wgpu::Adapter)> {
        let instance = self.instance(tier & self.backends);
        let adapters = pollster::block_on(instance.enumerate_adapters(tier & self.backends));
        adapters.into_iter().map(|adapter| (instance.clone(), adapter)).collect()
    }

    fn instance(&self, backends: wgpu::Backends) -> wgpu::Instance {
        let mut descriptor = match self.display.clone() {
            Some(display) => wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display)),
            None => wgpu::InstanceDescriptor::new_without_display_handle(),
        };
        descriptor.flags.set(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL, self.check_indirect_draws);
        descriptor.backend_options.noop.enable = self.backends == wgpu::Backends::NOOP;
        wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..descriptor.with_env() })
    }
}

/// One of the machine's adapters.
#[derive(Debug, Clone)]
pub struct AdapterReport {
    /// Its name and API, as [`RenderDevice::description`] gives them.
    pub description: String,
    /// Its kind and its driver.
    pub info: wgpu::AdapterInfo,
    /// Why it does not meet the options, if it does not.
    pub fault: Option<String>,
}

#[derive(Debug, Default)]
struct Ledger {
    counters: Counters,
    fault: Option<Error>,
}

/// An open GPU. Clones share it.
///
/// wgpu's errors do not panic: the first is kept, and [`check`](Self::check) returns it.
#[derive(Debug, Clone)]
pub struct RenderDevice {
    /// The instance that the adapter came from.
    pub instance: wgpu::Instance,
    /// The adapter in use.
    pub adapter: wgpu::Adapter,
    /// The device.
    pub device: wgpu::Device,
    /// Its queue. Uploads made directly to it are not counted.
    pub queue: wgpu::Queue,
    ledger: Arc<Mutex<Ledger>>,
}

impl RenderDevice {
    /// Opens the best adapter with the default options.
    pub fn headless() -> Result<Self, Error> {
        Self::open(&DeviceOptions::default())
    }

    /// Opens the best adapter that meets `options`. It needs no window, so call it before opening one:
    /// the error says what is wrong with each adapter.
    pub fn open(options: &DeviceOptions) -> Result<Self, Error> {
        let mut adapters = options.adapters(wgpu::Backends::PRIMARY | wgpu::Backends::NOOP);
        // Starting OpenGL is slow, so that waits until it is needed.
        let mut opengl = std::iter::once_with(|| options.adapters(wgpu::Backends::SECONDARY)).flatten();
        // A GPU that has only OpenGL beats Mesa's Vulkan on the CPU, which most Linux systems have too.
        let has_gpu = cfg!(target_os = "linux") && Path::new("/dev/dri").exists();
        let is_cpu = |adapter: &wgpu::Adapter| adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        if (has_gpu && adapters.iter().all(|(_, adapter)| is_cpu(adapter)))
            || !adapters.iter().any(|(_, adapter)| options.prefers(adapter))
        {
            adapters.extend(&mut opengl);
        }
        adapters.sort_by_key(|(_, adapter)| options.rank(adapter));

        let mut reasons = Vec::new();
        for (instance, adapter) in adapters.into_iter().chain(opengl) {
            match request_device(&adapter, options) {
                Ok((device, queue)) => return Ok(Self::watch(instance, adapter, device, queue)),
                Err(reason) => reasons.push(format!("{} {reason}", describe(&adapter))),
            }
        }
        if reasons.is_empty() {
            reasons.push("no Vulkan, Metal, Direct3D 12 or OpenGL driver was found".into());
        }
        Err(Error::NoAdapter(reasons))
    }

    /// Uses a device that the caller has opened. Its errors stay the caller's to handle, so [`check`](Self::check)
    /// reports none.
    pub fn adopt(
        instance: wgpu::Instance,
        adapter: wgpu::Adapter,
        device: wgpu::Device,
        queue: wgpu::Queue,
    ) -> Self {
        Self { instance, adapter, device, queue, ledger: Arc::default() }
    }

    fn watch(
        instance: wgpu::Instance,
        adapter: wgpu::Adapter,
        device: wgpu::Device,
        queue: wgpu::Queue,
    ) -> Self {
        let ledger = Arc::new(Mutex::new(Ledger::default()));
        let (on_error, on_loss) = (Arc::clone(&ledger), Arc::clone(&ledger));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            lock(&on_error).fault.get_or_insert_with(|| Error::Device(error.to_string()));
        }));
        device.set_device_lost_callback(move |reason, message| {
            lock(&on_loss).fault = Some(Error::Lost(format!("{reason:?} {message}").trim_end().into()));
        });
        Self { instance, adapter, device, queue, ledger }
    }

    /// The adapter's name and API, for people to read.
    pub fn description(&self) -> String {
        describe(&self.adapter)
    }

    /// Whether the CPU does the drawing, so that every pixel and every step of a shader is dear.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Fails if the device was lost, or has reported an error since the last check.
    pub fn check(&self) -> Result<(), Error> {
        let mut ledger = lock(&self.ledger);
        match &ledger.fault {
            Some(lost @ Error::Lost(_)) => Err(lost.clone()),
            _ => ledger.fault.take().map_or(Ok(()), Err),
        }
    }

    /// Starts recording commands.
    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default())
    }

    /// Sends recorded commands to the GPU.
    pub fn submit(&self, encoder: wgpu::CommandEncoder) {
        self.queue.submit([encoder.finish()]);
    }

    /// Blocks until the GPU has done all that was submitted.
    pub fn wait(&self) -> Result<(), Error> {
        self.wait_for(None)
    }

    /// Blocks until the GPU has done one submission, or with `None` all of them.
    pub fn wait_for(&self, submission: Option<wgpu::SubmissionIndex>) -> Result<(), Error> {
        let waited = self.device.poll(wgpu::PollType::Wait { submission_index: submission, timeout: None });
        self.check()?;
        waited.map(drop).map_err(|error| Error::Device(error.to_string()))
    }

    /// Returns the counters and starts them again from zero.
    pub fn take_counters(&self) -> Counters {
        std::mem::take(&mut lock(&self.ledger).counters)
    }

    pub(crate) fn count(&self, add: impl FnOnce(&mut Counters)) {
        add(&mut lock(&self.ledger).counters);
    }
}

fn lock(ledger: &Mutex<Ledger>) -> MutexGuard<'_, Ledger> {
    ledger.lock().unwrap_or_else(PoisonError::into_inner)
}

fn describe(adapter: &wgpu::Adapter) -> String {
    let info = adapter.get_info();
    format!("{} ({:?})", info.name, info.backend)
}

fn request_device(
    adapter: &wgpu::Adapter,
    options: &DeviceOptions,
) -> Result<(wgpu::Device, wgpu::Queue), String> {
    options.check(adapter)?;
    let mut required_features = options.wishes & adapter.features();
    if adapter.get_info().device_type == wgpu::DeviceType::DiscreteGpu {
        required_features.remove(wgpu::Features::MAPPABLE_PRIMARY_BUFFERS);
    }
    // The device that draws nothing claims this, and then allows no use of any format.
    if adapter.get_info().backend == wgpu::Backend::Noop {
        required_features.remove(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);
    }
    let descriptor = wgpu::DeviceDescriptor {
        required_features,
        required_limits: limits(&adapter.limits()),
        ..Default::default()
    };
    pollster::block_on(adapter.request_device(&descriptor)).map_err(|error| format!("did not start: {error}"))
}

/// WebGPU's defaults, so that what works here works elsewhere. Only those that bound the size of content
/// are raised.
fn limits(offered: &wgpu::Limits) -> wgpu::Limits {
    wgpu::Limits {
        max_texture_dimension_2d: offered.max_texture_dimension_2d,
        max_texture_array_layers: offered.max_texture_array_layers,
        max_buffer_size: offered.max_buffer_size,
        max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size,
        ..wgpu::Limits::defaults().or_worse_values_from(offered)
    }
}
