//! What is sent about a case, and what the gate lets through of the answer.

mod connected;
#[path = "../../model/tests/providers/stand_in.rs"]
mod stand_in;

use rowcall_core::{Case, Interpretation, Item, Language, Occasion};
use rowcall_interpreter::Interpreter;
use rowcall_lang::{as_amended, describe_action, describe_reading};
use serde_json::Value;

use crate::connected::interpreter;
use crate::stand_in::{StandIn, act, check, plan};

fn case(steps: &str, expected: &str) -> Case {
    let items = |cell: &str| cell.lines().map(|line| Item { text: line.into(), ..Item::default() }).collect();
    Case { steps: items(steps), expected: items(expected), ..Case::default() }
}

async fn read(interpreter: &Interpreter, case: &Case, known: Interpretation) -> Interpretation {
    interpreter.read(case, &rowcall_lang::read(case), known).await
}

/// The steps and claims that the model's answer puts into the plan.
async fn admitted(case: &Case, answer: Vec<Value>) -> Vec<(Occasion, String)> {
    let server = StandIn::answering(move |material| plan(material, &[("", answer.clone())])).await;
    let known = read(&interpreter(&server, ""), case, Interpretation::default()).await;
    assert_eq!(known.amendments.len(), 1, "one sentence is unread");
    let plan = as_amended(&rowcall_lang::read(case), &known.amendments);
    let steps = plan.steps.iter().map(|step| (step.by_model, describe_action(&step.action, Language::En)));
    let claims = plan.claims.iter().map(|claim| (claim.by_model, describe_reading(&claim.reading, Language::En)));
    steps.chain(claims).filter_map(|(mark, text)| Some((mark?.occasion, text))).collect()
}

#[tokio::test]
async fn a_step_types_only_the_sheets_values_and_is_a_guess_in_any_words_but_its_own() {
    let case = case(r#"Bung "milk" into Memo"#, r#""Saved" is shown"#);
    let occasions = async |answer| admitted(&case, answer).await.into_iter().map(|read| read.0).collect::<Vec<_>>();
    assert_eq!(occasions(vec![act("enter", "Memo", "milk")]).await, [Occasion::Reading]);
    for guess in
        [act("enter", "Note", "milk"), act("click", "Memo", ""), act("look", "Memo", ""), act("reload", "", "")]
    {
        assert_eq!(occasions(vec![guess]).await, [Occasion::Guess]);
    }
    for refused in [
        vec![],
        vec![act("enter", "Memo", "bread")],
        vec![act("enter", "Memo", "Saved")],
        vec![act("enter", "Memo", "mil")],
        vec![act("open_address", "", "/admin/wipe")],
        vec![act("enter", "Memo", "milk"), act("click", "", "")],
        vec![act("enter", "Memo", "milk"); 13],
    ] {
        assert_eq!(occasions(refused.clone()).await, [], "{refused:?}");
    }
}

#[tokio::test]
async fn a_claim_expects_only_what_the_sheet_says_and_leaves_none_of_it_out() {
    let case = case("Click Save", r#"The tally reckons 30 apiece, bedecked with "Inactive Now""#);
    let (count, copy) =
        (check("reckons 30", "tally", "rows_exactly", "30"), check("bedecked", "", "contains_text", "inactive now"));
    let read: Vec<_> =
        admitted(&case, vec![count.clone(), copy.clone()]).await.into_iter().map(|read| read.1).collect();
    assert_eq!(read, ["“tally” shows 30 items", "page shows “Inactive Now”"]);
    for refused in [
        vec![count.clone()],
        vec![count.clone(), copy.clone(), check("bedecked", "", "contains_text", "Welcome")],
        vec![count.clone(), copy.clone(), check("bedecked", "", "contains_text", "active")],
        vec![count.clone(), copy.clone(), check("bedecked", "Dashboard", "shown", "")],
        vec![count.clone(), copy.clone(), check("bedecked", "", "shown", "")],
        vec![count.clone(), copy.clone(), check("reckons", "tally", "rows_at_least", "3")],
        vec![count.clone(), check("is fine", "", "contains_text", "Inactive Now")],
    ] {
        assert_eq!(admitted(&case, refused.clone()).await, [], "{refused:?}");
    }
}

#[tokio::test]
async fn only_unread_sentences_are_asked_about_once_and_without_their_passwords() {
    let server = StandIn::answering(|material| plan(material, &[("", vec![act("click", "Archive", "")])])).await;
    let first = interpreter(&server, "");
    read(&first, &case("Click Save", "The page looks tidy"), Interpretation::default()).await;
    assert_eq!(server.requests().len(), 0);

    let case = case("Enter sesame in the Password field\nWallop Archive with gusto", r#""Archived" is shown"#);
    let known = read(&first, &case, Interpretation::default()).await;
    assert_eq!(read(&first, &case, known.clone()).await, known);
    let [request] = server.requests().try_into().unwrap();
    let lists = &request.body["response_format"]["json_schema"]["schema"]["properties"];
    assert_eq!([&lists["steps"]["maxItems"], &lists["expected"]["maxItems"]], [1, 0]);
    assert!(!request.body.to_string().contains("sesame"));
    assert_eq!(
        request.material()["steps"].as_array().unwrap().iter().map(|step| step["id"].is_string()).collect::<Vec<_>>(),
        [false, true]
    );

    // New notes may give a better reading, but not of what a person has accepted.
    let (second, mut accepted) = (interpreter(&server, "Archive is in the toolbar"), known.clone());
    accepted.amendments[0].mark.accepted = true;
    assert_eq!(read(&second, &case, accepted.clone()).await.amendments, accepted.amendments);
    assert_eq!(server.requests().len(), 1);
    read(&second, &case, known).await;
    assert_eq!(server.requests()[1].material()["app_notes"], "Archive is in the toolbar");
}
