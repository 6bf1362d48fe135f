//! What keeps a routine from being saved.

use rowcall_core::placeholder::{self, Values};
use rowcall_core::text::squash;
use rowcall_core::{
    Act, Action, Confirmed, Language, Obstacle, Plan, Proof, Reading, Reason, Routine, Say, Source, Step, Teaching,
    Work, say,
};
use rowcall_lang::essence;
use rowcall_screen::words::has_term;
use url::Url;

use crate::fill::escaped_for_address;
use crate::preflight::preflight;
use crate::proof::is_readable;
use crate::routine::{expand, expand_lookup};

const LONGEST_NAME: usize = 200;
const MOST_PARTS: usize = 200;
const MOST_BYTES: usize = 256 << 10;
const METHODS: [&str; 6] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"];

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Name,
    NameTaken,
    TooLarge,
    /// It has no word of its own, or calls another routine already.
    Sentence(String),
    BadName(String),
    NoSteps,
    Unread(String),
    Password,
    Proof(String),
    Pattern(String),
    Request,
    NoLookupProof,
    LookupWrites,
    Unusable(Obstacle),
}

/// `teaching` has the routine in it already.
pub fn faults(routine: &Routine, teaching: &Teaching) -> Vec<Fault> {
    let steps = |work: &Work| if let Work::Steps { steps } = work { steps.len() } else { 0 };
    let counts = [
        routine.sentences.len(),
        routine.parameters.len(),
        routine.proof.len(),
        routine.outputs.len(),
        steps(&routine.work),
    ];
    if counts.iter().any(|count| *count > MOST_PARTS)
        || serde_json::to_vec(routine).is_ok_and(|json| json.len() > MOST_BYTES)
    {
        return vec![Fault::TooLarge];
    }
    let others = || teaching.routines.iter().filter(|other| !std::ptr::eq(*other, routine));
    let mut faults = Vec::new();
    if !(1..=LONGEST_NAME).contains(&routine.name.chars().count()) || squash(&routine.name).is_empty() {
        faults.push(Fault::Name);
    } else if others().any(|other| squash(&other.name) == squash(&routine.name)) {
        faults.push(Fault::NameTaken);
    }
    let shape = |sentence: &String| essence(&placeholder::fill(sentence, |_| Some("{{it}}".into())));
    let taken: Vec<String> = others().flat_map(|other| &other.sentences).map(shape).collect();
    let is_bad = |sentence: &&String| {
        essence(&placeholder::fill(sentence, |_| Some(" ".into()))).is_empty() || taken.contains(&shape(sentence))
    };
    faults.extend(routine.sentences.iter().filter(is_bad).cloned().map(Fault::Sentence));
    let names = routine
        .parameters
        .iter()
        .map(|parameter| &parameter.name)
        .chain(routine.outputs.iter().map(|output| &output.name));
    faults
        .extend(names.filter(|name| placeholder::whole(&placeholder::of(name)).is_none()).cloned().map(Fault::BadName));
    let patterns = routine.outputs.iter().map(|output| &output.pattern);
    faults.extend(
        patterns
            .filter(|source| source.is_empty() || rowcall_judge::pattern(source).is_err())
            .cloned()
            .map(Fault::Pattern),
    );
    faults.extend((routine.work == Work::default()).then_some(Fault::NoSteps));

    let call =
        Step::new(Source::default(), Action::Call { routine: routine.name.clone(), arguments: Default::default() });
    faults.extend(of_work(&routine.work, &routine.proof, &expand(routine, &call, &Values::default(), teaching)));
    if let Some(lookup) = routine.already_there.as_ref().filter(|_| routine.writes) {
        let plan = expand_lookup(routine, lookup, &call.source, &Values::default(), teaching);
        faults.extend(of_work(&lookup.work, &lookup.proof, &plan));
        faults.extend(lookup.proof.is_empty().then_some(Fault::NoLookupProof));
        let calls_a_writer = crate::routines_called(&plan, teaching).iter().any(|called| called.writes);
        let is_sent_to_write = matches!(&lookup.work, Work::Request { method, .. } if matches!(method.as_str(), "PUT" | "PATCH" | "DELETE"));
        let runs_a_writer = matches!(lookup.work, Work::Command { .. }) && may_write(&lookup.work, teaching);
        faults.extend((calls_a_writer || is_sent_to_write || runs_a_writer).then_some(Fault::LookupWrites));
    }
    faults.extend(missing_routine(call, teaching).map(Fault::Unusable));
    faults.dedup();
    faults
}

/// As if every routine were confirmed and every command declared, which may come later or on another machine.
fn missing_routine(call: Step, teaching: &Teaching) -> Option<Obstacle> {
    let stand_in = |routine: &Routine| {
        let in_the_browser =
            |work: &Work| if matches!(work, Work::Steps { .. }) { work.clone() } else { Work::default() };
        let lookup = routine.already_there.clone().unwrap_or_default();
        Routine {
            work: in_the_browser(&routine.work),
            proof: vec![Proof::default()],
            already_there: Some(rowcall_core::Lookup { work: in_the_browser(&lookup.work), ..lookup }),
            confirmed: Confirmed { steps: true, proof: true, already_there: true },
            ..routine.clone()
        }
    };
    let teaching = Teaching { routines: teaching.routines.iter().map(stand_in).collect(), ..Teaching::default() };
    match preflight(&Plan { steps: vec![call], ..Plan::default() }, &teaching, &|_| true)? {
        Reason::StepStopped { obstacle, .. } => Some(obstacle),
        _ => None,
    }
}

fn of_work(work: &Work, proof: &[Proof], plan: &Plan) -> Vec<Fault> {
    let is_remote = !matches!(work, Work::Steps { .. });
    let mut faults: Vec<Fault> = proof
        .iter()
        .filter(|proof| !is_readable(proof, is_remote))
        .map(|proof| Fault::Proof(proof.text.clone()))
        .collect();
    match work {
        Work::Steps { steps } => {
            if steps.iter().any(|step| {
                step.act == Act::EnterPassword && !step.text.is_empty() && placeholder::whole(&step.text).is_none()
            }) {
                return vec![Fault::Password];
            }
            let unread = plan
                .steps
                .iter()
                .filter(|step| matches!(step.action, Action::Unread(_) | Action::OffScreen))
                .map(|step| &step.source);
            let unchecked = plan.claims.iter().filter(|claim| {
                claim.check().is_none() && claim.reading != Reading::Note && !claim.source.text.is_empty()
            });
            faults.extend(
                unread.chain(unchecked.map(|claim| &claim.source)).map(|source| Fault::Unread(source.text.clone())),
            );
        }
        Work::Request { method, url, headers, .. } => {
            let is_a_header = |line: &String| {
                line.split_once(':').is_some_and(|(name, _)| {
                    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
                })
            };
            if !METHODS.contains(&method.as_str()) || !has_a_fixed_host(url) || !headers.iter().all(is_a_header) {
                faults.push(Fault::Request);
            }
        }
        Work::Command { .. } => {}
    }
    faults
}

/// No value may decide where a request, and the secrets in it, are sent.
fn has_a_fixed_host(address: &str) -> bool {
    let base = Url::parse("http://app.invalid/").expect("a fixed address");
    let origin = |value: &str| {
        base.join(&placeholder::fill(address, |_| Some(escaped_for_address(value))))
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .map(|url| url.origin())
    };
    !address.trim().is_empty() && origin("1").is_some() && origin("1") == origin("2")
}

/// Unknown counts as writing.
pub fn may_write(work: &Work, teaching: &Teaching) -> bool {
    match work {
        Work::Request { method, .. } => !matches!(method.as_str(), "GET" | "HEAD"),
        Work::Command { name } => teaching.commands.get(name).is_none_or(|command| command.writes),
        Work::Steps { steps } => steps.iter().any(|step| match (step.act, &step.element) {
            (Act::Click | Act::DoubleClick, Some(element)) => {
                element.name.is_empty() || has_term("commits", &element.name)
            }
            (act, _) => matches!(act, Act::Sentence | Act::Accept | Act::Press | Act::Drag),
        }),
    }
}

impl Say for Fault {
    fn say(&self, language: Language) -> String {
        match self {
            Self::Name => say!(
                language,
                "루틴 이름을 {LONGEST_NAME}자 이내로 적어 주세요.",
                "Give the routine a name of up to {LONGEST_NAME} characters."
            ),
            Self::NameTaken => say!(
                language,
                "프로젝트에 같은 이름의 루틴이 있습니다. 다른 이름을 쓰세요.",
                "The project has a routine of that name. Choose another."
            ),
            Self::TooLarge => say!(
                language,
                "루틴이 한도(종류별 {MOST_PARTS}개, 256 kB)를 넘습니다. 여러 루틴으로 나누세요.",
                "The routine is past the limit of {MOST_PARTS} parts of a kind, or 256 kB. Split it into several."
            ),
            Self::Sentence(sentence) => say!(
                language,
                "“{sentence}”은(는) 고정된 낱말이 없거나 이미 다른 루틴을 호출합니다. 문장을 바꿔 주세요.",
                "“{sentence}” has no fixed word, or calls another routine already. Word it otherwise."
            ),
            Self::BadName(name) => say!(
                language,
                "“{name}”은(는) 값 이름으로 쓸 수 없습니다. 글자로 시작하고 글자, 숫자, 공백만 쓰세요.",
                "“{name}” cannot name a value. Start with a letter, and use only letters, digits and spaces."
            ),
            Self::NoSteps => say!(
                language,
                "절차가 없습니다. 시연하거나 문장으로 적어 주세요.",
                "It has no steps. Show them, or write them."
            ),
            Self::Unread(words) => Obstacle::Unread { words: words.clone() }.say(language),
            Self::Password => say!(
                language,
                "비밀번호는 루틴에 적을 수 없습니다. 비워 두면 계정의 비밀번호를 쓰고, 다른 값은 프로젝트의 비밀 값으로 등록해 {{{{이름}}}}으로 적으세요.",
                "A routine cannot hold a password. Leave it empty for the account's own, or make it a secret of the project and write {{{{name}}}}."
            ),
            Self::Proof(text) => say!(
                language,
                "“{text}”은(는) 증거로 확인할 수 없습니다. 보여야 할 글자나 식별자 패턴으로 적어 주세요.",
                "“{text}” cannot be checked as a proof. Give text that is shown, or an identifier's pattern."
            ),
            Self::Pattern(source) => {
                say!(language, "“{source}”은(는) 올바른 정규식이 아닙니다.", "“{source}” is not a regular expression.")
            }
            Self::Request => say!(
                language,
                "요청이 올바르지 않습니다. 메서드, 호스트에 {{{{ }}}}가 없는 주소, “이름: 값” 형식의 헤더를 확인하세요.",
                "The request is not well formed. Check its method, that its address has no {{{{ }}}} in the host, and that each header is “Name: value”."
            ),
            Self::NoLookupProof => say!(
                language,
                "“이미 있음” 검사에 무엇을 볼지 적어 주세요.",
                "Say what the check for “already there” looks for."
            ),
            Self::LookupWrites => say!(
                language,
                "“이미 있음” 검사는 데이터를 바꿀 수 없습니다. 읽기만 하는 절차, 요청, 명령을 쓰세요.",
                "The check for “already there” must not change data. Use steps, a request or a command that only read."
            ),
            Self::Unusable(obstacle) => obstacle.say(language),
        }
    }
}
