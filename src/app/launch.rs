//! Opening the window, or saying why it cannot be opened.

use std::error::Error;
use std::sync::Arc;

use eframe::{CreationContext, NativeOptions};

use super::{App, Start, dialogs, ending, start_screen};
use crate::render::{Gpu, RenderError};
use crate::workspace::disk::Settings;

const NO_DISPLAY_NEEDED: &str = "The commands listed by `starwright --help` need none";
const MIN_WINDOW_SIZE: [f32; 2] = [900.0, 560.0];

/// Returns when the window has closed. The error is a message for the user.
pub fn launch(start: Start) -> Result<(), String> {
    if !has_display() {
        return Err(format!(
            "There is no display: neither DISPLAY nor WAYLAND_DISPLAY is set. {NO_DISPLAY_NEEDED}"
        ));
    }
    dialogs::listen_to_log();

    let settings = start.settings();
    let options = window_options(&settings);
    let create = Box::new(|creation: &CreationContext| create_app(creation, start, settings));
    eframe::run_native("Starwright", options, create).map_err(explain)
}

pub(super) fn has_display() -> bool {
    !cfg!(target_os = "linux")
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .into_iter()
            .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()))
}

fn window_options(settings: &Settings) -> NativeOptions {
    let mut viewport = egui::ViewportBuilder::default()
        .with_app_id("starwright")
        .with_inner_size(settings.window_size)
        .with_maximized(settings.is_maximised)
        .with_min_inner_size(MIN_WINDOW_SIZE);
    viewport.icon = eframe::icon_data::from_png_bytes(start_screen::ICON)
        .ok()
        .map(Arc::new);

    NativeOptions {
        viewport,
        dithering: false,
        // Quit in winit's own menu ends the process without asking the window. With no such menu,
        // Cmd+Q arrives as keys, and is the Quit of our File menu.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..NativeOptions::default()
    }
}

fn create_app(
    creation: &CreationContext,
    start: Start,
    settings: Settings,
) -> Result<Box<dyn eframe::App>, Box<dyn Error + Send + Sync>> {
    let Some(gl) = creation.gl.clone() else {
        return Err(RenderError::NoOpenGl("there is no context".to_owned()).into());
    };
    let mut app = App::new(&creation.egui_ctx, Some(Gpu::new(gl)?), start, settings);
    app.window = creation.winit_window().cloned();
    ending::end_on_signals(&creation.egui_ctx);
    #[cfg(target_os = "linux")]
    suit_linux_desktop(creation);
    Ok(Box::new(app))
}

#[cfg(target_os = "linux")]
fn suit_linux_desktop(creation: &CreationContext) {
    use winit::platform::wayland::WindowExtWayland;

    let ctx = &creation.egui_ctx;
    ctx.add_plugin(super::combo_values::ComboValues);
    let is_on_wayland = creation
        .winit_window()
        .is_some_and(|window| window.xdg_toplevel().is_some());
    if is_on_wayland {
        crate::ui::refuse_drops(ctx);
    }
}

fn explain(error: eframe::Error) -> String {
    match error {
        eframe::Error::AppCreation(cause) => cause.to_string(),
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => {
            // What comes before the last colon is a place in winit's source.
            let whole = error.to_string();
            let cause = whole.rsplit(": ").next().unwrap_or_default();
            format!("The display cannot be used ({cause}). {NO_DISPLAY_NEEDED}")
        }
        other => {
            let advice = "Update the graphics driver; on Debian, install libgl1-mesa-dri, \
                          libegl1 and libglx-mesa0";
            RenderError::NoOpenGl(format!("{other}. {advice}")).to_string()
        }
    }
}
