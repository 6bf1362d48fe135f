//! Builds the studio, which is embedded with the demo.

use rowcall_npm_build::{Package, root, watched};

fn main() {
    watched(root().join("fixtures/demo"));
    let studio = Package { folders: &["web/studio", "assets"], output: "dist", prebuilt: "ROWCALL_STUDIO_DIST" };
    println!("cargo::rustc-env=STUDIO_DIST={}", studio.build().display());
}
