//! Pictures that go to memory rather than to a window.

use glam::UVec2;
use image::GenericImage;

use super::batch::Batch;
use super::canvas::slice_budget;
use super::frame::Frame;
use super::geometry::Geometry;
use super::gpu::{Gpu, RenderError};
use super::layers::{Layers, Quality};
use crate::scene::{Picture, RgbaImage, Scene};

/// Large pictures are drawn in tiles, so that the layers stay small.
const TILE: u32 = 1024;

/// The pixels to the point at which a picture of this size looks like the window's preview.
pub fn scale_for(pixels: [u32; 2]) -> f32 {
    (pixels[0].min(pixels[1]) as f32 / 700.0).max(0.4)
}

/// The whole scene at full quality. Stars and lines are as large as on a screen with this many
/// pixels to the point.
pub fn photograph(
    gpu: &Gpu,
    picture: &Picture,
    pixels: [u32; 2],
    pixels_per_point: f32,
) -> Result<RgbaImage, RenderError> {
    let whole = Frame::whole(picture.camera, UVec2::from(pixels), pixels_per_point);
    let mut image = RgbaImage::new(whole.size.x, whole.size.y);
    let starts = |side: u32| (0..side).step_by(TILE as usize);
    let mut corners =
        starts(whole.size.y).flat_map(|y| starts(whole.size.x).map(move |x| UVec2::new(x, y)));
    let drawn = corners.try_for_each(|corner| {
        let size = (whole.size - corner).min(UVec2::splat(TILE));
        let tile = draw_tile(gpu, &picture.scene, Frame { corner, size, ..whole })?;
        image
            .copy_from(&tile, corner.x, whole.size.y - corner.y - size.y)
            .map_err(RenderError::from)
    });
    gpu.release();
    drawn.map(|()| image)
}

fn draw_tile(gpu: &Gpu, scene: &Scene, frame: Frame) -> Result<RgbaImage, RenderError> {
    let layers = Layers::blank(gpu, None, scene, frame, Quality::FINE);
    for batch in Batch::slices(scene, slice_budget(gpu)) {
        layers.add(gpu, scene, &batch, &Geometry::of(gpu, &batch))?;
        // Otherwise a driver may hold every batch of a large scene at once.
        gpu.finish();
    }
    layers.finish(gpu)?;
    let texels = layers.read();
    RgbaImage::from_raw(frame.size.x, frame.size.y, texels.into_flattened())
        .ok_or_else(|| RenderError::from("the picture could not be read back"))
}

/// Runs `work` with a context that needs no display.
#[cfg(target_os = "linux")]
pub fn with_hidden_gpu<T>(work: impl FnOnce(Gpu) -> T) -> Result<T, RenderError> {
    use glutin::api::egl::{device::Device, display::Display};
    use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
    use glutin::context::ContextAttributesBuilder;
    use glutin::display::GlDisplay;

    let missing = |cause: &dyn std::fmt::Display| {
        RenderError(format!("{cause} (on Debian, install libegl1 and libgl1-mesa-dri)"))
    };
    // SAFETY: no native display or window is passed, and the context is current on this thread
    // from before its functions are loaded until after `work` is done.
    let connect = |device: Device| unsafe {
        let display = Display::with_device(&device, None).ok()?;
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty());
        let config = display.find_configs(template.build()).ok()?.next()?;
        let context =
            display.create_context(&config, &ContextAttributesBuilder::new().build(None)).ok()?;
        let current = context.make_current_surfaceless().ok()?;
        let gl = three_d::context::Context::from_loader_function_cstr(|name| {
            display.get_proc_address(name)
        });
        Some((current, gl))
    };
    let mut devices = Device::query_devices().map_err(|error| missing(&error))?;
    let (_current, gl) =
        devices.find_map(connect).ok_or_else(|| missing(&"no EGL device works"))?;
    Ok(work(Gpu::new(gl.into())?))
}

/// Runs `work` with the context of a window that is never shown.
#[cfg(not(target_os = "linux"))]
pub fn with_hidden_gpu<T>(work: impl FnOnce(Gpu) -> T) -> Result<T, RenderError> {
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default().with_visible(false),
        ..Default::default()
    };
    let mut result = None;
    // Failing to start the app is the quickest way out of the event loop.
    let ended = eframe::run_native(
        "Starwright",
        options,
        Box::new(|creation| {
            result = creation.gl.clone().map(|gl| Gpu::new(gl).map(work));
            Err("finished".into())
        }),
    );
    result.unwrap_or_else(|| {
        Err(RenderError(ended.err().map(|error| error.to_string()).unwrap_or_default()))
    })
}
