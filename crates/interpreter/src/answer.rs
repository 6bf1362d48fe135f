//! Steps and checks as a model writes them. The plan's own types nest and have optional parts, on which providers'
//! schemas disagree, so these are flat. Their doc comments are part of the prompt.

use rowcall_core::{
    Action, Check, Comparison, InputClass, Kind, Pick, Predicate, SortKey, State, Target, Timing, Value,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Deserialize, JsonSchema)]
pub struct Answer {
    pub steps: Vec<StepAnswer>,
    pub expected: Vec<ExpectedAnswer>,
}

#[derive(Deserialize, JsonSchema)]
pub struct StepAnswer {
    pub id: String,
    pub actions: Vec<FlatAction>,
}

#[derive(Deserialize, JsonSchema)]
pub struct ExpectedAnswer {
    pub id: String,
    pub checks: Vec<FlatCheck>,
}

#[derive(Deserialize, JsonSchema)]
pub struct FlatAction {
    act: Act,
    target: Thing,
    /// The text to enter or search for, the option, the key's DOM name or the address. Otherwise empty.
    value: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct FlatCheck {
    /// The words of the sentence that this checks, copied.
    words: String,
    subject: Thing,
    test: Test,
    /// The text or the number that the test compares with. Otherwise empty.
    value: String,
    negated: bool,
    /// becomes: it was not so before the step. stays: it was.
    timing: FlatTiming,
}

#[derive(Deserialize, JsonSchema)]
struct Thing {
    /// Its label, or for a row a text in it. May be empty.
    name: String,
    kind: FlatKind,
    /// Which of several, from 1. -1 is the last, -2 every one, 0 none of these.
    position: i32,
    /// The name of the row, dialog or area that holds it. May be empty.
    within_name: String,
    within_kind: FlatKind,
    within_position: i32,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Act {
    Click,
    DoubleClick,
    RightClick,
    Hover,
    GoTo,
    OpenAddress,
    Enter,
    EnterAnyText,
    Choose,
    Clear,
    Tick,
    Untick,
    Expand,
    Search,
    Submit,
    PressKey,
    Back,
    Reload,
    AcceptDialog,
    CancelDialog,
    Close,
    SignIn,
    SignOut,
    Look,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Test {
    Shown,
    Gone,
    ContainsText,
    Equals,
    StartsWith,
    EndsWith,
    Empty,
    Enabled,
    Editable,
    Selected,
    Expanded,
    Focused,
    Invalid,
    Masked,
    RowsExactly,
    RowsAtLeast,
    RowsAtMost,
    TotalRecords,
    Changed,
    GoesUp,
    GoesDown,
    SortedAscending,
    SortedDescending,
    Downloaded,
    SignedIn,
    Saved,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum FlatTiming {
    Plain,
    Becomes,
    Stays,
}

// Each but `Any` is spelt as a `Kind` is.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum FlatKind {
    Any,
    Page,
    Dialog,
    Message,
    ErrorMessage,
    Menu,
    Area,
    List,
    Row,
    Column,
    Heading,
    Button,
    Link,
    Tab,
    Icon,
    Field,
    Select,
    Checkbox,
    File,
    Address,
}

fn target(name: &str, kind: FlatKind, position: i32) -> Option<Target> {
    let target = Target {
        name: Some(name.trim().to_owned()).filter(|name| !name.is_empty()),
        kind: serde_json::to_value(kind).and_then(serde_json::from_value::<Kind>).ok(),
        pick: match position {
            -2 => Some(Pick::All),
            -1 => Some(Pick::Last),
            1.. => Some(Pick::Nth(position.unsigned_abs())),
            _ => None,
        },
        ..Target::default()
    };
    (target.name.is_some() || target.kind.is_some()).then_some(target)
}

impl Thing {
    fn target(&self) -> Option<Target> {
        let within = target(&self.within_name, self.within_kind, self.within_position);
        match target(&self.name, self.kind, self.position) {
            Some(own) => Some(Target { within: within.map(Box::new), ..own }),
            None => within,
        }
    }
}

impl FlatAction {
    /// Nothing if a part that the act needs is empty.
    pub fn action(&self) -> Option<Action> {
        let target = self.target.target();
        let text = Some(self.value.trim().to_owned()).filter(|text| !text.is_empty());
        let value = text.clone().map(Value::Text);
        Some(match self.act {
            Act::Click => Action::Click(target?),
            Act::DoubleClick => Action::DoubleClick(target?),
            Act::RightClick => Action::RightClick(target?),
            Act::Hover => Action::Hover(target?),
            Act::GoTo => Action::Go(vec![target?]),
            Act::OpenAddress => Action::Open(Some(text?)),
            Act::Enter => Action::Enter { field: target, value: value.unwrap_or(Value::Unstated) },
            Act::EnterAnyText => Action::Enter { field: target, value: Value::Generated(InputClass::Any) },
            Act::Choose => Action::Choose { field: target?, option: value? },
            Act::Clear => Action::Clear(target?),
            Act::Tick => Action::Toggle { target: target?, on: true },
            Act::Untick => Action::Toggle { target: target?, on: false },
            Act::Expand => Action::Expand(target?),
            Act::Search => Action::Search { field: target, value: value? },
            Act::Submit => Action::Submit,
            Act::PressKey => Action::Press { key: text?, field: target },
            Act::Back => Action::Back,
            Act::Reload => Action::Reload,
            Act::AcceptDialog => Action::Answer { accept: true },
            Act::CancelDialog => Action::Answer { accept: false },
            Act::Close => Action::Close(target.unwrap_or(Target::of(Kind::Dialog))),
            Act::SignIn => Action::SignIn(target.and_then(|account| account.name).into_iter().collect()),
            Act::SignOut => Action::SignOut,
            Act::Look => Action::Look(target),
        })
    }
}

impl FlatCheck {
    /// With the words that it checks. Nothing if a part that the test needs is empty.
    pub fn check(&self) -> Option<(String, Check)> {
        let text = Some(self.value.trim().to_owned()).filter(|text| !text.is_empty()).map(Value::Text);
        let number = self.value.trim().replace(',', "").parse::<u32>().ok();
        let moves = |up| Predicate::Moves { up, by: number.map(f64::from) };
        let sorted = |descending| Predicate::Sorted { descending, by: SortKey::Natural };
        let predicate = match self.test {
            Test::Shown => Predicate::Shown,
            Test::Gone => Predicate::Gone,
            Test::ContainsText => Predicate::Says(text?),
            Test::Equals => Predicate::Is(text?),
            Test::StartsWith => Predicate::Starts(text?),
            Test::EndsWith => Predicate::Ends(text?),
            Test::Empty => Predicate::Empty,
            Test::Enabled => Predicate::State(State::Enabled),
            Test::Editable => Predicate::State(State::Editable),
            Test::Selected => Predicate::State(State::Selected),
            Test::Expanded => Predicate::State(State::Expanded),
            Test::Focused => Predicate::State(State::Focused),
            Test::Invalid => Predicate::State(State::Invalid),
            Test::Masked => Predicate::State(State::Masked),
            Test::RowsExactly => Predicate::Count(Comparison::Exactly, number?),
            Test::RowsAtLeast => Predicate::Count(Comparison::AtLeast, number.filter(|count| *count > 0)?),
            Test::RowsAtMost => Predicate::Count(Comparison::AtMost, number?),
            Test::TotalRecords => Predicate::Total(number?),
            Test::Changed => Predicate::Changed,
            Test::GoesUp => moves(true),
            Test::GoesDown => moves(false),
            Test::SortedAscending => sorted(false),
            Test::SortedDescending => sorted(true),
            Test::Downloaded => Predicate::Downloaded,
            Test::SignedIn => Predicate::SignedIn,
            Test::Saved => Predicate::Saved,
        };
        let subject = self.subject.target().unwrap_or(Target::of(Kind::Page));
        // Some page is always showing.
        if predicate == Predicate::Shown && subject == Target::of(Kind::Page) {
            return None;
        }
        let timing = match self.timing {
            FlatTiming::Plain => Timing::Plain,
            FlatTiming::Becomes => Timing::Becomes,
            FlatTiming::Stays => Timing::Stays,
        };
        Some((self.words.clone(), Check { subject, predicate, negated: self.negated, timing }))
    }
}
