//! A lane that settles after every input and finds nodes by their `id` attribute.

use std::time::Duration;

use rowcall_browser::{Attempt, Browser, Input, Lane, LaneOptions, Launch, MouseButton};
use rowcall_core::{Activity, Node, NodeId, Observation, Trait};

use crate::server::serve;

/// Tests of waiting run against a prompt server and a slow one, and expect the same of both.
pub const LATENCIES: [Duration; 2] = [Duration::ZERO, Duration::from_millis(400)];

pub struct Tab {
    pub lane: Lane,
    pub browser: Browser,
    pub origin: String,
    pub seen: Observation,
    pub activity: Activity,
}

impl Tab {
    pub async fn open(page: &str) -> Self {
        Self::open_with(Duration::ZERO, page).await
    }

    pub async fn open_with(latency: Duration, page: &str) -> Self {
        Self::open_in(Browser::launch(&Launch::default()).await.unwrap(), latency, page).await
    }

    pub async fn open_in(browser: Browser, latency: Duration, page: &str) -> Self {
        let filter = tracing_subscriber::EnvFilter::from_default_env();
        let _ = tracing_subscriber::fmt().with_env_filter(filter).with_test_writer().try_init();
        let lane = browser.lane(&LaneOptions::default()).await.unwrap();
        let origin = serve(latency).await;
        let mut tab = Self { lane, browser, origin, seen: Observation::default(), activity: Activity::default() };
        tab.go(page).await;
        tab
    }

    pub async fn attempt(&mut self, input: Input) -> Attempt {
        let attempt = self.lane.act(input).await.unwrap();
        (self.seen, self.activity) = self.lane.settle().await.unwrap();
        attempt
    }

    pub async fn act(&mut self, input: Input) {
        assert_eq!(self.attempt(input.clone()).await, Attempt::Done, "{input:?}");
        assert!(!self.seen.unsettled, "{input:?} did not settle");
    }

    pub async fn go(&mut self, page: &str) {
        self.act(Input::Navigate(format!("{}/{page}", self.origin))).await;
    }

    pub async fn click(&mut self, name: &str) {
        self.act(click(self.id(name))).await;
    }

    pub async fn fill(&mut self, name: &str, text: &str) {
        self.act(Input::Fill { node: self.id(name), text: text.into() }).await;
    }

    pub fn all(&self, name: &str) -> Vec<&Node> {
        self.seen.nodes.iter().filter(|node| node.hints.split(' ').any(|hint| hint == name)).collect()
    }

    pub fn node(&self, name: &str) -> &Node {
        self.all(name).first().unwrap_or_else(|| panic!("no {name} in {:#?}", self.seen))
    }

    pub fn id(&self, name: &str) -> NodeId {
        self.node(name).id
    }

    /// All that a person can read.
    pub fn text(&self) -> String {
        let seen = self.seen.nodes.iter().filter(|node| !node.is(Trait::Hidden) && !node.is(Trait::Unseen));
        seen.map(|node| node.text.as_str()).collect()
    }

    /// The bracketed words in which a page notes what has happened to it.
    pub fn log(&self) -> String {
        let text = self.text();
        text.find('[').zip(text.rfind(']')).map(|(start, end)| text[start..=end].to_owned()).unwrap_or_default()
    }
}

pub fn click(node: NodeId) -> Input {
    Input::Click { node, button: MouseButton::Left, count: 1 }
}
