//! Posts a short summary when a sheet's outcome changes. Whatever becomes of that, the run stays as it is.

use std::time::Duration;

use rowcall_core::{Say, Verdict, root_cause, say};
use rowcall_report::{Report, chat};
use rowcall_store::content_hash;
use serde::{Deserialize, Serialize};
use serde_json::json;
use url::Url;

use crate::exports::Depth;
use crate::projects::settings::Settings;
use crate::runs::run_view;
use crate::view::{self, RunState, Text, Tongue, WebhookInput, WebhookKind};
use crate::{App, Error, Missing, Mistake, Result};

const DEADLINE: Duration = Duration::from_secs(10);

#[derive(Clone, Serialize, Deserialize)]
pub struct Webhook {
    /// Whoever has it can post, so it is in no reply and no message.
    url: Url,
    kind: WebhookKind,
    language: Tongue,
}

impl App {
    pub async fn set_webhook(&self, project: i64, input: Option<WebhookInput>) -> Result<Option<view::Webhook>> {
        let settings = self.edit_settings(project, |settings| settings.with_webhook(input)).await?;
        Ok(settings.webhook.as_ref().map(Webhook::view))
    }

    pub async fn test_webhook(&self, project: i64) -> Result<()> {
        let Settings { name, webhook, .. } = self.settings(project).await?;
        let webhook = webhook.ok_or(Missing::Webhook)?;
        let text = Text::from_fn(|language| say!(language, "시험 알림입니다.", "This is a test."));
        webhook.post(&webhook.message(name, &text)).await.map_err(Error::Undelivered)
    }

    /// A run of some cases, or one that was stopped, says nothing of the sheet as a whole.
    pub(crate) async fn tell_of_run(&self, run: i64) -> Result<()> {
        let run = run_view(self.run_row(run).await?)?;
        let is_whole = run.state != RunState::Stopped
            && run.tested.as_ref().is_some_and(|tested| run.cases + run.skipped >= tested.sheet_cases);
        let Some(webhook) = self.settings(run.project).await?.webhook.filter(|_| is_whole) else { return Ok(()) };
        let mut troubled = self.store.verdicts(run.id).await?;
        troubled.retain(|(_, verdict)| *verdict != Some(Verdict::Pass));
        troubled.sort_unstable();
        let report = self.report(&run, Depth::Verdicts, webhook.language.into()).await?;
        self.tell(run.sheet, run.environment, json!(troubled), &webhook, &report).await
    }

    pub(crate) async fn tell_of_refusal(&self, sheet: i64, environment: u32, refusal: &Error) -> Result<()> {
        let row = self.sheet_row(sheet).await?;
        let Some(webhook) = self.settings(row.project).await?.webhook else { return Ok(()) };
        self.tell(sheet, environment, refusal.code().into(), &webhook, &webhook.message(row.name, refusal)).await
    }

    /// An outcome counts as told only once it is delivered, so the next run tries again.
    async fn tell(
        &self,
        sheet: i64,
        environment: u32,
        outcome: serde_json::Value,
        webhook: &Webhook,
        report: &Report,
    ) -> Result<()> {
        let outcome = content_hash(json!([outcome, webhook.url]).to_string().as_bytes());
        if self.store.told(sheet, environment).await?.as_ref() == Some(&outcome) {
            return Ok(());
        }
        let problem = webhook.post(report).await.err().map(|cause| Text::of(&Error::Undelivered(cause)));
        Ok(self.store.note_telling(sheet, environment, problem.is_none().then_some(&outcome), problem.as_ref()).await?)
    }
}

impl Settings {
    pub fn with_webhook(self, input: Option<WebhookInput>) -> Result<Self> {
        let Some(WebhookInput { url, kind, language }) = input else { return Ok(Self { webhook: None, ..self }) };
        let url =
            url.map_or_else(|| self.webhook.as_ref().map(|kept| kept.url.clone()), |url| Url::parse(url.trim()).ok());
        let url = url.filter(|url| matches!(url.scheme(), "http" | "https")).ok_or(Mistake::Webhook)?;
        let is_at =
            |domains: &[&str]| url.domain().is_some_and(|own| domains.iter().any(|domain| own.ends_with(domain)));
        let kind = kind.unwrap_or(match () {
            () if is_at(&[".slack.com"]) => WebhookKind::Slack,
            () if is_at(&[".office.com", ".logic.azure.com", ".powerplatform.com"]) => WebhookKind::Teams,
            () => WebhookKind::Plain,
        });
        Ok(Self { webhook: Some(Webhook { url, kind, language }), ..self })
    }
}

impl Webhook {
    pub fn view(&self) -> view::Webhook {
        view::Webhook { host: self.url.host_str().unwrap_or_default().into(), kind: self.kind, language: self.language }
    }

    fn message(&self, title: String, text: &impl Say) -> Report {
        let language = self.language.into();
        Report { language, title, facts: Vec::new(), problem: Some(text.say(language)), cases: Vec::new() }
    }

    /// An error is its cause, without the address.
    async fn post(&self, report: &Report) -> std::result::Result<(), String> {
        let body = match self.kind {
            WebhookKind::Slack => chat::slack(report),
            WebhookKind::Teams => chat::teams(report),
            WebhookKind::Plain => chat::plain(report),
        };
        let sent =
            async { rowcall_http::client().timeout(DEADLINE).build()?.post(self.url.clone()).json(&body).send().await };
        let status = sent.await.map_err(|error| root_cause(&error.without_url()))?.status();
        if status.is_success() { Ok(()) } else { Err(format!("HTTP {}", status.as_u16())) }
    }
}
