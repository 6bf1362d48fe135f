//! What the app itself wrote during a case, which tells where unquoted copy begins and ends in a sentence.

use std::collections::BTreeSet;

use rowcall_core::Trace;
use rowcall_core::text::tidy;
use rowcall_screen::Screen;

/// Longer text is not a label or a message.
const LONGEST: usize = 400;

/// Every line, label, value and passing message of the trace, once.
pub fn page_words(trace: &Trace) -> Vec<String> {
    let mut words = BTreeSet::new();
    let mut add = |text: &str| {
        if text.len() < LONGEST && !text.is_empty() && !words.contains(text) {
            words.insert(tidy(text));
        }
    };
    for observation in &trace.screens {
        let screen = Screen::new(observation.clone());
        screen.all().text().lines().for_each(&mut add);
        for element in screen.all().elements().filter(|element| element.is_seen()) {
            let node = element.node();
            [&node.text, &node.label, &node.placeholder, &node.title, &node.value]
                .into_iter()
                .for_each(|text| add(text));
        }
    }
    for activity in trace.records().map(|record| &record.activity) {
        activity.flashes.iter().flat_map(|flash| flash.text.lines()).for_each(&mut add);
        activity.dialogs.iter().for_each(|dialog| add(&dialog.message));
        activity.bubbles.iter().for_each(|bubble| add(&bubble.message));
    }
    words.into_iter().collect()
}
