//! The studio's server: the API, its event stream and the embedded page.

mod api;
mod demo;
mod failure;
mod files;
mod guard;
mod token;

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
use crate::token::Token;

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
    token: Option<Token>,
}

#[derive(Debug)]
pub enum StartError {
    Port { port: u16, cause: io::Error },
    App(rowcall_app::Error),
    Token,
}

impl Server {
    /// Takes the port, or any free one for 0. A demo project that exists gets its app back.
    pub async fn start(app: App, address: SocketAddr, token: Option<&str>) -> Result<Self, StartError> {
        let token = match token {
            None if address.ip().is_loopback() => None,
            token => Some(token.and_then(Token::new).ok_or(StartError::Token)?),
        };
        let server = Self { port: Port::take(address).await?, studio: Studio { app, demo: Arc::default() }, token };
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
        let app = self.studio.app.clone();
        tokio::spawn(async move { app.rejoin_fleet().await.inspect_err(|error| tracing::error!("{error}")) });
        let router = api::router().fallback(get(|uri| async { files::serve::<StudioFiles>("", uri) }));
        let router = guard::protect(router, self.token).layer(TraceLayer::new_for_http().make_span_with(|request: &axum::extract::Request| tracing::debug_span!("request", method = %request.method(), path = request.uri().path())).on_failure(()));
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
    async fn take(address: SocketAddr) -> Result<Self, StartError> {
        let listener = TcpListener::bind(address).await;
        let taken = listener.and_then(|listener| Ok(Self { address: listener.local_addr()?, listener }));
        taken.map_err(|cause| StartError::Port { port: address.port(), cause })
    }

    fn url(&self) -> String {
        let ip = Some(self.address.ip()).filter(|ip| !ip.is_unspecified()).unwrap_or(Ipv4Addr::LOCALHOST.into());
        format!("http://{}", SocketAddr::new(ip, self.address.port()))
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
            Self::Token => {
                let length = token::SHORTEST;
                say!(
                    language,
                    "다른 컴퓨터에서 접속하려면 토큰이 필요합니다. ROWCALL_TOKEN에 영문, 숫자, -, _로 된 {length}자 이상의 값을 넣으세요.",
                    "Listening for other computers needs a token. Set ROWCALL_TOKEN to {length} or more random letters, digits, - and _."
                )
            }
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
