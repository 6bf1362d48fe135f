//! A recorded run of one build of a yardstick app, judged again by today's rules and scored against the truth.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use rowcall_core::{Case, Judgement, Language, Plan, Say, Trace, Verdict};
use serde::Deserialize;

/// One entry of the file that `rowcall run --traces` writes.
#[derive(Deserialize)]
pub struct Recorded {
    pub id: String,
    pub case: Case,
    pub trace: Trace,
}

#[derive(Debug, Default)]
pub struct Score {
    pub working: usize,
    pub passed: usize,
    pub broken: usize,
    pub caught: usize,
    pub false_passes: Vec<String>,
    pub false_fails: Vec<String>,
    pub held: Vec<String>,
}

pub fn load(file: &Path) -> Vec<Recorded> {
    let json = zstd::decode_all(File::open(file).expect("a recording")).expect("zstd");
    serde_json::from_slice(&json).expect("a list of traces")
}

impl Recorded {
    pub fn judge(&self) -> Judgement {
        rowcall_judge::judge(&self.plan(), &self.trace)
    }

    pub fn plan(&self) -> Plan {
        let case = rowcall_lang::with_labels_quoted(&self.case, &self.trace.quoted_labels);
        rowcall_lang::read_beside(&case, &rowcall_lang::read(&case), &rowcall_judge::page_words(&self.trace))
    }
}

impl Score {
    /// The file's name starts with `APP.BUILD.`, which says whose truth applies in the yardstick beside its folder.
    pub fn add(&mut self, file: &Path) {
        let name: Vec<&str> =
            file.file_name().and_then(|name| name.to_str()).expect("a file name").split('.').collect();
        let truth = file.with_file_name(format!("../yardstick/apps/{}/truth.json", name[0]));
        let truth: BTreeMap<String, BTreeMap<String, String>> =
            serde_json::from_slice(&std::fs::read(truth).expect("a truth")).expect("JSON");
        for recorded in load(file) {
            let (right, judgement) = (truth[name[1]][&recorded.id].as_str(), recorded.judge());
            let line = format!("{} {} {}: {}", name[0], name[1], recorded.id, judgement.reason.say(Language::En));
            self.working += usize::from(right == "pass");
            self.broken += usize::from(right == "fail");
            match (judgement.verdict, right) {
                (Verdict::Pass, "pass") => self.passed += 1,
                (Verdict::Fail, "fail") => self.caught += 1,
                (Verdict::Pass, _) => self.false_passes.push(line),
                (Verdict::Fail, _) => self.false_fails.push(line),
                (_, "human") => {}
                _ => self.held.push(line),
            }
        }
    }
}
