//! Keeps passwords out of the diagnostic log. It quotes the browser, and so whatever a page does with a password.

use std::collections::BTreeSet;
use std::io::{self, Write};

use parking_lot::{Mutex, MutexGuard};
use rowcall_core::{RunSettings, Secrets};

/// Standard error, with the secrets of every run that this process has started masked. A write must be a whole entry.
pub struct MaskedStderr;

impl Write for MaskedStderr {
    fn write(&mut self, entry: &[u8]) -> io::Result<usize> {
        io::stderr().write_all(masked(entry).as_bytes()).map(|()| entry.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}

pub(crate) fn hide_secrets_of(settings: &RunSettings) {
    let mut hidden = hidden();
    for secret in settings.secret_texts() {
        // The log quotes texts, and a text may be JSON that quotes the password in turn.
        let quoted = |text: &String| Some(text.replace('\\', r"\\").replace('"', r#"\""#));
        hidden.extend(std::iter::successors(Some(secret.to_owned()), quoted).take(3));
    }
}

fn masked(entry: &[u8]) -> String {
    let mut entry = String::from_utf8_lossy(entry).into_owned();
    Secrets::of(hidden().iter()).mask_text(&mut entry);
    entry
}

fn hidden() -> MutexGuard<'static, BTreeSet<String>> {
    static HIDDEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    HIDDEN.lock()
}

#[cfg(test)]
mod tests {
    use rowcall_core::Account;

    use super::*;

    #[test]
    fn a_password_is_masked_however_deeply_it_is_quoted() {
        let password = r#"a"b\c"#;
        let accounts = vec![Account { password: password.into(), ..Account::default() }];
        hide_secrets_of(&RunSettings { accounts, ..RunSettings::default() });
        let entry = format!("{password} {password:?} {:?}", serde_json::json!([password]).to_string());
        assert_eq!(masked(entry.as_bytes()), r#"•••••••• "••••••••" "[\"••••••••\"]""#);
    }
}
