//! A short way to write a plan down.
//!
//! A target is `name:Kind`, quoted if it was, then `#pick`, `@sides`, `~near` and `< within`. A claim ends in `!` if
//! negated, `+` if it becomes so and `=` if it stays so. Its step follows unless it is the last, with `t` if tied.

use rowcall_core::{Action, Claim, Plan, Predicate, Reading, ScrollTo, Session, Step, Target, Timing, Value};

pub fn plan(plan: &Plan) -> Vec<String> {
    let actions = |steps: &[Step]| steps.iter().map(|step| action(&step.action)).collect::<Vec<_>>().join("; ");
    let mut given = match &plan.session {
        Session::Unstated => Vec::new(),
        Session::SignedOut => vec!["signed out".to_owned()],
        Session::SignedIn(roles) => vec![format!("signed in({})", roles.join(", "))],
    };
    given.extend(plan.continues.then(|| "continues".to_owned()));
    given.extend((!plan.setup.is_empty()).then(|| actions(&plan.setup)));
    given.extend(plan.assumed.iter().map(|source| format!("assume({})", source.text)));
    let claims: Vec<_> = plan.claims.iter().map(|own| claim(own, plan.steps.len())).collect();
    let lines = [("given", given.join("; ")), ("do", actions(&plan.steps)), ("see", claims.join("; "))];
    lines
        .into_iter()
        .filter(|(_, line)| !line.is_empty() && line != "Look")
        .map(|(head, line)| format!("{head} {line}"))
        .collect()
}

fn target(it: &Target) -> String {
    let name = it.name.as_ref().map(|name| if it.quoted { format!("'{name}'") } else { name.clone() });
    let parts = [
        name,
        it.kind.map(|kind| format!(":{kind:?}")),
        it.pick.map(|pick| format!("#{pick:?}")),
        (!it.sides.is_empty()).then(|| it.sides.iter().map(|side| format!("@{side:?}")).collect()),
        it.near.as_deref().map(|near| format!(" ~({})", target(near))),
        it.within.as_deref().map(|within| format!(" < {}", target(within))),
    ];
    parts.into_iter().flatten().collect()
}

fn value(value: &Value) -> String {
    match value {
        Value::Text(text) => format!("`{text}`"),
        Value::Quoted(text) => format!("\"{text}\""),
        Value::Generated(class) => format!("{class:?}"),
        other => format!("{other:?}"),
    }
}

fn action(action: &Action) -> String {
    let debug = format!("{action:?}");
    let name = debug.split(['(', ' ']).next().unwrap();
    let field = |field: &Option<Target>| field.as_ref().map_or("_".to_owned(), target);
    let object = match action {
        Action::Go(path) => path.iter().map(target).collect::<Vec<_>>().join(" > "),
        Action::Click(it) | Action::DoubleClick(it) | Action::RightClick(it) | Action::Hover(it) => target(it),
        Action::Clear(it) | Action::Expand(it) | Action::WaitFor(it) | Action::Close(it) => target(it),
        Action::Scroll(ScrollTo::Target(it)) => target(it),
        Action::Look(_) => return name.to_owned(),
        Action::Drag { from, to } => format!("{} -> {}", target(from), target(to)),
        Action::Enter { field: it, value: text }
        | Action::Append { field: it, value: text }
        | Action::Search { field: it, value: text } => {
            format!("{} = {}", field(it), value(text))
        }
        Action::Choose { field, option } => format!("{} = {}", target(field), value(option)),
        Action::Toggle { target: it, on } => format!("{} = {on}", target(it)),
        Action::Upload { field: it, file } => format!("{} = {file:?}", field(it)),
        Action::Press { key, field: it } => format!("{key} in {}", field(it)),
        Action::SignInWith { user, password } | Action::EnterCredentials { user, password } => {
            format!("{} / {}", value(user), value(password))
        }
        Action::Unread(words) => return format!("UNREAD({words})"),
        _ => return debug,
    };
    format!("{name} {object}")
}

fn claim(claim: &Claim, steps: usize) -> String {
    let check = match &claim.reading {
        Reading::Check(check) => check,
        Reading::Unread(words) => return format!("UNREAD({words})"),
        other => return format!("{other:?}"),
    };
    let predicate = match &check.predicate {
        Predicate::Says(text) => format!("says {}", value(text)),
        Predicate::Is(text) => format!("is {}", value(text)),
        Predicate::State(state) => format!("{state:?}"),
        other => format!("{other:?}"),
    };
    let timing = match check.timing {
        Timing::Plain => "",
        Timing::Becomes => "+",
        Timing::Stays => "=",
    };
    let step = match (claim.tied, claim.step + 1) {
        (true, step) => format!(" [{step}t]"),
        (false, step) if step < steps => format!(" [{step}]"),
        _ => String::new(),
    };
    format!("{} {predicate}{}{timing}{step}", target(&check.subject), if check.negated { "!" } else { "" })
}
