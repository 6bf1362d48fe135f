//! Bundles the in-page probe into `OUT_DIR/probe.js`, leaving the source tree untouched.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// Names a bundle built beforehand, for a machine without Node or a registry.
const PREBUILT: &str = "ROWCALL_PROBE_BUNDLE";

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    println!("cargo::rerun-if-env-changed={PREBUILT}");
    let bundle = match env::var_os(PREBUILT) {
        Some(path) => watched(path.into()),
        None => bundle(Path::new("../../web/probe"), &out.join("probe"))?,
    };
    fs::copy(bundle, out.join("probe.js")).map(drop)
}

fn bundle(source: &Path, work: &Path) -> io::Result<PathBuf> {
    if work.join("src").exists() {
        fs::remove_dir_all(work.join("src"))?;
    }
    fs::create_dir_all(work.join("src"))?;
    for file in fs::read_dir(watched(source.join("src")))? {
        let file = file?;
        fs::copy(file.path(), work.join("src").join(file.file_name()))?;
    }
    for name in ["package.json", "package-lock.json", "tsconfig.json"] {
        fs::copy(watched(source.join(name)), work.join(name))?;
    }

    let lock = fs::read(work.join("package-lock.json"))?;
    let installed = work.join("node_modules/.installed-lock");
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        npm(work, &["ci", "--include=dev", "--ignore-scripts", "--prefer-offline"])?;
        fs::write(installed, lock)?;
    }
    npm(work, &["run", "build"])?;
    Ok(work.join("dist/probe.js"))
}

fn watched(path: PathBuf) -> PathBuf {
    println!("cargo::rerun-if-changed={}", path.display());
    path
}

fn npm(folder: &Path, args: &[&str]) -> io::Result<()> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    match Command::new(program).args(args).current_dir(folder).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(io::Error::other(format!("`npm {}` ended with {status}", args.join(" ")))),
        Err(error) => Err(io::Error::other(format!("cannot run npm ({error}): install Node.js 20, or set {PREBUILT}"))),
    }
}
