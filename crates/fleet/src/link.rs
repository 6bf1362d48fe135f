//! The connection to a broker.

use std::fmt::Display;
use std::path::PathBuf;
use std::time::Duration;

use async_nats::jetstream::{self, kv, stream};
use async_nats::{Client, ConnectOptions, Event};
use rowcall_core::Reason;
use rowcall_seal::{Seal, derive};
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use tokio::time::Instant;
use url::Url;

use crate::channels::LIFETIME;
use crate::members::SILENCE;

const BETWEEN_TRIES: Duration = Duration::from_millis(300);
const REQUEST_DEADLINE: Duration = Duration::from_secs(3);

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Access {
    /// `nats://` or `tls://`, perhaps with `USER:PASSWORD@` or `TOKEN@`.
    pub url: String,
    /// The fleet's own secret. The broker's token and the seal on each run's key are made of it.
    pub key: Option<String>,
    /// A NATS `.creds` file.
    pub credentials: Option<PathBuf>,
    /// The certificate of the authority that vouches for the broker.
    pub authority: Option<PathBuf>,
}

#[derive(Clone)]
pub struct Fleet {
    pub(crate) client: Client,
    pub(crate) jetstream: jetstream::Context,
    pub(crate) members: kv::Store,
    pub(crate) runs: kv::Store,
    pub(crate) seal: Seal,
    /// Equal for those who have the same key.
    pub(crate) circle: String,
    pub(crate) reconnected: watch::Receiver<()>,
}

impl Access {
    /// Without its credentials.
    pub fn address(&self) -> String {
        let url = Url::parse(&self.url).ok().filter(Url::has_host);
        url.map_or_else(String::new, |url| {
            format!("{}://{}:{}", url.scheme(), url.host_str().unwrap_or_default(), url.port().unwrap_or(4222))
        })
    }

    pub(crate) fn token(&self) -> Option<String> {
        self.key.as_ref().map(|key| derive(key, "token"))
    }
}

impl Fleet {
    pub async fn connect(access: &Access) -> Result<Self, Reason> {
        rowcall_http::prepare_tls();
        let url = Url::parse(&access.url).ok().filter(|url| matches!(url.scheme(), "nats" | "tls") && url.has_host());
        let url = url.ok_or_else(|| lost("nats://HOST:PORT"))?;
        let text = |part: &str| percent_encoding::percent_decode_str(part).decode_utf8_lossy().into_owned();
        let mut options = match (&access.credentials, url.username(), url.password()) {
            (Some(file), ..) => ConnectOptions::with_credentials_file(file).await.map_err(lost)?,
            (None, user, Some(password)) => ConnectOptions::with_user_and_password(text(user), text(password)),
            (None, "", None) => access.token().map(ConnectOptions::with_token).unwrap_or_default(),
            (None, token, None) => ConnectOptions::with_token(text(token)),
        };
        if let Some(authority) = &access.authority {
            options = options.add_root_certificates(authority.clone()).require_tls(true);
        }
        let (connected, reconnected) = watch::channel(());
        let options = options
            .reconnect_delay_callback(|tries| BETWEEN_TRIES * tries.saturating_sub(1).min(3) as u32)
            .ping_interval(SILENCE / 2);
        let options = options.event_callback(move |event| {
            connected.send_if_modified(|()| event == Event::Connected);
            std::future::ready(())
        });
        let client = options.connect(access.address()).await.map_err(lost)?;
        let mut jetstream = jetstream::new(client.clone());
        jetstream.set_timeout(REQUEST_DEADLINE);
        let members = bucket(&jetstream, "rowcall_workers", SILENCE).await?;
        let runs = bucket(&jetstream, "rowcall_runs", LIFETIME).await?;
        let key = access.key.as_deref().unwrap_or_default();
        Ok(Self {
            client,
            jetstream,
            members,
            runs,
            seal: Seal::of(key),
            circle: derive(key, "circle")[..16].into(),
            reconnected,
        })
    }
}

/// The client's own way to make one first asks about the account, and cannot read the answer of a 2.9 server.
pub(crate) async fn bucket(jetstream: &jetstream::Context, name: &str, max_age: Duration) -> Result<kv::Store, Reason> {
    let config = stream::Config {
        name: format!("KV_{name}"),
        subjects: vec![format!("$KV.{name}.>")],
        max_age,
        max_messages_per_subject: 1,
        discard: stream::DiscardPolicy::New,
        allow_rollup: true,
        allow_direct: true,
        ..Default::default()
    };
    jetstream.get_or_create_stream(config).await.map_err(lost)?;
    jetstream.get_key_value(name).await.map_err(lost)
}

pub(crate) fn lost(cause: impl Display) -> Reason {
    Reason::FleetLost { cause: cause.to_string() }
}

/// The client connects again by itself, but a request that was under way fails. All that go through here can be made twice.
pub(crate) async fn outlasting<T, F: Future<Output = Result<T, Reason>>>(
    patience: Duration,
    request: impl Fn() -> F,
) -> Result<T, Reason> {
    let began = Instant::now();
    loop {
        match request().await {
            Err(_) if began.elapsed() < patience => tokio::time::sleep(BETWEEN_TRIES).await,
            outcome => return outcome,
        }
    }
}
