//! Signing in, and what one case may leave to the next. These rules are about whole runs, so they are not in a table.

use rowcall_core::Verdict::{Error, Fail, NeedsReview, Pass};
use rowcall_core::{Account, Case, Job, Obstacle, Reason, RunEvent, RunSettings};
use rowcall_engine::Memory;

use crate::server::{PASSWORD, Server, TOTP_SECRET};
use crate::sheet::{assert_verdicts, events, job, run, settings};

fn account(role: &str, user: &str, password: &str) -> Account {
    Account { role: role.into(), user: user.into(), password: password.into(), ..Account::default() }
}

/// One lane, so that each case meets whatever the one before it left.
fn desk(server: &Server, accounts: &[Account]) -> RunSettings {
    RunSettings { accounts: accounts.into(), lanes: Some(1), ..settings(server.url("desk.html")) }
}

fn greets(role: &str, user: &str) -> Job {
    job(&format!("User is logged in as {role}"), "Click Greet", &format!("\"Hello {user}\" is shown"))
}

fn sign_ins(server: &Server) -> String {
    server.ledger.lock().unwrap().sign_ins.join(" ")
}

#[tokio::test]
async fn each_role_signs_in_once_and_only_when_a_case_needs_it() {
    let server = Server::start().await;
    let accounts =
        [("admin", "ann"), ("editor", "eve"), ("viewer", "vic")].map(|(role, user)| account(role, user, PASSWORD));
    let jobs = [
        greets("editor", "eve"),
        job("Nobody is signed in", "Enter a valid username and password\nClick Sign in", "User is logged in"),
        greets("editor", "eve"),
        greets("editor", "ann"),
        greets("auditor", "ann"),
    ];
    let results = run(&desk(&server, &accounts), &jobs, &mut Memory::default()).await.unwrap();
    assert_verdicts(&results, &[Pass, Pass, Pass, Fail, NeedsReview]);
    assert!(matches!(results[4].judgement.reason, Reason::NoAccount { .. }));
    assert_eq!(sign_ins(&server), "eve ann");
}

#[tokio::test]
async fn a_refused_password_is_sent_once_and_a_silent_failure_twice() {
    let server = Server::start().await;
    let accounts = [
        account("admin", "ann", PASSWORD),
        account("editor", "eve", "stale-one"),
        account("viewer", "unlucky", PASSWORD),
    ];
    let (refused, failed) = (greets("editor", "eve"), greets("viewer", "unlucky"));
    let jobs = [greets("admin", "ann"), refused.clone(), refused, failed.clone(), failed];
    let results = run(&desk(&server, &accounts), &jobs, &mut Memory::default()).await.unwrap();
    assert_verdicts(&results, &[Pass, Error, Error, Error, Error]);
    let reason = &results[3].judgement.reason;
    assert!(matches!(reason, Reason::SignInFailed { request: Some(request), .. } if request.contains("/session")));
    assert_eq!(sign_ins(&server), "ann eve unlucky unlucky");
}

#[tokio::test]
async fn the_run_stops_when_nobody_can_sign_in() {
    let server = Server::start().await;
    let settings =
        RunSettings { lanes: Some(3), any_order: true, ..desk(&server, &[account("admin", "ann", "stale-one")]) };
    let stopped = run(&settings, &vec![greets("admin", "ann"); 3], &mut Memory::default()).await.err();
    assert!(matches!(stopped, Some(Reason::PasswordRefused { .. })), "{stopped:?}");
    assert_eq!(sign_ins(&server), "ann");
}

#[tokio::test]
async fn lanes_share_the_one_session_and_recover_when_it_is_revoked() {
    let server = Server::start().await;
    let settings = desk(&server, &[account("admin", "ann", PASSWORD)]);
    let side_by_side = RunSettings { lanes: Some(3), any_order: true, ..settings.clone() };
    let results = run(&side_by_side, &vec![greets("admin", "ann"); 4], &mut Memory::default()).await.unwrap();
    assert_verdicts(&results, &[Pass; 4]);
    assert_eq!(sign_ins(&server), "ann");

    let signs_out = job("User is logged in", "Click Sign out", "User is logged out");
    let jobs = [greets("admin", "ann"), signs_out, greets("admin", "ann")];
    assert_verdicts(&run(&settings, &jobs, &mut Memory::default()).await.unwrap(), &[Pass; 3]);
}

#[tokio::test]
async fn a_case_that_wrote_is_not_repeated_when_its_session_ends() {
    let server = Server::start().await;
    let jobs = [job("User is logged in", "Click Publish", "\"Published\" is shown")];
    let results = run(&desk(&server, &[account("admin", "ann", PASSWORD)]), &jobs, &mut Memory::default()).await;
    assert_ne!(results.unwrap()[0].judgement.verdict, Pass);
    assert_eq!(server.ledger.lock().unwrap().saves, 1);
}

#[tokio::test]
async fn a_one_time_code_comes_from_the_accounts_secret() {
    let server = Server::start().await;
    let jobs = [greets("admin", "careful"), job("", "Log in as admin\nClick Greet", "\"Hello careful\" is shown")];
    let with = |secret: &str| {
        desk(&server, &[Account { totp_secret: Some(secret.into()), ..account("admin", "careful", PASSWORD) }])
    };
    assert_verdicts(&run(&with(TOTP_SECRET), &jobs, &mut Memory::default()).await.unwrap(), &[Pass, Pass]);
    let stopped = run(&with(&"A".repeat(32)), &jobs, &mut Memory::default()).await.err();
    assert!(matches!(stopped, Some(Reason::PasswordRefused { .. })), "{stopped:?}");
}

fn sees_the_index() -> [Job; 1] {
    [job("", "Refresh the page", "\"Pages that work, and the same pages broken.\" is shown")]
}

#[tokio::test]
async fn basic_auth_is_answered_with_the_projects_account() {
    let without = settings(Server::start().await.url("guarded"));
    let with = RunSettings { basic_auth: Some(account("", "tester", "open")), ..without.clone() };
    assert_verdicts(&run(&with, &sees_the_index(), &mut Memory::default()).await.unwrap(), &[Pass]);
    let stopped = run(&without, &sees_the_index(), &mut Memory::default()).await.err();
    assert!(matches!(stopped, Some(Reason::ServerError { status: 401, .. })), "{stopped:?}");
}

#[tokio::test]
async fn a_self_signed_certificate_is_accepted_only_when_asked_for() {
    let strict = settings(Server::start().await.self_signed_url("index.html").await);
    let stopped = run(&strict, &sees_the_index(), &mut Memory::default()).await.err();
    assert!(matches!(&stopped, Some(Reason::Unreachable { cause, .. }) if cause.contains("CERT")), "{stopped:?}");
    let lenient = RunSettings { accept_self_signed: true, ..strict };
    assert_verdicts(&run(&lenient, &sees_the_index(), &mut Memory::default()).await.unwrap(), &[Pass]);
}

#[tokio::test]
async fn only_a_row_that_continues_meets_what_the_one_above_left() {
    let server = Server::start().await;
    let adds = |precondition, count| job(precondition, "Click Add to basket", &format!("\"Basket: {count}\" is shown"));
    let continues = "이전 케이스에 이어서";
    let stops = job("", "Click Checkout", "\"Paid\" is shown");
    let jobs = [adds("", 1), adds("", 1), adds(continues, 2), adds("", 1), stops, adds(continues, 1)];
    let results = run(&desk(&server, &[account("admin", "ann", PASSWORD)]), &jobs, &mut Memory::default()).await;
    assert_verdicts(&results.unwrap(), &[Pass, Pass, Pass, Pass, NeedsReview, NeedsReview]);
}

#[tokio::test]
async fn only_cases_whose_requests_were_reads_run_side_by_side() {
    let server = Server::start().await;
    let settings = RunSettings { lanes: Some(2), ..desk(&server, &[account("admin", "ann", PASSWORD)]) };
    let sounds_like_a_writer = job("", "Click Save a copy", "\"Name the copy\" is shown");
    let sounds_like_a_reader = job("", "Click Next tip", "\"Drink water\" is shown");
    let (jobs, mut memory) = ([sounds_like_a_writer, greets("admin", "ann"), sounds_like_a_reader], Memory::default());
    let mut takes_two_lanes = async |jobs| {
        let reported = events(&settings, jobs, &mut memory, None).await.unwrap();
        reported.iter().any(|event| matches!(event, RunEvent::CaseStarted { lane: 1, .. }))
    };
    assert!(!takes_two_lanes(&jobs[..]).await, "a case that never ran counts as a writer");
    assert!(takes_two_lanes(&jobs[..2]).await);
    assert!(!takes_two_lanes(&jobs[1..]).await);
}

#[tokio::test]
async fn a_writer_that_meets_its_own_leftovers_is_held() {
    let server = Server::start().await;
    let jobs = [job("", "Enter \"Harbour\" in Team\nClick Create", "\"Team created\" is shown")];
    let (settings, mut memory) = (desk(&server, &[account("admin", "ann", PASSWORD)]), Memory::default());
    assert_verdicts(&run(&settings, &jobs, &mut memory).await.unwrap(), &[Pass]);
    let again = run(&settings, &jobs, &mut memory).await.unwrap();
    assert!(matches!(again[0].judgement.reason, Reason::DataUsedUp { .. }), "{:?}", again[0].judgement);
    assert_verdicts(&run(&settings, &jobs, &mut Memory::default()).await.unwrap(), &[Fail]);
}

#[tokio::test]
async fn a_silent_failure_is_tried_again_some_cases_later() {
    let server = Server::start().await;
    let accounts = [account("admin", "ann", PASSWORD), account("viewer", "unlucky", PASSWORD)];
    let jobs = [vec![greets("admin", "ann")], vec![greets("viewer", "unlucky"); 7]].concat();
    run(&desk(&server, &accounts), &jobs[..7], &mut Memory::default()).await.unwrap();
    assert_eq!(sign_ins(&server), "ann unlucky unlucky");

    server.ledger.lock().unwrap().sign_ins.clear();
    run(&desk(&server, &accounts), &jobs, &mut Memory::default()).await.unwrap();
    assert_eq!(sign_ins(&server), "ann unlucky unlucky unlucky unlucky");
}

#[tokio::test]
async fn a_form_that_does_not_say_sign_in_is_found_and_its_welcome_waited_out() {
    let server = Server::start().await;
    let settings = RunSettings { url: server.url("lobby.html"), ..desk(&server, &[account("admin", "ann", PASSWORD)]) };
    assert_verdicts(&run(&settings, &[greets("admin", "ann")], &mut Memory::default()).await.unwrap(), &[Pass]);
    assert_eq!(sign_ins(&server), "ann");
}

#[tokio::test]
async fn a_post_that_a_page_sends_by_opening_is_a_read() {
    let server = Server::start().await;
    let settings = RunSettings {
        lanes: Some(2),
        url: server.url("desk.html?tips"),
        ..desk(&server, &[account("admin", "ann", PASSWORD)])
    };
    let (jobs, mut memory) =
        ([job("", "Click Next tip", "\"Drink water\" is shown"), greets("admin", "ann")], Memory::default());
    run(&settings, &jobs, &mut memory).await.unwrap();
    let reported = events(&settings, &jobs, &mut memory, None).await.unwrap();
    assert!(reported.iter().any(|event| matches!(event, RunEvent::CaseStarted { lane: 1, .. })));
}

#[tokio::test]
async fn a_bounce_to_sign_in_stops_the_step() {
    let server = Server::start().await;
    let jobs = [job("User is logged in", "Open /desk.html?vault\nClick Greet", "\"Hello ann\" is shown")];
    let results =
        run(&desk(&server, &[account("admin", "ann", PASSWORD)]), &jobs, &mut Memory::default()).await.unwrap();
    let reason = &results[0].judgement.reason;
    assert!(matches!(reason, Reason::StepStopped { obstacle: Obstacle::BouncedToSignIn, .. }), "{reason:?}");
}

#[tokio::test]
async fn with_no_page_named_a_case_starts_at_its_categorys_menu() {
    let anywhere = job("", "Set Bags to 1", "\"Carrying 1 bags\" is shown");
    let case = Case { category: vec!["Trip management".into()], ..anywhere.case.clone() };
    let filed = Job { plan: rowcall_lang::read(&case), case, ..Job::default() };
    let settings = settings(Server::start().await.url("index.html"));
    assert_verdicts(&run(&settings, &[filed, anywhere], &mut Memory::default()).await.unwrap(), &[Pass, NeedsReview]);
}

#[tokio::test]
async fn polling_and_telemetry_make_no_writer() {
    let server = Server::start().await;
    let accounts = [account("admin", "ann", PASSWORD)];
    let settings = RunSettings { url: server.url("desk.html?watched"), ..desk(&server, &accounts) };
    let (jobs, mut memory) = ([greets("admin", "ann")], Memory::default());
    let results = run(&settings, &jobs, &mut memory).await.unwrap();
    let posts = results[0].trace.steps[0].activity.requests.iter().filter(|request| request.method == "POST");
    assert!(posts.count() >= 2);
    assert!(memory.passed_without_writing(&jobs[0].case.hash));
}

#[tokio::test]
async fn a_remembered_address_does_not_stand_for_a_press_on_its_page() {
    let server = Server::start().await;
    let jobs = [job("User is on Archive > Older", "Check the page", "\"Ten old notes\" is shown")];
    let (settings, mut memory) = (desk(&server, &[account("admin", "ann", PASSWORD)]), Memory::default());
    for _ in 0..2 {
        assert_verdicts(&run(&settings, &jobs, &mut memory).await.unwrap(), &[Pass]);
    }
}

#[tokio::test]
async fn lanes_give_the_verdicts_of_one() {
    let server = Server::start().await;
    let adds = |count| job("", "Click Add to basket", &format!("\"Basket: {count}\" is shown"));
    let jobs = [adds(1), greets("admin", "ann"), adds(2), greets("admin", "eve"), adds(1), adds(1)];
    for lanes in [1, 4] {
        let accounts = [account("admin", "ann", PASSWORD)];
        let settings = RunSettings { lanes: Some(lanes), any_order: true, ..desk(&server, &accounts) };
        let results = run(&settings, &jobs, &mut Memory::default()).await.unwrap();
        assert_verdicts(&results, &[Pass, Pass, Fail, Fail, Pass, Pass]);
    }
}
