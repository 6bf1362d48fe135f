use rowcall_sheet::{Changes, Pair, changes};

use crate::drawing::{read, xlsx};

const HEADER: &str = "No | Title | Steps | Expected | Priority | Result | Note\n";

fn compare(old: &str, new: &str) -> Changes {
    let [old, new] = [old, new].map(|rows| read(xlsx(&format!("{HEADER}{rows}"))).cases);
    changes(&old, &new)
}

fn pairs<const N: usize>(pairs: [(usize, usize); N]) -> Vec<Pair> {
    pairs.map(|(old, new)| Pair { old, new }).into()
}

#[test]
fn the_hash_follows_what_a_case_tests_and_nothing_else() {
    let hash = |row: &str| read(xlsx(&format!("{HEADER}{row}"))).cases.remove(0).hash;
    let plain = hash("1 | Pay | 1. Open it⏎2. Pay | Paid");
    assert_eq!(plain, hash("\n\n9 | Pay | 1) Open  it⏎2) Pay | Paid | Low | Fail | again"));
    for other in [
        "Buy | 1. Open it⏎2. Pay | Paid",
        "Pay | 1. Pay⏎2. Open it | Paid",
        "Pay | Open it | 1. Pay⏎2. Paid",
        "Pay | 1. Open it⏎2. Pay | Step 1: Paid",
    ] {
        assert_ne!(plain, hash(&format!("1 | {other}")), "{other}");
    }
}

#[test]
fn cases_are_followed_when_rows_move_and_are_renumbered() {
    let old = "1 | Add | Click Add | Added\n2 | Edit | Click Edit | Edited\n3 | Drop | Click Drop | Dropped";
    let new = "1 | Edit | Click Edit | Saved\n2 | Add | Click Add | Added\n3 | Copy | Click Copy | Copied";
    let wanted = Changes { added: vec![2], changed: pairs([(1, 0)]), removed: vec![2], unchanged: pairs([(0, 1)]) };
    assert_eq!(compare(old, new), wanted);
}

#[test]
fn a_stable_id_follows_a_case_that_was_rewritten() {
    let changes = compare(
        "1 | Add | Click Add | Added\n2 | Edit | Click Edit | Edited",
        "1 | Add | Click Add | Added\n2 | Fix | Press F2 | Fixed",
    );
    assert_eq!(changes, Changes { changed: pairs([(1, 1)]), unchanged: pairs([(0, 0)]), ..Changes::default() });
}

#[test]
fn of_two_duplicates_the_one_that_went_is_removed() {
    let changes = compare("1 | Add | Click Add | Added\n2 | Add | Click Add | Added", "2 | Add | Click Add | Added");
    assert_eq!(changes, Changes { removed: vec![0], unchanged: pairs([(1, 0)]), ..Changes::default() });
}
