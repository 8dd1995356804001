//! The page's magnification. It is kept beside the window's remembered size, since it too belongs to the screen.

use std::{fs, path::PathBuf};

use tauri::{AppHandle, Manager};

use crate::window;

const PERCENTS: [u16; 11] = [67, 80, 90, 100, 110, 125, 150, 175, 200, 250, 300];
const ACTUAL_SIZE: u16 = 100;

#[derive(Clone, Copy)]
pub enum Step {
    In,
    Out,
    Reset,
}

pub fn restore(app: &AppHandle) -> tauri::Result<()> {
    apply(app, remembered(app))
}

pub fn change(app: &AppHandle, step: Step) -> tauri::Result<()> {
    let percent = after(remembered(app), step);
    apply(app, percent)?;
    fs::create_dir_all(app.path().app_config_dir()?)?;
    Ok(fs::write(file(app)?, percent.to_string())?)
}

fn after(percent: u16, step: Step) -> u16 {
    match step {
        Step::In => PERCENTS.into_iter().find(|&larger| larger > percent).unwrap_or(percent),
        Step::Out => PERCENTS.into_iter().rfind(|&smaller| smaller < percent).unwrap_or(percent),
        Step::Reset => ACTUAL_SIZE,
    }
}

fn apply(app: &AppHandle, percent: u16) -> tauri::Result<()> {
    window::find(app).map_or(Ok(()), |window| window.set_zoom(f64::from(percent) / 100.0))
}

fn remembered(app: &AppHandle) -> u16 {
    let text = file(app).ok().and_then(|path| fs::read_to_string(path).ok()).unwrap_or_default();
    text.trim().parse::<u16>().ok().filter(|percent| PERCENTS.contains(percent)).unwrap_or(ACTUAL_SIZE)
}

fn file(app: &AppHandle) -> tauri::Result<PathBuf> {
    Ok(app.path().app_config_dir()?.join("zoom"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_pass_double_size_and_stop_at_the_ends() {
        assert_eq!(after(175, Step::In), 200);
        assert_eq!(after(200, Step::In), 250);
        assert_eq!(after(300, Step::In), 300);
        assert_eq!(after(100, Step::Out), 90);
        assert_eq!(after(67, Step::Out), 67);
        assert_eq!(after(250, Step::Reset), 100);
    }
}
