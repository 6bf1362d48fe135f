//! Scores the recorded runs in `fixtures/recordings`, reading their sentences and judging their screens afresh.

#[path = "../examples/replay/recording.rs"]
mod recording;

use std::path::Path;

use recording::{Recorded, Score};
use rowcall_core::{Action, Value};

/// What today's plan would type and the recorded run did not. The screens alone would hide such a change.
fn mistyped(recorded: &Recorded) -> Vec<String> {
    let plan = recorded.plan();
    let steps = plan.steps.iter().zip(&recorded.trace.steps).filter_map(|(step, record)| {
        let Action::Enter { value: Value::Text(text) | Value::Quoted(text), .. } = &step.action else { return None };
        let entered = record.touches.last()?.entered.as_ref()?;
        // A masked password is at least not the user name.
        let is_same =
            if entered.contains('•') { Some(text) != recorded.trace.user.as_ref() } else { entered == text };
        (!is_same).then(|| format!("{}: {text}, not {entered}", recorded.id))
    });
    steps.collect()
}

#[track_caller]
fn check(app: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/recordings");
    let mut score = Score::default();
    for build in ["healthy", "faulty-a", "faulty-b"] {
        let file = folder.join(format!("{app}.{build}.json.zst"));
        score.add(&file);
        assert_eq!(recording::load(&file).iter().flat_map(mistyped).collect::<Vec<_>>(), [""; 0]);
    }
    assert_eq!(score.false_passes, [""; 0]);
    assert_eq!(score.false_fails, [""; 0]);
    assert!(score.working > 0 && score.passed * 100 >= score.working * 95, "{score:#?}");
    assert!(score.broken > 0 && score.caught * 100 >= score.broken * 85, "{score:#?}");
}

#[test]
fn backoffice() {
    check("backoffice");
}

#[test]
fn django_admin() {
    check("django-admin");
}

#[test]
fn gitea() {
    check("gitea");
}
