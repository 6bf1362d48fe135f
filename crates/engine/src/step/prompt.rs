//! The browser's own dialogs block the page, so they are answered during the step that raises them.

use rowcall_browser::DialogAnswer;
use rowcall_core::{Action, Activity, Kind, NativeDialogKind, Step, Target};
use rowcall_screen::words::means;

#[derive(Clone, Copy, PartialEq)]
enum Reply {
    Accept,
    Cancel,
    Close,
}

/// What the steps to come say to dialogs.
#[derive(Default)]
pub struct Answers {
    text: Option<String>,
    /// Each with how many steps it takes to get to its end.
    replies: Vec<(Reply, usize)>,
}

impl Answers {
    pub fn given_by(upcoming: &[Step]) -> Self {
        let mut answers = Self::default();
        let is_a_dialog = |target: &Target| target.kind == Some(Kind::Dialog);
        for (count, step) in (1..).zip(upcoming) {
            let says = |button: &Target, meaning| button.spellings().any(|name| means(name, meaning));
            let reply = match &step.action {
                Action::Look(_) => continue,
                Action::Go(path) if path.iter().all(is_a_dialog) => continue,
                Action::WaitFor(target) if is_a_dialog(target) => continue,
                Action::Enter { value, field }
                    if answers.text.is_none()
                        && answers.replies.is_empty()
                        && field.as_ref().is_none_or(|field| field.name.is_none() || field.within.is_some()) =>
                {
                    answers.text = value.literal().map(str::to_owned);
                    continue;
                }
                Action::Answer { accept } => {
                    if *accept {
                        Reply::Accept
                    } else {
                        Reply::Cancel
                    }
                }
                Action::Click(button) if says(button, "accept") => Reply::Accept,
                Action::Click(button) if says(button, "cancel") => Reply::Cancel,
                Action::Click(dialog) if is_a_dialog(dialog) => continue,
                Action::Close(target) if target.kind != Some(Kind::Window) => Reply::Close,
                _ => break,
            };
            answers.replies.push((reply, count));
        }
        answers
    }

    /// With none, a confirm is cancelled.
    pub fn first(&self) -> DialogAnswer {
        match self.replies.first() {
            Some((reply, _)) => DialogAnswer { accept: *reply == Reply::Accept, text: self.text.clone() },
            None => DialogAnswer::default(),
        }
    }

    /// How many of the steps the dialogs that came up have used: one reply each, as in a confirm and then an alert.
    pub fn steps_used_by(&self, activity: &Activity) -> Option<usize> {
        let takes = |kind: NativeDialogKind, reply: Reply| match kind {
            NativeDialogKind::Prompt => true,
            NativeDialogKind::Confirm => self.text.is_none(),
            NativeDialogKind::Alert | NativeDialogKind::BeforeUnload => reply != Reply::Cancel && self.text.is_none(),
        };
        let answered =
            activity.dialogs.iter().zip(&self.replies).take_while(|(dialog, (reply, _))| takes(dialog.kind, *reply));
        answered.last().map(|(_, (_, count))| *count)
    }
}
