//! The one window. It shows the app's own page and nothing else: links go to the browser, through the engine.

use tauri::{AppHandle, Manager, Url, WebviewWindow, WebviewWindowBuilder, webview::NewWindowResponse};

use crate::zoom;

/// Where Tauri serves the embedded UI.
const EMBEDDED_PAGE: &str = if cfg!(windows) { "http://tauri.localhost" } else { "tauri://localhost" };

pub fn open(app: &AppHandle) -> tauri::Result<()> {
    let home = match &app.config().build.dev_url {
        Some(url) if tauri::is_dev() => url.clone(),
        _ => Url::parse(EMBEDDED_PAGE).map_err(tauri::Error::InvalidUrl)?,
    };
    WebviewWindowBuilder::from_config(app, &app.config().app.windows[0])?
        .on_navigation(move |target| may_navigate(&home, target))
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .on_download(|_, _| false)
        .build()?;
    zoom::restore(app)
}

pub fn find(app: &AppHandle) -> Option<WebviewWindow> {
    app.get_webview_window("main")
}

pub fn bring_forward(app: &AppHandle) {
    if let Some(window) = find(app)
        && let Err(error) = window.unminimize().and_then(|()| window.set_focus())
    {
        tracing::warn!(%error, "the window could not be brought forward");
    }
}

/// `Url::origin` would not do: it is opaque, and so equal to no other, for a scheme such as `tauri`.
fn may_navigate(home: &Url, target: &Url) -> bool {
    target.scheme() == home.scheme() && target.authority() == home.authority()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowed(home: &str, target: &str) -> bool {
        may_navigate(&Url::parse(home).unwrap(), &Url::parse(target).unwrap())
    }

    #[test]
    fn the_page_may_load_and_reload() {
        assert!(allowed("tauri://localhost", "tauri://localhost"));
        assert!(allowed("tauri://localhost", "tauri://localhost/index.html#history"));
        assert!(allowed("http://tauri.localhost", "http://tauri.localhost/"));
        assert!(allowed("http://localhost:1420", "http://localhost:1420/?reload"));
    }

    #[test]
    fn every_other_address_is_refused() {
        for home in ["tauri://localhost", "http://tauri.localhost"] {
            for target in [
                "https://example.com/",
                "http://localhost/",
                "http://localhost:1420/",
                "http://tauri.localhost:8080/",
                "http://tauri.localhost.example.com/",
                "http://tauri.localhost@example.com/",
                "tauri://example.com/",
                "file:///tmp/page.html",
                "data:text/html,hello",
                "javascript:alert(1)",
                "blob:tauri://localhost/1",
                "about:blank",
            ] {
                assert!(!allowed(home, target), "{target} from {home}");
            }
        }
        assert!(!allowed("tauri://localhost", "http://tauri.localhost/"));
    }
}
