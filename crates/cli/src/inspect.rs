//! `rowcall import` and `rowcall check`, which read a sheet and store nothing.

use console::style;
use rowcall_app::Catalog;
use rowcall_app::view::{Case, CaseHeading, Column, ColumnRole, Counts, Flag, Layout, ReadingKind, Sentence};
use rowcall_core::{Language, Say, Secrets, say};
use rowcall_sheet::FlatCase;
use serde::Serialize;

use crate::Exit;
use crate::arguments::Inspect;
use crate::problem::Problem;
use crate::terminal::{address, label, plain, print, print_json};

pub async fn import(options: Inspect, language: Language) -> Result<Exit, Problem> {
    #[derive(Serialize)]
    struct Imported<'a> {
        cases: Vec<FlatCase<'a>>,
        #[serde(flatten)]
        layout: Layout,
    }
    let catalog = read(&options).await?;
    let layout = catalog.layout(&Secrets::default());
    if options.json {
        print_json(&Imported { cases: catalog.cases().iter().map(FlatCase::from).collect(), layout });
    } else {
        for (index, case) in catalog.cases().iter().enumerate() {
            let flags: Vec<_> = case.flags.iter().map(|&flag| flag.into()).collect();
            let mut lines = vec![title(&catalog.heading(index, &Secrets::default()), &flags, language)];
            for (name, items) in sections(language, [&case.precondition, &case.steps, &case.data, &case.expected]) {
                lines.extend(items.iter().map(|item| line(name, &item.cell, &item.text)));
            }
            print(&(lines.join("\n") + "\n"));
        }
        print_layout(&layout, language);
    }
    catalog.require_cases()?;
    Ok(Exit::Passed)
}

pub async fn check(options: Inspect, language: Language) -> Result<Exit, Problem> {
    #[derive(Serialize)]
    struct Checked {
        counts: Counts,
        cases: Vec<Case>,
    }
    let catalog = read(&options).await?;
    catalog.require_cases()?;
    let cases = catalog.views(&(0..catalog.cases().len()).collect::<Vec<_>>(), &Secrets::default());
    let counts = catalog.counts();
    if options.json {
        print_json(&Checked { counts, cases });
    } else {
        cases.iter().for_each(|case| print_readings(case, language));
        let Counts { cases, ready, unread, manual, flagged } = counts;
        print(&say!(
            language,
            "케이스 {cases}건: 실행 준비 {ready}, 못 읽은 표현 {unread}, 사람이 판단 {manual}, 숨김·취소선 {flagged}",
            "{cases} cases: {ready} ready, {unread} with unread words, {manual} for a person to judge, {flagged} hidden or struck"
        ));
    }
    Ok(Exit::Passed)
}

async fn read(Inspect { sheet, .. }: &Inspect) -> Result<Catalog, Problem> {
    Ok(Catalog::of(sheet.source()?, sheet.google_key()?.as_deref(), &sheet.google()).await?)
}

fn sections<T>(language: Language, sections: [T; 4]) -> impl Iterator<Item = (&'static str, T)> {
    let korean = ["사전 조건", "절차     ", "데이터   ", "기대 결과"];
    language.pick(korean, ["Given   ", "Step    ", "Data    ", "Expected"]).into_iter().zip(sections)
}

fn title(heading: &CaseHeading, flags: &[Flag], language: Language) -> String {
    let flags = flags.iter().map(|flag| match flag {
        Flag::Hidden => language.pick("숨김", "hidden"),
        Flag::Struck => language.pick("취소선", "struck"),
    });
    let category = Some(plain(&heading.category.join(" > "))).filter(|category| !category.is_empty());
    let remarks: String = category.as_deref().into_iter().chain(flags).map(|remark| format!("  [{remark}]")).collect();
    format!("{}{}", label(heading), style(remarks).dim())
}

fn line(section: &str, cell: &str, text: &str) -> String {
    format!("  {} {}", style(format!("{section} {cell:<5}")).dim(), plain(text))
}

fn print_readings(case: &Case, language: Language) {
    let mut lines = vec![title(&case.heading, &case.flags, language)];
    let indent = " ".repeat(language.pick(18, 17));
    for (name, sentences) in sections(language, [&case.precondition, &case.steps, &case.data, &case.expected]) {
        for Sentence { cell, text, readings, rewrite, .. } in sentences {
            lines.push(line(name, cell, text));
            for reading in readings {
                let text = plain(&reading.text.say(language));
                let marked = match reading.kind {
                    ReadingKind::Unread | ReadingKind::Vague | ReadingKind::OffScreen => {
                        style(format!("? {text}")).yellow()
                    }
                    _ => style(format!("→ {text}")).cyan(),
                };
                lines.push(format!("{indent}{marked}"));
            }
            if let Some(rewrite) = rewrite.as_ref().map(|rewrite| plain(&rewrite.say(language))) {
                lines.push(say!(
                    language,
                    "{indent}  이렇게 쓰면 실행됩니다: {rewrite}",
                    "{indent}  This would run: {rewrite}"
                ));
            }
        }
    }
    print(&(lines.join("\n") + "\n"));
}

fn print_layout(layout: &Layout, language: Language) {
    for table in &layout.tables {
        let mapped = |column: &Column| {
            (column.role != ColumnRole::Ignored)
                .then(|| format!("{} → {}", plain(&column.header), column.role.say(language)))
        };
        let columns: Vec<_> = table.columns.iter().filter_map(mapped).collect();
        let (place, cases) = (address(table.tab.as_deref(), &table.header_row.to_string()), table.cases);
        let columns = columns.join(", ");
        print(&say!(
            language,
            "머리글 {place}행, 케이스 {cases}건: {columns}",
            "Header in row {place}, {cases} cases: {columns}"
        ));
    }
    for skipped in &layout.skipped {
        let tab = skipped.tab.as_deref();
        let place = match skipped.rows {
            None => plain(tab.unwrap_or_default()),
            Some(rows) if rows.first == rows.last => address(tab, &rows.first.to_string()),
            Some(rows) => address(tab, &format!("{}-{}", rows.first, rows.last)),
        };
        let reason = skipped.reason.say(language);
        print(&say!(language, "건너뜀 {place}: {reason}", "Skipped {place}: {reason}"));
    }
    layout.notes.iter().for_each(|note| print(&plain(&note.say(language))));
}
