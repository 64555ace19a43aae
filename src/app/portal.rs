//! What a Linux desktop tells through its portal, and winit and rfd do not pass on.

use std::sync::Once;

use egui::{Context, Theme};
use futures_lite::StreamExt;
use zbus::Connection;
use zbus::zvariant::OwnedValue;

const APPEARANCE: &str = "org.freedesktop.appearance";
const COLOUR_SCHEME: &str = "color-scheme";
const PREFERS_DARK: u32 = 1;

/// The bus names of the programs that show the portal's dialogs start with this.
const BACKEND_PREFIX: &str = "org.freedesktop.impl.portal.desktop.";

#[zbus::proxy(
    interface = "org.freedesktop.portal.Settings",
    default_service = "org.freedesktop.portal.Desktop",
    default_path = "/org/freedesktop/portal/desktop",
    gen_blocking = false
)]
trait DesktopSettings {
    /// `ReadOne` has replaced this, but Debian 12 does not have that yet.
    fn read(&self, namespace: &str, key: &str) -> zbus::Result<OwnedValue>;

    #[zbus(signal)]
    fn setting_changed(&self, namespace: &str, key: &str, value: OwnedValue) -> zbus::Result<()>;
}

/// From the first call on, the system theme is the desktop's. With no portal it stays dark. Asking
/// starts the portal if it is not running, so this is called only when the answer is wanted.
pub fn follow_colour_scheme(ctx: &Context) {
    static FOLLOWING: Once = Once::new();
    FOLLOWING.call_once(|| {
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            if let Err(error) = pollster::block_on(watch_colour_scheme(&ctx)) {
                log::info!("the desktop's colour scheme is not known: {error}");
            }
        });
    });
}

async fn watch_colour_scheme(ctx: &Context) -> zbus::Result<()> {
    let connection = Connection::session().await?;
    let settings = DesktopSettingsProxy::new(&connection).await?;
    let mut changes = settings
        .receive_setting_changed_with_args(&[(0, APPEARANCE), (1, COLOUR_SCHEME)])
        .await?;
    loop {
        let scheme = settings.read(APPEARANCE, COLOUR_SCHEME).await?;
        // A desktop with no preference is light, as GNOME is by default.
        let theme = Theme::from_dark_mode(scheme.downcast_ref::<u32>()? == PREFERS_DARK);
        ctx.options_mut(|options| options.fallback_theme = theme);
        ctx.request_repaint();
        if changes.next().await.is_none() {
            return Ok(());
        }
    }
}

/// Whether any program is running that could have shown a dialog for the portal.
pub async fn has_backend() -> zbus::Result<bool> {
    let connection = Connection::session().await?;
    let names = zbus::fdo::DBusProxy::new(&connection)
        .await?
        .list_names()
        .await?;
    Ok(names.iter().any(|name| name.starts_with(BACKEND_PREFIX)))
}
