//! Scores the recorded runs in `fixtures/recordings`, reading their sentences and judging their screens afresh.

#[path = "../examples/replay/recording.rs"]
mod recording;

use std::path::Path;

use recording::Score;

#[track_caller]
fn check(app: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/recordings");
    let mut score = Score::default();
    for build in ["healthy", "faulty-a", "faulty-b"] {
        score.add(&folder.join(format!("{app}.{build}.json.zst")));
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
