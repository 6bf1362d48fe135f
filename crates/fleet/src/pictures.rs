//! Live pictures from the workers' browsers. They are in no stream, and are only taken while someone watches.

use std::convert::Infallible;
use std::time::Duration;

use futures::StreamExt;
use parking_lot::Mutex;
use rowcall_engine::{Audience, Frame};

use crate::channels::{Channels, subject};

const BETWEEN_CALLS: Duration = Duration::from_secs(1);

/// Gives the workers' lanes small numbers, in the order in which they turn up.
#[derive(Default)]
pub struct Lanes(Vec<String>);

impl Lanes {
    pub fn number(lanes: &Mutex<Self>, name: String) -> usize {
        let names = &mut lanes.lock().0;
        names.iter().position(|known| *known == name).unwrap_or_else(|| {
            names.push(name);
            names.len() - 1
        })
    }
}

pub fn lane_name(worker: &str, lane: usize) -> String {
    format!("{worker}/{lane}")
}

pub async fn show(channels: &Channels, audience: &Audience, lanes: &Mutex<Lanes>) -> Infallible {
    let (client, mut ticks) = (&channels.fleet.client, tokio::time::interval(BETWEEN_CALLS));
    let Ok(mut frames) = client.subscribe(subject(&channels.run, "frames")).await else {
        return std::future::pending().await;
    };
    loop {
        tokio::select! {
            _ = ticks.tick() => if audience.is_there() {
                client.publish(subject(&channels.run, "watching"), "".into()).await.ok();
            },
            Some(frame) = frames.next() => if let Ok((lane, jpeg)) = channels.open::<(String, String)>(&frame.payload) {
                audience.pass_on(Frame { lane: Lanes::number(lanes, lane), jpeg: jpeg.into() });
            },
        }
    }
}

pub async fn send(channels: &Channels, audience: &Audience, worker: &str) -> Infallible {
    let client = &channels.fleet.client;
    if let Ok(mut calls) = client.subscribe(subject(&channels.run, "watching")).await {
        while calls.next().await.is_some() {
            let mut frames = audience.join();
            let pass_on = async {
                loop {
                    let Ok(Frame { lane, jpeg }) = frames.recv().await else { continue };
                    client
                        .publish(
                            subject(&channels.run, "frames"),
                            channels.close(&(lane_name(worker, lane), jpeg)).into(),
                        )
                        .await
                        .ok();
                }
            };
            let is_watched =
                async { while let Ok(Some(_)) = tokio::time::timeout(3 * BETWEEN_CALLS, calls.next()).await {} };
            tokio::select! {
                () = is_watched => {}
                _ = pass_on => {}
            }
        }
    }
    std::future::pending().await
}
