//! The studio's server: the API, its event stream and the embedded page, on loopback only.

mod api;
mod demo;
mod failure;
mod files;
mod guard;

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::Router;
use axum::routing::get;
use axum::serve::ListenerExt;
use rowcall_app::App;
use rowcall_core::{Language, Say, say};
use rust_embed::Embed;
use tokio::net::TcpListener;
use tower_http::trace::TraceLayer;

use crate::demo::Demo;

#[derive(Embed)]
#[folder = "$STUDIO_DIST"]
struct StudioFiles;

#[derive(Clone)]
struct Studio {
    app: App,
    demo: Arc<Demo>,
}

pub struct Server {
    port: Port,
    studio: Studio,
}

#[derive(Debug)]
pub enum StartError {
    Port { port: u16, cause: io::Error },
    App(rowcall_app::Error),
}

impl Server {
    /// Takes the port, or any free one for 0. A demo project that exists gets its app back.
    pub async fn start(app: App, port: u16) -> Result<Self, StartError> {
        let server = Self { port: Port::take(port).await?, studio: Studio { app, demo: Arc::default() } };
        if server.studio.app.has_demo().await? {
            server.open_demo().await?;
        }
        Ok(server)
    }

    pub async fn open_demo(&self) -> Result<(), StartError> {
        self.studio.demo.open(&self.studio.app).await.map(drop)
    }

    pub fn url(&self) -> String {
        self.port.url()
    }

    /// Answers requests and keeps the schedules until it is dropped.
    pub async fn serve(self) {
        let router = api::router().fallback(get(|uri| async { files::serve::<StudioFiles>("", uri) }));
        let router = guard::protect(router).layer(TraceLayer::new_for_http().on_failure(()));
        tokio::select! {
            never = self.studio.app.clone().keep_schedules() => match never {},
            () = self.port.serve(router.with_state(self.studio)) => {}
        }
    }
}

struct Port {
    listener: TcpListener,
    address: SocketAddr,
}

impl Port {
    async fn take(port: u16) -> Result<Self, StartError> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await;
        let taken = listener.and_then(|listener| Ok(Self { address: listener.local_addr()?, listener }));
        taken.map_err(|cause| StartError::Port { port, cause })
    }

    fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    async fn serve(self, router: Router) {
        // Events are small, and would otherwise wait for each other's acknowledgement.
        let listener = self.listener.tap_io(|connection| drop(connection.set_nodelay(true)));
        // axum retries a failed accept, so this never returns.
        let _ = axum::serve(listener, router).await;
    }
}

impl From<rowcall_app::Error> for StartError {
    fn from(error: rowcall_app::Error) -> Self {
        Self::App(error)
    }
}

impl Say for StartError {
    fn say(&self, language: Language) -> String {
        match self {
            Self::App(error) => error.say(language),
            Self::Port { port, cause } if cause.kind() == io::ErrorKind::AddrInUse => say!(
                language,
                "{port} 포트가 이미 사용 중입니다. Rowcall이 이미 떠 있다면 http://127.0.0.1:{port} 주소를 열고, 아니면 --port로 다른 포트를 지정하세요.",
                "Port {port} is already in use. If Rowcall is running there, open http://127.0.0.1:{port}; if not, choose another port with --port."
            ),
            Self::Port { port, cause } => say!(
                language,
                "{port} 포트를 열 수 없습니다 ({cause}). --port로 1024 이상의 다른 포트를 지정하세요.",
                "Port {port} cannot be opened ({cause}). Choose another, from 1024 up, with --port."
            ),
        }
    }
}
