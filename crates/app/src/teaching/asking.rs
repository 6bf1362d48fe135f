//! Boils a sheet's held cases down to the fewest questions.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use rowcall_core::{Answer, Lesson, Needs, Topic};
use rowcall_store::NeedyRow;
use rowcall_teach::{key, question_key};

use crate::Result;

/// An open question.
pub struct Asked {
    pub key: String,
    /// In the order of the review queue, and never empty.
    pub cases: Vec<Asker>,
}

#[derive(Clone)]
pub struct Asker {
    pub row: NeedyRow,
    pub topic: Topic,
    pub topic_key: String,
}

impl Asker {
    pub fn place(&self) -> (i64, u32) {
        (self.row.run, self.row.position)
    }
}

/// Topics, each with its key.
type Keyed = Vec<(String, Topic)>;

/// A held case, and what it needs that nobody has answered.
struct Waiting {
    row: NeedyRow,
    topics: Keyed,
    doubts: Keyed,
}

/// The question that frees the most cases comes first. `hash_of` gives a case's hash by its key.
pub fn boil_down<'c>(held: Vec<NeedyRow>, answers: &[Answer], hash_of: impl Fn(&str) -> &'c str) -> Result<Vec<Asked>> {
    let waiting = unanswered(held, answers, hash_of)?;
    let mut counts = HashMap::<String, usize>::new();
    for (key, _) in waiting.iter().flat_map(|case| case.topics.iter().chain(&case.doubts)) {
        *counts.entry(key.clone()).or_default() += 1;
    }
    let mut asked = grouped(waiting.into_iter().flat_map(|case| case.askers(&counts)));
    asked.sort_by_key(|asked| Reverse(asked.cases.len()));
    Ok(asked)
}

fn unanswered<'c>(held: Vec<NeedyRow>, answers: &[Answer], hash_of: impl Fn(&str) -> &'c str) -> Result<Vec<Waiting>> {
    let mut answers_to = HashMap::<String, Vec<&Answer>>::new();
    answers.iter().for_each(|answer| answers_to.entry(key(&answer.topic)).or_default().push(answer));
    // Many cases need the very same, and making a key is slow.
    let mut parsed = HashMap::<String, [Keyed; 2]>::new();
    let mut waiting = Vec::new();
    for row in held {
        let [mut topics, mut doubts] = match parsed.entry(row.needs.clone()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(keyed(serde_json::from_str(&row.needs)?)).clone(),
        };
        // An answer that is older than the result has been tried, and did not do.
        let settles = |answer: &&Answer| {
            answer.is_for(hash_of(&row.key))
                && (answer.at > row.finished_at || matches!(answer.lesson, Lesson::Assume | Lesson::ByHand))
        };
        let settled = |key: &String| answers_to.get(key).and_then(|answers| answers.iter().copied().find(settles));
        let is_seen_to =
            doubts.iter().filter_map(|(key, _)| settled(key)).any(|answer| answer.lesson != Lesson::Assume);
        let is_open = |(key, _): &(String, Topic)| !is_seen_to && settled(key).is_none();
        let awaits_its_run = !topics.is_empty() && !topics.iter().any(is_open);
        topics.retain(is_open);
        doubts.retain(|doubt| is_open(doubt) && !awaits_its_run);
        waiting.push(Waiting { row, topics, doubts });
    }
    Ok(waiting)
}

fn keyed(Needs { topics, doubts }: Needs) -> [Keyed; 2] {
    [topics, doubts].map(|topics| topics.into_iter().map(|topic| (key(&topic), topic)).collect())
}

impl Waiting {
    /// A case whose assumed precondition may be at fault asks about that, unless more cases share its own question.
    fn askers(self, counts: &HashMap<String, usize>) -> impl Iterator<Item = Asker> + use<> {
        let Self { row, topics, doubts } = self;
        let most_shared = topics.iter().map(|(key, _)| counts[key]).max();
        let doubt = doubts.into_iter().rev().max_by_key(|(key, _)| counts[key]);
        let asked = doubt.filter(|(key, _)| Some(counts[key]) >= most_shared).map_or(topics, |doubt| vec![doubt]);
        asked.into_iter().map(move |(topic_key, topic)| Asker { row: row.clone(), topic, topic_key })
    }
}

/// In the order in which the questions first come up.
fn grouped(askers: impl Iterator<Item = Asker>) -> Vec<Asked> {
    let (mut asked, mut by_topic, mut by_question) = (Vec::<Asked>::new(), HashMap::new(), HashMap::new());
    for asker in askers {
        let at = *by_topic.entry(asker.topic_key.clone()).or_insert_with(|| {
            *by_question.entry(question_key(&asker.topic)).or_insert_with_key(|key| {
                asked.push(Asked { key: key.clone(), cases: Vec::new() });
                asked.len() - 1
            })
        });
        asked[at].cases.push(asker);
    }
    asked
}
