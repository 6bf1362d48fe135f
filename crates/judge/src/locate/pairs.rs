//! One line may hold several labels, each with its value: "Buyer: Ann Seller: Bob", "사용 12일 / 잔여 3일".

use std::ops::Range;

/// The pair that has this position of the line.
pub fn around(line: &str, position: usize) -> Range<usize> {
    let starts = starts(line);
    let start = starts.iter().rfind(|start| **start <= position).map_or(0, |start| *start);
    start..starts.iter().find(|start| **start > position).map_or(line.len(), |end| *end)
}

/// Between two words, one pair's value and another's label were skipped.
pub fn are_crossed(line: &str, gap: Range<usize>) -> bool {
    let has_words = |range: Range<usize>| line[range].contains(char::is_alphanumeric);
    let mut within = starts(line).into_iter().filter(|start| gap.contains(start));
    within.any(|start| has_words(gap.start..start) && has_words(start..gap.end))
}

fn starts(line: &str) -> Vec<usize> {
    let words: Vec<(usize, &str)> =
        line.split(' ').map(|word| (word.as_ptr().addr() - line.as_ptr().addr(), word)).collect();
    let is_a_figure =
        |word: &str| word.trim_start_matches(['$', '€', '£', '₩']).starts_with(|first: char| first.is_ascii_digit());
    let is_a_word = |word: &str| word.starts_with(char::is_alphabetic);
    let is_figure_first = words.first().is_some_and(|(_, first)| is_a_figure(first));
    let mut starts = Vec::new();
    let mut has_a_label = false;
    for (index, &(at, word)) in words.iter().enumerate().skip(1) {
        let previous = words[index - 1].1;
        has_a_label |= previous.ends_with(':');
        let follows_a_mark = previous.ends_with(['|', '·', ';']) || previous == "/" && is_a_word(word);
        let is_the_next_label = has_a_label && word.ends_with(':') && !previous.ends_with(':');
        let follows_a_figure = !is_figure_first
            && !has_a_label
            && is_a_figure(previous)
            && is_a_word(word)
            && !word.starts_with(char::is_lowercase)
            && words[index + 1..].iter().take(2).any(|(_, later)| is_a_figure(later));
        if follows_a_mark || is_the_next_label || follows_a_figure {
            starts.push(at);
            has_a_label = false;
        }
    }
    starts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_ends_where_the_next_label_starts() {
        for (line, word, pair) in [
            ("Buyer: Bob Roy Seller: Ann Lee", "Buyer", "Buyer: Bob Roy "),
            ("Buyer: Bob Roy Seller: Ann Lee", "Seller", "Seller: Ann Lee"),
            ("사용 연차 12일 / 잔여 연차 3일", "3일", "잔여 연차 3일"),
            ("Open 3 Closed 7", "Open", "Open 3 "),
            ("Showing 1 to 10 of 32", "32", "Showing 1 to 10 of 32"),
            ("Due: May 4, 2031 10:30", "Due", "Due: May 4, 2031 10:30"),
            ("Page 1 / 4", "Page", "Page 1 / 4"),
        ] {
            assert_eq!(&line[around(line, line.find(word).unwrap())], pair);
        }
    }
}
