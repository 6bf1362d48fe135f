//! Bundles the in-page probe.

use rowcall_npm_build::Package;

fn main() {
    let probe = Package { folders: &["web/probe"], output: "dist/probe.js", prebuilt: "ROWCALL_PROBE_BUNDLE" };
    println!("cargo::rustc-env=PROBE_BUNDLE={}", probe.build().display());
}
