//! The playbook's views as lines of text.

use rowcall_app::view::{Breakage, CaseHeading, Diff, Figures, GoldenSet, Heals, Release, Totals, Versions, local_day};
use rowcall_core::{Language, Say, say};

pub fn diff(diff: &Diff, language: Language) -> Vec<String> {
    let lines =
        diff.lines.iter().map(|line| format!("{} {}", if line.added { '+' } else { '-' }, line.text.say(language)));
    let more = diff.total as usize - diff.lines.len();
    lines.chain((more > 0).then(|| say!(language, "… 외 {more}줄", "… and {more} more lines"))).collect()
}

pub fn versions(history: &Versions, language: Language) -> Vec<String> {
    let mut lines = Vec::new();
    for version in history.versions.iter().rev() {
        let (number, day) = (version.number, local_day(&version.created_at));
        lines.push(say!(language, "버전 {number}, {day}", "Version {number}, {day}"));
        lines.extend(diff(&version.diff, language));
    }
    [lines, in_use(history, language)].concat()
}

pub fn in_use(Versions { current, total, trial, .. }: &Versions, language: Language) -> Vec<String> {
    let mut lines =
        vec![say!(language, "버전 {total}개 중 버전 {current} 사용 중.", "Version {current} of {total} is in use.")];
    if let Some(trial) = trial {
        let (version, cases) = (trial.version, trial.cases);
        lines.push(say!(
            language,
            "버전 {version} 시범 운영 중. 케이스: {cases}",
            "Version {version} is on trial. Its cases: {cases}"
        ));
        lines.extend(trial.figures.iter().map(|Figures { version, totals, mean_millis }| {
            let Totals { pass, fail, needs_review, error } = totals;
            say!(
                language,
                "버전 {version}: 통과 {pass}, 실패 {fail}, 검토 필요 {needs_review}, 오류 {error}, 평균 {mean_millis} ms",
                "Version {version}: passed {pass}, failed {fail}, to review {needs_review}, errors {error}, {mean_millis} ms each"
            )
        }));
    }
    lines
}

pub fn golden(set: &GoldenSet, language: Language) -> Vec<String> {
    let line = |case: &rowcall_app::view::GoldenCase| {
        let (day, reason) =
            (case.retired_at.as_deref().map(local_day), case.retired_for.as_deref().unwrap_or_default());
        let retired =
            day.map(|day| say!(language, " ({day} 제외) {reason}", " (retired {day}) {reason}")).unwrap_or_default();
        format!("{}: {}, {}{retired}", case.id, case.heading.name(), case.verdict.say(language))
    };
    set.cases.iter().map(line).chain(golden_count(set, language)).collect()
}

pub fn golden_count(GoldenSet { in_force, .. }: &GoldenSet, language: Language) -> Vec<String> {
    vec![say!(language, "기준 케이스: {in_force}", "Golden cases: {in_force}")]
}

pub fn heals(heals: &Heals, language: Language) -> Vec<String> {
    let mut lines = Vec::new();
    for broken in &heals.broken {
        let kind = match broken.breakage {
            Breakage::Data => language.pick("데이터", "data"),
            Breakage::Target => language.pick("대상", "target"),
            Breakage::Claim => language.pick("기대 결과", "claim"),
        };
        lines.push(format!("{}: {kind}", broken.result.case.heading.name()));
    }
    lines.extend(heals.setbacks.iter().map(|setback| setback.say(language)));
    for heal in &heals.proposals {
        let (id, cases) = (heal.id, names(&heal.cases));
        lines.push(say!(language, "제안 {id}: {cases}", "Proposal {id}, for {cases}"));
        lines.extend(heal.changes.iter().map(|change| format!("+ {}", change.say(language))));
    }
    if lines.is_empty() {
        vec![say!(language, "통과하다가 깨진 케이스가 없습니다.", "No case that used to pass is broken.")]
    } else {
        lines
    }
}

pub fn release(release: &Release, language: Language) -> Vec<String> {
    let mut lines = vec![match &release.sign_off {
        Some(signed) => {
            let (day, version, content, note) =
                (local_day(&signed.at), signed.version, &signed.content[..12], &signed.note);
            say!(
                language,
                "{day} 서명: 시트 내용 {content}, 플레이북 버전 {version}. {note}",
                "Signed off on {day}: sheet content {content}, playbook version {version}. {note}"
            )
        }
        None => say!(language, "서명하지 않았습니다.", "It is not signed off."),
    }];
    if let Some(reopened) = &release.reopened {
        lines.push(say!(language, "그 뒤에 바뀌어 다시 서명해야 합니다.", "It has changed since, which reopens it."));
        let lists = [('+', &reopened.added), ('~', &reopened.changed), ('-', &reopened.removed)];
        lines.extend(
            lists
                .iter()
                .filter(|(_, list)| list.total > 0)
                .map(|(mark, list)| format!("{mark} {}", names(&list.cases))),
        );
        lines.extend(diff(&reopened.playbook, language));
        lines.extend(
            reopened.shared_routines.then(|| say!(language, "~ 다른 시트의 루틴", "~ another sheet's routines")),
        );
    }
    lines.extend(release.stages.iter().map(|view| {
        let (name, values, cases) = (&view.stage.name, view.stage.values.join(", "), view.cases);
        say!(language, "단계 {name} ({values}), 케이스: {cases}", "Stage {name} ({values}), cases: {cases}")
    }));
    lines
}

fn names(cases: &[CaseHeading]) -> String {
    cases.iter().map(CaseHeading::name).collect::<Vec<_>>().join(", ")
}
