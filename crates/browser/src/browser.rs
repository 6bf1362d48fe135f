use std::path::{Path, PathBuf};
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::browser::GetVersionParams;

use crate::cdp::{self, Session};
use crate::find::{find_browser, find_windowed};
use crate::process::Process;
use crate::tracker::LongLived;
use crate::{Error, Lane, LaneOptions, Result};

const STARTUP: Duration = Duration::from_secs(60);

#[derive(Clone, Debug)]
pub struct Launch {
    /// An installed browser is looked for when this is absent.
    pub program: Option<PathBuf>,
    pub headed: bool,
    /// A language tag such as `ko-KR`. The browser's own messages follow it, where it has them in that language.
    pub locale: String,
}

/// How commands reach the browser.
#[derive(Clone, Copy, Debug, Default)]
pub enum Transport {
    /// Opens no port, and the browser ends when we do, however that happens.
    #[cfg(unix)]
    #[default]
    Pipe,
    /// A WebSocket on loopback.
    #[cfg_attr(not(unix), default)]
    Socket,
}

/// A running browser with a fresh profile. Dropping it ends it.
pub struct Browser {
    process: Process,
    root: Session,
    locale: String,
    /// Its name and version.
    pub product: String,
    user_agent: String,
    long_lived: LongLived,
}

impl Default for Launch {
    fn default() -> Self {
        Self { program: None, headed: false, locale: "en-US".into() }
    }
}

impl Browser {
    pub async fn launch(launch: &Launch) -> Result<Self> {
        Self::launch_over(Transport::default(), launch).await
    }

    pub async fn launch_over(transport: Transport, launch: &Launch) -> Result<Self> {
        let installed = if launch.headed { find_windowed } else { find_browser };
        let program = launch.program.clone().or_else(installed).ok_or(Error::NotFound)?;
        let failed = |cause: String| Error::LaunchFailed(format!("{}: {cause}", program.display()));
        let (process, root) = connect(transport, &program, launch).await.map_err(|error| failed(error.to_string()))?;

        let version = root.send(GetVersionParams::default()).within(STARTUP);
        match tokio::try_join!(version, root.send(cdp::attach_to("page")).within(STARTUP)) {
            Ok((version, _)) => Ok(Self {
                process,
                root,
                locale: launch.locale.clone(),
                product: version.product,
                user_agent: version.user_agent,
                long_lived: LongLived::default(),
            }),
            Err(error) => Err(failed(format!("{error}\n{}", process.end().await).trim().to_owned())),
        }
    }

    pub async fn lane(&self, options: &LaneOptions) -> Result<Lane> {
        // Overriding the language takes a user agent too, and drops the client hints, so it is done only if needed.
        let own = (options.locale != self.locale).then(|| self.user_agent.clone());
        let user_agent = options.viewport.phone.then(|| self.as_a_phone()).or(own);
        Lane::open(self.root.clone(), options, user_agent, self.process.folder.path(), self.long_lived.clone()).await
    }

    /// What the same version of Chrome calls itself on Android.
    fn as_a_phone(&self) -> String {
        let version =
            self.user_agent.split("Chrome/").nth(1).and_then(|rest| rest.split(' ').next()).unwrap_or_default();
        format!(
            "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{version} Mobile Safari/537.36"
        )
    }

    /// The timers that pages have shown to be clocks. Another browser that is told of them does not wait for them.
    pub fn clocks(&self) -> Vec<u32> {
        self.long_lived.known().clocks.clone()
    }

    pub fn expect_clocks(&self, clocks: &[u32]) {
        clocks.iter().for_each(|&clock| self.long_lived.note_clock(clock));
    }

    pub fn is_alive(&self) -> bool {
        self.root.is_connected()
    }

    /// Returns when its processes have gone and its profile is deleted.
    pub async fn close(self) {
        self.process.end().await;
    }
}

async fn connect(transport: Transport, program: &Path, launch: &Launch) -> std::io::Result<(Process, Session)> {
    match transport {
        #[cfg(unix)]
        Transport::Pipe => Process::spawn(program, launch, cdp::pipe::connect),
        Transport::Socket => {
            let (mut process, ()) = Process::spawn(program, launch, |command| {
                command.arg("--remote-debugging-port=0");
                Ok(())
            })?;
            match tokio::time::timeout(STARTUP, process.socket_address()).await {
                Ok(Some(address)) => Ok((process, cdp::socket::connect(&address).await?)),
                _ => Err(std::io::Error::other(process.end().await)),
            }
        }
    }
}
