//! How every connection that Rowcall itself makes begins.

use reqwest::{Client, ClientBuilder, redirect};

/// It follows no redirect, which could take a key or a cookie to another host.
pub fn client() -> ClientBuilder {
    prepare_tls();
    Client::builder().redirect(redirect::Policy::none())
}

pub fn prepare_tls() {
    // An error only means that it has been done before.
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but keeps the build small")]
    let _ = rustls::crypto::ring::default_provider().install_default();
}
