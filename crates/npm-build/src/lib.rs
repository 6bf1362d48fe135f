//! Builds an npm package from a Cargo build script, so that `cargo build` alone gives the whole product.
//!
//! The sources are copied into Cargo's own folder and built there, which leaves the checkout clean.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const NOT_SOURCES: [&str; 3] = ["node_modules", "dist", "e2e"];

pub struct Package {
    /// Its folder and any others that it imports from, from the repository's root.
    pub folders: &'static [&'static str],
    /// What `npm run build` makes, from the package's folder.
    pub output: &'static str,
    /// The variable that may name that output already built. Then neither Node nor a registry is needed.
    pub prebuilt: &'static str,
}

impl Package {
    /// Gives the path of the output.
    ///
    /// # Panics
    /// With the cause and the cure, which is how a build script fails.
    pub fn build(&self) -> PathBuf {
        println!("cargo::rerun-if-env-changed={}", self.prebuilt);
        let output = match env::var_os(self.prebuilt) {
            Some(path) => fs::metadata(root().join(&path)).map(|_| watched(root().join(path))),
            None => self.build_from_source(),
        };
        output.unwrap_or_else(|error| {
            panic!(
                "{} could not be built: {error}. Install Node 20 or newer with npm, or set {} to a built one.",
                self.folders[0], self.prebuilt
            )
        })
    }

    fn build_from_source(&self) -> io::Result<PathBuf> {
        let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
        for folder in self.folders {
            mirror(&root().join(folder), &out.join(folder))?;
        }
        let package = out.join(self.folders[0]);
        let lock = fs::read(package.join("package-lock.json"))?;
        let installed_from = package.join("node_modules/.installed-from");
        if fs::read(&installed_from).ok().as_ref() != Some(&lock) {
            npm(&package, &["ci", "--include=dev", "--prefer-offline", "--no-audit", "--no-fund"])?;
            fs::write(installed_from, lock)?;
        }
        npm(&package, &["run", "build"])?;
        Ok(package.join(self.output))
    }
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the crate is in crates/")
}

/// Makes Cargo build again when the path changes.
pub fn watched(path: PathBuf) -> PathBuf {
    println!("cargo::rerun-if-changed={}", path.display());
    path
}

/// Makes `to` hold the sources of `from` and no others, keeping its installed packages.
fn mirror(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for stale in sources_in(to)? {
        if stale.is_dir() { fs::remove_dir_all(stale)? } else { fs::remove_file(stale)? }
    }
    for source in sources_in(from)?.into_iter().map(watched) {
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
    // Cargo reads a build script's output as instructions.
    match Command::new(program).args(arguments).current_dir(folder).stdout(io::stderr()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(io::Error::other(format!("`{command}` ended with {status}"))),
        Err(error) => Err(io::Error::other(format!("`{command}` did not start ({error})"))),
    }
}
