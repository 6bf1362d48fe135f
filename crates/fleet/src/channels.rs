//! What one run has on the broker. Everything in it is sealed with the run's key, which is itself in no stream.

use std::time::Duration;

use async_nats::jetstream::consumer::{PullConsumer, pull};
use async_nats::jetstream::context::PublishErrorKind;
use async_nats::jetstream::kv;
use async_nats::jetstream::message::PublishMessage;
use async_nats::jetstream::object_store::{self, ObjectStore};
use async_nats::jetstream::stream::{self, RetentionPolicy};
use rowcall_core::Reason;
use rowcall_seal::Seal;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::io::AsyncReadExt;

use crate::Fleet;
use crate::link::{bucket, lost, outlasting};
use crate::members::SILENCE;
use crate::messages::{Order, Report};

/// The broker forgets a run whose host never came back.
pub const LIFETIME: Duration = Duration::from_secs(7 * 24 * 3600);
pub const BRIEFING: &str = "briefing";
const WORKERS: &str = "workers";
const HOST: &str = "host";
/// How many lanes may wait for an order at once.
const MOST_LANES: i64 = 4096;

pub struct Channels {
    pub fleet: Fleet,
    pub run: String,
    pub orders: PullConsumer,
    /// Who has begun each order that may write.
    pub claims: kv::Store,
    objects: ObjectStore,
    seal: Seal,
    /// How long the broker may be away.
    pub patience: Duration,
}

pub fn subject(run: &str, what: &str) -> String {
    format!("rowcall.{run}.{what}")
}

fn name(run: &str, what: &str) -> String {
    format!("rowcall_{run}_{what}")
}

impl Fleet {
    /// What the run has already stays as it is. Gives the host's place at the start of the reports.
    pub(crate) async fn create_channels(&self, run: &str) -> Result<PullConsumer, Reason> {
        let stream = async |what: &str, retention| {
            let subjects = vec![subject(run, &format!("{what}.*"))];
            let config =
                stream::Config { name: name(run, what), subjects, retention, max_age: LIFETIME, ..Default::default() };
            self.jetstream.get_or_create_stream(config).await.map_err(lost)
        };
        let consumer = |name: &str| pull::Config {
            durable_name: Some(name.into()),
            ack_wait: SILENCE,
            max_waiting: MOST_LANES,
            max_ack_pending: MOST_LANES,
            ..Default::default()
        };
        stream("orders", RetentionPolicy::WorkQueue)
            .await?
            .get_or_create_consumer(WORKERS, consumer(WORKERS))
            .await
            .map_err(lost)?;
        bucket(&self.jetstream, &name(run, "claims"), LIFETIME).await?;
        let objects = object_store::Config { bucket: name(run, "objects"), max_age: LIFETIME, ..Default::default() };
        self.jetstream.create_object_store(objects).await.map_err(lost)?;
        let reports = stream("reports", RetentionPolicy::Limits).await?;
        reports.delete_consumer(HOST).await.ok();
        reports.create_consumer(consumer(HOST)).await.map_err(lost)
    }

    pub(crate) async fn channels(&self, run: &str, key: &str, patience: Duration) -> Result<Channels, Reason> {
        Ok(Channels {
            orders: self.jetstream.get_consumer_from_stream(WORKERS, name(run, "orders")).await.map_err(lost)?,
            claims: self.jetstream.get_key_value(name(run, "claims")).await.map_err(lost)?,
            objects: self.jetstream.get_object_store(name(run, "objects")).await.map_err(lost)?,
            fleet: self.clone(),
            run: run.into(),
            seal: Seal::of(key),
            patience,
        })
    }

    /// Calls the workers off, and removes all of the run. It is for when its results are stored.
    pub async fn clear(&self, run: &str) {
        if self.runs.delete(run).await.is_ok() {
            for what in ["orders", "reports"] {
                self.jetstream.delete_stream(name(run, what)).await.ok();
            }
            self.jetstream.delete_key_value(name(run, "claims")).await.ok();
            self.jetstream.delete_object_store(name(run, "objects")).await.ok();
        }
    }
}

impl Channels {
    pub fn close(&self, value: &impl Serialize) -> Vec<u8> {
        let json = serde_json::to_vec(value).expect("no message has a key that JSON lacks");
        self.seal.close(&zstd::bulk::compress(&json, 1).expect("it is compressed in memory"))
    }

    pub fn open<T: DeserializeOwned>(&self, sealed: &[u8]) -> Result<T, Reason> {
        let json = zstd::decode_all(self.seal.open(sealed).map_err(lost)?.as_slice()).map_err(lost)?;
        // The parser's own message would quote what was sealed.
        serde_json::from_slice(&json).map_err(|error| lost(format!("{:?}", error.classify())))
    }

    /// The queue refuses an order that it still has.
    pub async fn order(&self, order: &Order) -> Result<(), Reason> {
        let (subject, sealed) = (subject(&self.run, &format!("orders.{}", order.cases[0].0)), self.close(order));
        outlasting(self.patience, || async {
            let message = PublishMessage::build().payload(sealed.clone().into()).expected_last_subject_sequence(0);
            match self.fleet.jetstream.send_publish(subject.clone(), message).await.map_err(lost)?.await {
                Err(error) if error.kind() == PublishErrorKind::WrongLastSequence => Ok(()),
                published => published.map(drop).map_err(lost),
            }
        })
        .await
    }

    pub async fn report(&self, report: &Report) -> Result<(), Reason> {
        let (subject, sealed) = (subject(&self.run, "reports.all"), self.close(report));
        outlasting(self.patience, || async {
            self.fleet
                .jetstream
                .publish(subject.clone(), sealed.clone().into())
                .await
                .map_err(lost)?
                .await
                .map(drop)
                .map_err(lost)
        })
        .await
    }

    pub async fn put(&self, name: &str, value: &impl Serialize) -> Result<(), Reason> {
        let sealed = self.close(value);
        outlasting(self.patience, || async {
            self.objects.put(name, &mut sealed.as_slice()).await.map(drop).map_err(lost)
        })
        .await
    }

    pub async fn get<T: DeserializeOwned>(&self, name: &str) -> Result<T, Reason> {
        let read = || async {
            let (mut object, mut sealed) = (self.objects.get(name).await.map_err(lost)?, Vec::new());
            // A read that the broker's restart cuts off would wait for ever.
            while tokio::time::timeout(SILENCE, object.read_buf(&mut sealed)).await.map_err(lost)?.map_err(lost)? > 0 {}
            Ok(sealed)
        };
        self.open(&outlasting(self.patience, read).await?)
    }
}
