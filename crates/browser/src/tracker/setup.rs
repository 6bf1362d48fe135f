//! What every page and frame of a lane is told before it runs.

use std::collections::HashSet;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chromiumoxide::cdp::browser_protocol::{emulation, fetch, network, page, security};
use chromiumoxide::cdp::js_protocol::runtime;

use crate::cdp::event::Challenge;
use crate::cdp::{self, Session};
use crate::{LaneOptions, probe};

/// While it is intercepted, an empty page at this path gives access to an origin's storage without running its app.
pub const BLANK_PATH: &str = "/.rowcall-blank";
const BLANK_PAGE: &str = r#"<!doctype html><link rel="icon" href="data:,">"#;

pub struct Setup {
    pub context: String,
    pub options: LaneOptions,
    /// Present when the lane's language or device is not the browser's.
    user_agent: Option<String>,
    /// Requests that were given the password. A second challenge means that it was refused.
    pub authenticated: HashSet<String>,
}

impl Setup {
    pub fn new(context: String, options: LaneOptions, user_agent: Option<String>) -> Self {
        Self { context, options, user_agent, authenticated: HashSet::new() }
    }

    pub fn prepare_window(&self, window: &Session) {
        window.send(self.own_viewport());
        if self.options.viewport.phone {
            window.send(emulation::SetTouchEmulationEnabledParams::new(true));
        }
        window.send(emulation::SetFocusEmulationEnabledParams::new(true));
        self.prepare_frame(window);
    }

    pub fn prepare_frame(&self, target: &Session) {
        let locale = &self.options.locale;
        target.send(page::EnableParams::default());
        target.send(runtime::EnableParams::default());
        target.send(runtime::AddBindingParams::new(probe::BINDING));
        target.send(page::AddScriptToEvaluateOnNewDocumentParams {
            run_immediately: Some(true),
            ..page::AddScriptToEvaluateOnNewDocumentParams::new(probe::SCRIPT)
        });
        // Bodies are never asked for, so none is kept.
        target.send(network::EnableParams {
            max_total_buffer_size: Some(0),
            max_resource_buffer_size: Some(0),
            max_post_data_size: Some(1),
            ..Default::default()
        });
        target.send(page::SetInterceptFileChooserDialogParams::new(true));
        target.send(emulation::SetLocaleOverrideParams { locale: Some(locale.clone()) });
        if let Some(time_zone) = &self.options.time_zone {
            target.send(emulation::SetTimezoneOverrideParams::new(time_zone));
        }
        if let Some(user_agent) = &self.user_agent {
            let keep_agent = emulation::SetUserAgentOverrideParams::new(user_agent);
            target.send(emulation::SetUserAgentOverrideParams { accept_language: Some(locale.clone()), ..keep_agent });
        }
        if self.options.accept_self_signed {
            target.send(security::SetIgnoreCertificateErrorsParams::new(true));
        }
        if self.options.basic_auth.is_some() {
            self.intercept(target, None);
        }
        target.send(cdp::attach_to("iframe"));
        target.send(runtime::RunIfWaitingForDebuggerParams::default());
    }

    pub fn viewport(&self, width: u32, height: u32) -> emulation::SetDeviceMetricsOverrideParams {
        emulation::SetDeviceMetricsOverrideParams::new(width, height, 1.0, self.options.viewport.phone)
    }

    pub fn own_viewport(&self) -> emulation::SetDeviceMetricsOverrideParams {
        self.viewport(self.options.viewport.width, self.options.viewport.height)
    }

    /// Pauses requests for `path`, and those that may need the password. Interception slows every request, so it is
    /// off when there are none.
    pub fn intercept(&self, target: &Session, path: Option<&str>) {
        let guarded = self.guarded_origin().map(|origin| format!("{origin}/*"));
        let patterns: Vec<_> = [guarded, path.map(|path| format!("*{path}"))]
            .into_iter()
            .flatten()
            .map(|pattern| fetch::RequestPattern { url_pattern: Some(pattern), ..Default::default() })
            .collect();
        if patterns.is_empty() {
            target.send(fetch::DisableParams::default());
        } else {
            target.send(fetch::EnableParams { patterns: Some(patterns), handle_auth_requests: Some(true) });
        }
    }

    /// Gives the password to its own origin only, and once for each request.
    pub fn authenticate(&mut self, from: &Session, request: &str, challenge: &Challenge) {
        use fetch::AuthChallengeResponseResponse::{CancelAuth, ProvideCredentials};
        let is_ours =
            challenge.source.as_deref() != Some("Proxy") && origin_of(&challenge.origin) == self.guarded_origin();
        let response = match &self.options.basic_auth {
            Some(auth) if is_ours && self.authenticated.insert(request.to_owned()) => fetch::AuthChallengeResponse {
                response: ProvideCredentials,
                username: Some(auth.user.clone()),
                password: Some(auth.password.clone()),
            },
            _ => fetch::AuthChallengeResponse::new(CancelAuth),
        };
        from.send(fetch::ContinueWithAuthParams::new(request.to_owned(), response));
    }

    fn guarded_origin(&self) -> Option<String> {
        origin_of(&self.options.basic_auth.as_ref()?.origin)
    }
}

pub fn resume(from: &Session, request: &str, url: &str) {
    if url.ends_with(BLANK_PATH) {
        from.send(fetch::FulfillRequestParams {
            response_headers: Some(vec![fetch::HeaderEntry::new("Content-Type", "text/html")]),
            body: Some(BASE64_STANDARD.encode(BLANK_PAGE).into()),
            ..fetch::FulfillRequestParams::new(request.to_owned(), 200)
        });
    } else {
        from.send(fetch::ContinueRequestParams::new(request.to_owned()));
    }
}

fn origin_of(address: &str) -> Option<String> {
    Some(url::Url::parse(address).ok()?.origin().ascii_serialization())
}
