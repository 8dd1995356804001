//! Builds the UI before the app that embeds it, so that a plain `cargo build` or `cargo install` gives a whole app.

use std::{
    env,
    fs::{self, File},
    io,
    path::Path,
    process::{Command, ExitCode},
    time::SystemTime,
};

const UI_SOURCES: [&str; 7] =
    ["src", "public", "index.html", "package.json", "package-lock.json", "tsconfig.json", "vite.config.ts"];
const BUILT_PAGE: &str = "ui/dist/index.html";
const NEEDS_NODE: &str = "Building Sourcier's window needs Node.js 20.19 or later, with npm (https://nodejs.org).";

fn main() -> ExitCode {
    if let Err(message) = provide_ui() {
        eprintln!("{message}");
        return ExitCode::FAILURE;
    }
    tauri_build::build();
    ExitCode::SUCCESS
}

fn provide_ui() -> Result<(), String> {
    println!("cargo:rerun-if-env-changed=SOURCIER_UI_BUILT");
    // Without the `custom-protocol` feature the window shows Vite's development server.
    if tauri_build::is_dev() {
        return Ok(());
    }
    if env::var("SOURCIER_UI_BUILT").as_deref() != Ok("1") {
        return build_ui();
    }
    println!("cargo:rerun-if-changed=ui/dist");
    if Path::new(BUILT_PAGE).exists() {
        Ok(())
    } else {
        Err(format!("SOURCIER_UI_BUILT is set, but {BUILT_PAGE} is missing. Run `npm run build` in ui/."))
    }
}

fn build_ui() -> Result<(), String> {
    // Cargo takes a missing path for a changed one.
    for source in UI_SOURCES.iter().map(|name| Path::new("ui").join(name)).filter(|path| path.exists()) {
        println!("cargo:rerun-if-changed={}", source.display());
    }
    println!("cargo:rerun-if-changed=src-tauri/catalogue");
    if modified("ui/node_modules/.package-lock.json") < modified("ui/package-lock.json") {
        npm(&["ci", "--include=dev", "--no-audit", "--no-fund"])?;
    }
    npm(&["run", "build"])?;

    // The page is watched so that a deleted ui/dist is built again, and backdated so that this build is no change.
    println!("cargo:rerun-if-changed={BUILT_PAGE}");
    File::options()
        .write(true)
        .open(BUILT_PAGE)
        .and_then(|page| page.set_modified(SystemTime::UNIX_EPOCH))
        .map_err(|error| format!("{BUILT_PAGE}: {error}"))
}

fn modified(path: &str) -> Option<SystemTime> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok()
}

fn npm(arguments: &[&str]) -> Result<(), String> {
    let status = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
        .args(arguments)
        .current_dir("ui")
        // Cargo reads this program's standard output as instructions.
        .stdout(io::stderr())
        .status()
        .map_err(|error| format!("npm could not be started: {error}. {NEEDS_NODE}"))?;
    if status.success() { Ok(()) } else { Err(format!("`npm {}` failed in ui/. {NEEDS_NODE}", arguments.join(" "))) }
}
