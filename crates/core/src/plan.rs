//! What a case asks for, as typed steps and claims whose targets are still the tester's phrases.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Claim, ModelMark, Side, Source, Target, Value};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    pub session: Session,
    /// The row says that it carries on from the one above, in the same browser state.
    pub continues: bool,
    /// Menus to try, outermost first, when the steps name no page: the row's categories.
    pub start: Vec<String>,
    /// Steps that reach the precondition's screen.
    pub setup: Vec<Step>,
    /// Preconditions about data or the environment, which are taken as true and shown as such.
    pub assumed: Vec<Source>,
    /// Never empty: a case that only looks has one [`Action::Look`].
    pub steps: Vec<Step>,
    pub claims: Vec<Claim>,
    /// The data column, for steps whose value only the page can pair with a field.
    pub data: Vec<Datum>,
    /// Its one step calls a routine, whose proof is all that there is to check.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub only_a_routine: bool,
}

/// Who is signed in when the case starts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Session {
    /// The default account, if the project has one.
    #[default]
    Unstated,
    SignedOut,
    /// Signed in. The words are roles or user names ("상담원(cs)" gives two); none means the default account.
    SignedIn(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Datum {
    pub key: Option<String>,
    pub value: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub source: Source,
    pub action: Action,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by_model: Option<ModelMark>,
}

impl Step {
    pub fn new(source: Source, action: Action) -> Self {
        Self { source, action, by_model: None }
    }
}

impl Plan {
    /// The setup and then the steps, in the order in which they run.
    pub fn all_steps(&self) -> impl DoubleEndedIterator<Item = &Step> {
        self.setup.iter().chain(&self.steps)
    }

    /// Puts one or more steps in the place of the one at this position of [`Self::all_steps`]. What was to be read
    /// after that step is read after the last of them.
    pub fn replace_step(&mut self, position: usize, steps: Vec<Step>) {
        let Some(at) = position.checked_sub(self.setup.len()) else {
            self.setup.splice(position..=position, steps);
            return;
        };
        self.claims.iter_mut().filter(|claim| claim.step >= at).for_each(|claim| claim.step += steps.len() - 1);
        self.steps.splice(at..=at, steps);
    }

    /// The first that a model wrote and no person has accepted.
    pub fn unaccepted_step(&self) -> Option<&Step> {
        self.all_steps().find(|step| step.by_model.is_some_and(|mark| !mark.accepted))
    }

    pub fn model_marks(&self) -> impl Iterator<Item = ModelMark> {
        self.all_steps().filter_map(|step| step.by_model).chain(self.claims.iter().filter_map(|claim| claim.by_model))
    }

    pub fn model_marks_mut(&mut self) -> impl Iterator<Item = &mut ModelMark> {
        let steps = self.setup.iter_mut().chain(&mut self.steps).map(|step| &mut step.by_model);
        steps.chain(self.claims.iter_mut().map(|claim| &mut claim.by_model)).flatten()
    }
}

impl Action {
    /// What the action is done to.
    pub fn target(&self) -> Option<&Target> {
        match self {
            Self::Click(target)
            | Self::DoubleClick(target)
            | Self::RightClick(target)
            | Self::Hover(target)
            | Self::Expand(target)
            | Self::Clear(target)
            | Self::Toggle { target, .. }
            | Self::Choose { field: target, .. } => Some(target),
            Self::Enter { field, .. }
            | Self::Append { field, .. }
            | Self::Search { field, .. }
            | Self::Upload { field, .. } => field.as_ref(),
            _ => None,
        }
    }

    /// The same action, done to another target.
    pub fn done_to(&self, target: Target) -> Self {
        match self.clone() {
            Self::DoubleClick(_) => Self::DoubleClick(target),
            Self::RightClick(_) => Self::RightClick(target),
            Self::Hover(_) => Self::Hover(target),
            Self::Expand(_) => Self::Expand(target),
            Self::Clear(_) => Self::Clear(target),
            Self::Toggle { on, .. } => Self::Toggle { target, on },
            Self::Choose { option, .. } => Self::Choose { field: target, option },
            Self::Enter { value, .. } => Self::Enter { field: Some(target), value },
            Self::Append { value, .. } => Self::Append { field: Some(target), value },
            Self::Search { value, .. } => Self::Search { field: Some(target), value },
            Self::Upload { file, .. } => Self::Upload { field: Some(target), file },
            Self::Press { key, .. } => Self::Press { key, field: Some(target) },
            _ => Self::Click(target),
        }
    }

    /// Its target, or each stop on its way.
    pub fn targets(&self) -> &[Target] {
        match self {
            Self::Go(path) => path,
            _ => self.target().map_or(&[], std::slice::from_ref),
        }
    }

    /// What it types or chooses.
    pub fn value(&self) -> Option<&Value> {
        match self {
            Self::Enter { value, .. }
            | Self::Append { value, .. }
            | Self::Search { value, .. }
            | Self::Choose { option: value, .. } => Some(value),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Opens an address or a path; with none, the project's own URL.
    Open(Option<String>),
    /// Gets to a page, tab, record or open dialog by whatever menus lead there, and does nothing if it is showing.
    /// The path is outermost first: "the Issues tab of acme/app" is `[acme/app, Issues]`.
    Go(Vec<Target>),
    /// Also "select X" and "X 선택" with no field named, whatever X turns out to be.
    Click(Target),
    DoubleClick(Target),
    RightClick(Target),
    Hover(Target),
    Drag {
        from: Target,
        to: Target,
    },
    /// Replaces a field's value. With no field, it is the focused one or the only one that fits.
    Enter {
        field: Option<Target>,
        value: Value,
    },
    /// Adds to the end of what a field holds, on a new line if it has lines.
    Append {
        field: Option<Target>,
        value: Value,
    },
    /// Picks an option of a select, radio group, filter, pick list or date field.
    Choose {
        field: Target,
        option: Value,
    },
    /// Empties a field, or leaves it empty.
    Clear(Target),
    /// Sets a checkbox or switch. A row stands for its checkbox.
    Toggle {
        target: Target,
        on: bool,
    },
    /// Opens a menu, dropdown, section or tree node unless it is open.
    Expand(Target),
    /// Enters a keyword, or picks a filter's option, and starts the search.
    Search {
        field: Option<Target>,
        value: Value,
    },
    /// Presses the main button of the form that the case filled in.
    Submit,
    Upload {
        field: Option<Target>,
        file: FileSpec,
    },
    /// A key by its DOM name, with modifiers as in `Control+A`.
    Press {
        key: String,
        field: Option<Target>,
    },
    Scroll(ScrollTo),
    Wait {
        seconds: u32,
    },
    WaitFor(Target),
    Back,
    Forward,
    Reload,
    Resize {
        width: u32,
        height: u32,
    },
    /// Goes to the newest tab, or back to the first.
    SwitchWindow {
        newest: bool,
    },
    /// Accepts or cancels a confirmation, the browser's or the page's, without naming its button.
    Answer {
        accept: bool,
    },
    /// Closes a dialog, toast or window by whatever closes it.
    Close(Target),
    /// Clicks outside the open dialog or menu, or on a blank part of the page.
    ClickAway,
    /// Signs in with an account of the project, named as in [`Session::SignedIn`].
    SignIn(Vec<String>),
    SignInWith {
        user: Value,
        password: Value,
    },
    /// Fills in the sign-in form and does not send it.
    EnterCredentials {
        user: Value,
        password: Value,
    },
    SignOut,
    /// Does nothing: the tester looks at the page, or at a part of it.
    Look(Option<Target>),
    /// While the case runs, the routine's own steps are put after this one.
    Call {
        routine: String,
        arguments: BTreeMap<String, String>,
    },
    /// Happens outside the browser, as in a mailbox or a terminal.
    OffScreen,
    /// These words were not understood. The case stops here.
    Unread(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FileSpec {
    /// A file beside the sheet or among the project's files.
    Named(String),
    /// A file to generate; the extension has no dot.
    Generated { extension: Option<String>, bytes: Option<u64> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScrollTo {
    Edge(Side),
    Target(Target),
}
