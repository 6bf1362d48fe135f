//! Builds the studio, so that `cargo build` alone gives the whole product.
//!
//! The sources are copied into Cargo's own folder and built there, which leaves the checkout clean.
//! `ROWCALL_STUDIO_DIST` names a studio that is already built; then neither Node nor a registry is needed.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, io};

/// The folders that go into the studio, from the repository's root.
const SOURCES: [&str; 2] = ["web/studio", "assets"];
const NOT_SOURCES: [&str; 3] = ["node_modules", "dist", "e2e"];

fn main() -> ExitCode {
    println!("cargo::rerun-if-env-changed=ROWCALL_STUDIO_DIST");
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the crate is in crates/");
    watch(&root.join("fixtures/demo"));
    let dist = match env::var_os("ROWCALL_STUDIO_DIST") {
        Some(prebuilt) => prebuilt_studio(root.join(prebuilt)),
        None => build_studio(root),
    };
    match dist {
        Ok(dist) => {
            println!("cargo::rustc-env=STUDIO_DIST={}", dist.display());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("The studio could not be built: {error}");
            eprintln!("Install Node 20 or newer with npm, or set ROWCALL_STUDIO_DIST to a studio that is built.");
            ExitCode::FAILURE
        }
    }
}

fn prebuilt_studio(dist: PathBuf) -> io::Result<PathBuf> {
    watch(&dist);
    if dist.join("index.html").exists() {
        Ok(dist)
    } else {
        Err(io::Error::other(format!("{} has no index.html", dist.display())))
    }
}

fn build_studio(root: &Path) -> io::Result<PathBuf> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    for folder in SOURCES {
        mirror(&root.join(folder), &out.join(folder))?;
    }
    let studio = out.join("web/studio");
    let lock = fs::read(studio.join("package-lock.json"))?;
    let installed_from = studio.join("node_modules/.installed-from");
    if fs::read(&installed_from).ok().as_ref() != Some(&lock) {
        npm(&studio, &["ci", "--include=dev", "--prefer-offline", "--no-audit", "--no-fund"])?;
        fs::write(installed_from, lock)?;
    }
    npm(&studio, &["run", "build"])?;
    Ok(studio.join("dist"))
}

/// Makes `to` hold the sources of `from` and no others, keeping its installed packages.
fn mirror(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for stale in sources_in(to)? {
        if stale.is_dir() { fs::remove_dir_all(stale)? } else { fs::remove_file(stale)? }
    }
    for source in sources_in(from)? {
        watch(&source);
        let copy = to.join(source.file_name().unwrap_or_default());
        if source.is_dir() { mirror(&source, &copy)? } else { fs::copy(&source, copy).map(drop)? }
    }
    Ok(())
}

fn sources_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| !NOT_SOURCES.iter().any(|name| path.ends_with(name)));
    Ok(paths)
}

fn npm(folder: &Path, arguments: &[&str]) -> io::Result<()> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let command = format!("npm {}", arguments.join(" "));
    // Cargo reads this script's output as instructions.
    match Command::new(program).args(arguments).current_dir(folder).stdout(io::stderr()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(io::Error::other(format!("`{command}` ended with {status}"))),
        Err(error) => Err(io::Error::other(format!("`{command}` did not start ({error})"))),
    }
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}
