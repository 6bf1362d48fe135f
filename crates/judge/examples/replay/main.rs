//! Judges recorded runs again, with no browser.
//!
//! `replay FILE...` scores them. `replay FILE --case ID` shows one case's plan, steps and claims, and
//! `--screen N` adds how one of its screens was read. `--spoil` lists planted defects that would go unnoticed.

mod recording;
mod spoil;

use std::path::Path;

use recording::{Recorded, Score, load};
use rowcall_core::{Language, Say};
use rowcall_lang::{describe_action, describe_reading};
use rowcall_screen::{Role, Screen};

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let option = |name: &str| arguments.iter().skip_while(|argument| *argument != name).nth(1);
    let files = arguments.iter().take_while(|argument| !argument.starts_with("--")).map(Path::new);
    if arguments.iter().any(|argument| argument == "--spoil") {
        return files.for_each(print_survivors);
    }
    let Some(ids) = option("--case") else { return print_score(files) };
    for recorded in files.flat_map(load).filter(|recorded| ids.split(',').any(|id| id == recorded.id)) {
        print_case(&recorded);
        if let Some(screen) =
            option("--screen").and_then(|index| recorded.trace.screens.get(index.parse::<usize>().ok()?))
        {
            print_screen(&Screen::new(screen.clone()));
        }
    }
}

fn print_score<'a>(files: impl Iterator<Item = &'a Path>) {
    let mut score = Score::default();
    files.for_each(|file| score.add(file));
    for (kind, lines) in
        [("held", &score.held), ("false fail", &score.false_fails), ("FALSE PASS", &score.false_passes)]
    {
        lines.iter().for_each(|line| println!("{kind} {line}"));
    }
    let Score { working, passed, broken, caught, .. } = score;
    println!(
        "passed {passed}/{working}, caught {caught}/{broken}, false pass {}, false fail {}",
        score.false_passes.len(),
        score.false_fails.len()
    );
}

fn print_survivors(file: &Path) {
    for recorded in load(file) {
        let expected: Vec<&str> = recorded.case.expected.iter().map(|item| item.text.as_str()).collect();
        for defect in spoil::survivors(&recorded) {
            println!("{} passes though {defect}: {}", recorded.id, expected.join(" "));
        }
    }
}

fn print_case(recorded: &Recorded) {
    let (plan, trace, judgement) = (recorded.plan(), &recorded.trace, recorded.judge());
    println!("{} {:?}: {}", recorded.id, plan.session, judgement.reason.say(Language::En));
    let records = trace.setup.iter().skip(1).chain(&trace.steps).map(Some).chain(std::iter::repeat(None));
    for (step, record) in plan.setup.iter().chain(&plan.steps).zip(records) {
        let touched = |touch: &rowcall_core::Touch| {
            Screen::new(trace.screens[touch.screen].clone())
                .element(touch.node)
                .map(|element| format!("{}:{}", element.tag(), element.title()))
        };
        let done = record.map(|record| {
            format!(
                "screen {} to {}, {} ms, {:?}",
                record.before,
                record.after,
                record.millis,
                record.touches.iter().filter_map(touched).collect::<Vec<_>>()
            )
        });
        println!(
            "  {} => {} [{}]",
            step.source.text,
            describe_action(&step.action, Language::En),
            done.unwrap_or_else(|| format!("not done; last screen {}", trace.screens.len().saturating_sub(1)))
        );
    }
    for (claim, result) in plan.claims.iter().zip(&judgement.claims) {
        println!(
            "  {:?} at {}: {} => {} [{}]",
            result.outcome,
            claim.step,
            claim.source.text,
            describe_reading(&claim.reading, Language::En),
            result.observed.say(Language::En)
        );
    }
}

fn print_screen(screen: &Screen) {
    println!("{} titled {:?}", screen.route(), screen.titles().iter().map(|title| &title.text).collect::<Vec<_>>());
    for element in screen.all().elements() {
        let node = element.node();
        let layer =
            screen.layers().find(|layer| layer.element == element).map(|layer| format!(" LAYER {:?}", layer.kind));
        let list = screen
            .record_lists()
            .into_iter()
            .enumerate()
            .find(|(_, list)| list.element() == element)
            .map(|(rank, list)| format!(" LIST {rank} of {}", list.len()));
        let control = element
            .role()
            .is_control()
            .then(|| format!(" {:?} {:?} = {:?}", element.role(), element.title(), node.value));
        let unseen = (!element.is_seen()).then(|| " unseen".to_owned());
        let what = if element.role() == Role::Text {
            format!("{:?}", node.text)
        } else {
            format!("{} {} .{:.60} {:?} {:#x}", node.tag, node.role, node.hints, node.rect, node.traits.0)
        };
        println!(
            "{:depth$}{what}{}",
            "",
            [layer, list, control, unseen].into_iter().flatten().collect::<String>(),
            depth = element.ancestors().count()
        );
    }
}
