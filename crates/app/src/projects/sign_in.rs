//! Trying an account, and signing in to one by hand.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rowcall_core::{Action, Job, Plan, RunEvent, RunSettings, Source, Step};
use rowcall_engine::{Audience, Memory, SignInWindow};
use rowcall_store::now;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use crate::projects::environments::{OWN, origin};
use crate::projects::settings::KeptSession;
use crate::view::{Project, SignInInput, SignInTest, Text};
use crate::{App, Error, Missing, Result, diagnostics};

/// The one window that is open for a person, and whose sign-in it is for.
pub struct Window {
    browser: SignInWindow,
    project: i64,
    origin: String,
    user: String,
}

impl App {
    /// Runs a case that only looks at the first page, as that account.
    pub async fn test_sign_in(&self, project: i64, input: SignInInput) -> Result<SignInTest> {
        let settings = RunSettings { lanes: Some(1), ..self.signing_in(project, input).await? };
        let plan = Plan { steps: vec![Step::new(Source::default(), Action::Look(None))], ..Plan::default() };
        let jobs = [Job { plan, ..Job::default() }];
        let (reports, mut reported) = mpsc::channel(8);
        let mut memory = Memory::default();
        let run = rowcall_engine::run(
            &settings,
            &jobs,
            &mut memory,
            None,
            reports,
            Audience::default(),
            CancellationToken::new(),
        );
        let (mut problem, mut picture) = (run.await.err(), None);
        while let Some(report) = reported.recv().await {
            if let RunEvent::CaseFinished { result, .. } = report {
                picture = result.screenshots.last().map(|shot| BASE64_STANDARD.encode(&shot.jpeg));
                problem = problem.or(result.trace.stopped);
            }
        }
        Ok(SignInTest { problem: problem.as_ref().map(Text::of), picture })
    }

    /// Opens a visible browser on this machine, in the place of any that is open.
    pub async fn open_sign_in_window(&self, project: i64, input: SignInInput) -> Result<()> {
        let settings = self.signing_in(project, input).await?;
        let account = settings.accounts.first().filter(|account| account.by_hand).ok_or(Missing::Account)?;
        self.close_sign_in_window().await;
        let browser = SignInWindow::open(&settings)
            .await
            .inspect_err(|reason| tracing::warn!(?reason))
            .map_err(|_| Error::NoWindow)?;
        let window = Window { browser, project, origin: origin(&settings.url), user: account.user.clone() };
        *self.sign_in_window.lock().await = Some(window);
        Ok(())
    }

    /// Keeps the session of the open window, and closes it.
    pub async fn keep_session(&self, project: i64) -> Result<Project> {
        let kept = {
            let mut open = self.sign_in_window.lock().await;
            let window = open.as_mut().filter(|window| window.project == project).ok_or(Error::WindowClosed)?;
            let session = window.browser.session().await.map_err(|_| Error::WindowClosed)?.ok_or(Error::NotSignedIn)?;
            KeptSession { origin: window.origin.clone(), user: window.user.clone(), session, at: now() }
        };
        self.edit_settings(project, |mut settings| {
            settings.sessions.retain(|old| (&old.origin, &old.user) != (&kept.origin, &kept.user));
            settings.sessions.push(kept);
            Ok(settings)
        })
        .await?;
        self.close_sign_in_window().await;
        self.project(project).await
    }

    pub async fn close_sign_in_window(&self) {
        if let Some(window) = self.sign_in_window.lock().await.take() {
            window.browser.close().await;
        }
    }

    /// The environment's settings, with that account alone.
    async fn signing_in(&self, project: i64, input: SignInInput) -> Result<RunSettings> {
        let stored = self.settings(project).await?;
        let mut settings = self.destination(Some(project), &stored, input.environment.unwrap_or(OWN), None)?.settings;
        diagnostics::hide_secrets_of(&settings);
        settings.accounts.retain(|account| account.role == input.role);
        match () {
            () if settings.accounts.is_empty() => Err(Missing::Account.into()),
            () if self.queue.is_busy() => Err(Error::SignInDuringRun),
            () => Ok(settings),
        }
    }
}
