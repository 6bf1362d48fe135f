import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { assertUsable, launchBrowser, openStudio, serveOutage } from "./harness.js";
import { openSheet, region, startDemo, verdictsOf } from "./teacher.js";
import { button, csv, heading, link, runAll, runState, steps, upload, verdictRows, view } from "./tester.js";

const browser = await launchBrowser();
after(() => browser.close());

const sheetOf = (...rows) => csv([["ID", "Title", "Priority", "Steps", "Expected result"], ...rows]);
const PRODUCTS = "Open /en/products";
const PASSING = ["R-1", "Next page", "High", PRODUCTS, "The Next button is enabled"];
const FAILING = ["R-2", "Previous page", "Low", PRODUCTS, "The Previous button is enabled"];
const IN_JARGON = ["R-3", "Jargon", "Low", steps(PRODUCTS, "Click Onward"), "The Previous button is enabled"];

const dialog = (page) => page.getByRole("dialog");
const item = (page, list, hasText) => page.getByRole("list", { name: list }).getByRole("listitem").filter({ hasText });
const version = (page, number) => item(page, "Versions", new RegExp(`^Version ${number}`));
const inUse = (page, number) => version(page, number).getByText("In use").waitFor();
const verdicts = async (page, sheet) => (await verdictsOf(page, sheet)).map(({ verdict }) => verdict);

async function playbook(page, tab) {
  await view(page, "Playbook");
  await link(page, tab).click();
}

async function saveTerm(page, word, meaning) {
  await playbook(page, "Words");
  await button(page, "Add a term").click();
  await page.getByLabel("Word in the sheet").last().fill(word);
  await page.getByLabel("Read it as").last().fill(meaning);
  await button(page, "Save").click();
}

const saved = (page) => page.getByRole("status").getByText("Saved").waitFor();

async function exported(page) {
  await playbook(page, "Versions");
  const [download] = await Promise.all([page.waitForEvent("download"), link(page, "Export").click()]);
  return readFile(await download.path());
}

test("a redesign is healed once the fix is accepted, and a real fault is not", async (t) => {
  const page = await openStudio(t, browser);
  const postcode = steps("Open /en/new-order", 'Enter "04524" in Postcode', "Press Tab");
  const { sheet, app } = await openSheet(
    page,
    sheetOf(
      [
        "H-1",
        "Name is required",
        "High",
        steps(PRODUCTS, "Click Add product", "Click Save"),
        '"Name is required." is shown',
      ],
      ["H-2", "City", "High", postcode, 'The City field has the value "Seoul"'],
    ),
  );
  assert.deepEqual(await verdicts(page, sheet), ["pass", "pass"]);
  await app("PUT", "/api/switches", ["redesigned", "wrong-city"]);
  await runAll(page, 2);
  await link(page, "See what broke").click();
  await region(page, "The screen has changed").getByText("H-1").waitFor();
  await region(page, "The result is not as expected").getByText("H-2").waitFor();

  const before = await exported(page);
  await view(page, "Dashboard");
  await link(page, "See what broke").click();
  const proposals = region(page, "Proposed fixes");
  await button(page, "Look for fixes").click();
  await button(proposals, "Dismiss").click();
  await proposals.waitFor({ state: "detached" });
  const held = new Promise((resolve) =>
    page.route("**/heals", (route) => (route.request().method() === "POST" ? resolve(route) : route.fallback())),
  );
  await button(page, "Look for fixes").click();
  await button(page, "Look for fixes").and(page.locator("[aria-busy]")).waitFor();
  await link(page, "Approvals").click();
  await link(page, "Broken").click();
  await page.getByText("Trying changes on the app").waitFor();
  await (await held).fallback();
  await proposals.getByText(/New item.*in place of.*Add product/).waitFor();
  assert.deepEqual(await proposals.getByText(/^H-\d$/).allTextContents(), ["H-1"]);
  await assertUsable(page);
  assert.deepEqual(await exported(page), before);
  assert.equal((await verdictsOf(page, sheet, ["H-1"]))[0].verdict, "needs_review", "held until it is accepted");

  await page.goBack();
  await page.goBack();
  await button(page, "Accept and run").click();
  await heading(page, "Run 4");
  await item(page, "Verdicts", /^Pass.*H-1/).waitFor();
  await page.getByText("Covers only 1 of the sheet's 2 cases").waitFor();
  await playbook(page, "Golden cases");
  await item(page, "Golden cases", /H-1.*accepted fix/).waitFor();
  await link(page, "Versions").click();
  await version(page, 2)
    .getByText(/New item/)
    .waitFor();
});

test("a harmful change is rejected until its cases are retired, and can be rolled back", async (t) => {
  const page = await openStudio(t, browser);
  const { sheet } = await openSheet(page, sheetOf(PASSING, FAILING));
  await verdictsOf(page, sheet);
  await runAll(page, 2);
  await item(page, "Verdicts", /R-2.*The same since/)
    .getByRole("link")
    .click();
  await page.getByText(/^Fingerprint \w+/).waitFor();
  await button(page, "Confirm this verdict").click();
  await link(page, "Golden case: Fail").waitFor();
  await assertUsable(page);
  await link(page, "Run 2").click();
  await button(page, "Confirm all").click();
  await button(dialog(page), "Confirm all").click();
  await link(page, "2 golden cases").waitFor();

  const before = await exported(page);
  await saveTerm(page, "enabled", "disabled");
  const flip = (text) => item(page, "Cases that would turn", text);
  await flip(/R-1.*Pass → Fail/).waitFor();
  await flip(/R-2.*Fail → Pass/).waitFor();
  await assertUsable(page);
  await page.getByRole("alert").getByRole("link", { name: "Golden cases" }).click();
  const retire = async (row) => {
    await button(row, "Retire").click();
    await dialog(page).getByLabel("Reason").fill("The pager starts at the end now");
    await button(dialog(page), "Retire").click();
    await row.getByText(/^Retired/).waitFor();
  };
  await retire(item(page, "Golden cases", "R-1"));
  await item(page, "Golden cases", "The pager starts at the end now").waitFor();
  await assertUsable(page);

  await link(page, "Words").click();
  await button(page, "Save").click();
  await flip(/R-2.*Fail → Pass/).waitFor();
  assert.equal(await flip(/./).count(), 1, "a known failure that turns green is enough");
  assert.deepEqual(await exported(page), before);
  assert.equal(await version(page, 2).count(), 0);

  await link(page, "Words").click();
  await button(page, "Save").click();
  await retire(flip("R-2"));
  await button(page, "Save").click();
  await saved(page);
  assert.deepEqual(await verdicts(page, sheet), ["fail", "pass"]);

  await link(page, "Versions").click();
  await inUse(page, 2);
  await button(version(page, 1), "Go back to this version").click();
  await dialog(page).getByText("Removed Term “enabled” = “disabled”").waitFor();
  await assertUsable(page);
  await button(dialog(page), "Go back to this version").click();
  await inUse(page, 1);
  await version(page, 2).getByText("Added Term “enabled” = “disabled”").waitFor();
  await assertUsable(page);
  assert.deepEqual(await exported(page), before);
  assert.deepEqual(await verdicts(page, sheet), ["pass", "fail"]);
});

test("one trial is dropped and another is promoted", async (t) => {
  const page = await openStudio(t, browser);
  const { sheet } = await openSheet(page, sheetOf(PASSING, IN_JARGON));
  const runTrial = async (number, word, meaning, run) => {
    await button(page, "Import").click();
    await page.getByLabel("As a candidate").check();
    const text = `format = 1\n[[playbook.vocabulary]]\nword = "${word}"\nmeaning = "${meaning}"\n`;
    await upload(page, { name: "playbook.toml", mimeType: "text/plain", buffer: Buffer.from(text) });
    await button(version(page, number), "Start a trial").click();
    await page.getByLabel("Which cases").selectOption("Priority or category");
    await page.getByLabel("Low").check();
    await button(dialog(page), "Start a trial").click();
    await version(page, number).getByText("On trial").waitFor();
    await runAll(page, run);
    await page.getByRole("link", { name: `Version ${number} on trial` }).click();
    return region(page, `Trial of version ${number}`);
  };
  const figures = (trial, hasText) => trial.getByRole("listitem").filter({ hasText }).waitFor();
  await playbook(page, "Versions");

  const bad = await runTrial(2, "Onward", "Search", 1);
  await figures(bad, /Version 1.*Pass 1/);
  await figures(bad, /Version 2.*Fail 1/);
  await assertUsable(page);
  await button(bad, "Drop").click();
  await bad.waitFor({ state: "detached" });
  await inUse(page, 1);
  assert.deepEqual(await verdicts(page, sheet), ["pass", "needs_review"]);

  const good = await runTrial(3, "Onward", "Next", 3);
  await figures(good, /Version 3.*Pass 1/);
  await button(good, "Promote").click();
  await inUse(page, 3);
  assert.deepEqual(await verdicts(page, sheet), ["pass", "pass"]);
});

test("a trial takes the rows with a column's value, or a percentage", async (t) => {
  const page = await openStudio(t, browser);
  await openSheet(
    page,
    sheetOf(["D-1", "Search", "High", steps(PRODUCTS, 'Search for "{{Word}}"'), '"Total" is shown']),
  );
  await playbook(page, "Data rows");
  await upload(page, csv([["Word"], ...[..."abcdefghijklmnopqrst"].map((word) => [word])]), "Add a file of rows");
  await button(page, "Replace the file").waitFor();
  await saveTerm(page, "zap", "click");
  await saved(page);
  await link(page, "Versions").click();
  const trial = region(page, "Trial of version 1");

  await button(page, "Start a trial").click();
  await page.getByLabel("Which cases").selectOption("A data column");
  await page.getByLabel("Its values").fill("b\nc");
  await assertUsable(page);
  await button(dialog(page), "Start a trial").click();
  await trial.getByText(/^2 cases.*Word: b, c/).waitFor();
  await button(trial, "Drop").click();

  await button(page, "Start a trial").click();
  await page.getByLabel("Percent of the cases").fill("50");
  await button(dialog(page), "Start a trial").click();
  await trial.getByText("About 50%").waitFor();
});

test("a sign-off needs every question answered, and an edit reopens it", async (t) => {
  const page = await openStudio(t, browser);
  await openSheet(page, sheetOf(PASSING, IN_JARGON));
  await runAll(page, 1);
  await playbook(page, "Release");
  await link(page, "Answer 1 question").waitFor();
  assert.ok(await button(page, "Sign off").isDisabled());
  await saveTerm(page, "Onward", "Next");
  await saved(page);
  await runAll(page, 2);

  await playbook(page, "Release");
  await page.getByLabel("Note").fill("Mina, for 2.4");
  await button(page, "Sign off").click();
  await runState(page, "Signed off").waitFor();
  await runAll(page, 3);
  await page.getByRole("link", { name: /^Matches the sign-off.*Mina, for 2\.4/ }).waitFor();
  await assertUsable(page);

  await saveTerm(page, "zap", "click");
  await saved(page);
  await view(page, "Source");
  await link(page, "Import again").click();
  await upload(page, sheetOf(PASSING, IN_JARGON.with(4, '"Cork desk mat" is shown')));
  await button(page, "Import this version").click();
  await heading(page, "What changed");
  await runAll(page, 4);
  await page.getByRole("link", { name: /^Does not match the sign-off/ }).click();
  await runState(page, "Reopened").waitFor();
  await page.getByText("Added Term “zap” = “click”").waitFor();
  await page
    .getByRole("group")
    .filter({ hasText: /^1 changed.*R-3/ })
    .waitFor();
  await assertUsable(page);
  await button(page, "Sign off again").click();
  await runState(page, "Signed off").waitFor();
});

test("a failed stage blocks the next, until the run is continued", async (t) => {
  const page = await openStudio(t, browser);
  await openSheet(page, sheetOf(PASSING, FAILING));
  await playbook(page, "Release");
  const stage = (position) => page.getByRole("group", { name: `Stage ${position}`, exact: true });
  for (const [position, name, priority] of [
    [1, "Regression", "High"],
    [2, "Smoke", "Low"],
  ]) {
    await button(page, "Add a stage").click();
    await stage(position).getByLabel("Stage name").fill(name);
    await stage(position).getByLabel(priority).check();
  }
  await button(page, "Move stage 2 up").click();
  await button(page, "Save").click();
  await stage(2).getByText("1 case").waitFor();
  await assertUsable(page);

  await view(page, "Cases");
  await button(page, "Run all").click();
  await runState(page, "Blocked").waitFor();
  await page
    .getByRole("alert")
    .getByText(/“Smoke” failed/)
    .waitFor();
  await item(page, "Verdicts", /^Not run.*R-1/).waitFor();
  await assertUsable(page);
  await button(page, "Continue with the next stage").click();
  await runState(page, "Finished").waitFor();
  await item(page, "Verdicts", /^Pass.*R-1/).waitFor();

  await playbook(page, "Release");
  await button(stage(2), "Run from this stage").click();
  await heading(page, "Run 2");
  await item(page, "Verdicts", /^Pass.*R-1/).waitFor();
  assert.equal(await verdictRows(page).count(), 1);
});

/** Runs eight cases, of which the second takes the app down. */
async function runIntoOutage(t, patience) {
  const page = await openStudio(t, browser, ["--patience", patience]);
  const { url, mend } = await serveOutage(t, await startDemo(page), "/en/settings");
  const rows = Array.from({ length: 8 }, (_, index) => PASSING.with(0, `B-${index + 1}`).with(1, `Case ${index + 1}`));
  await openSheet(
    page,
    sheetOf(...rows.with(1, ["B-2", "Settings", "High", "Open /en/settings", '"Stock report" is shown'])),
    url,
  );
  await button(page, "Run all").click();
  await page
    .getByRole("alert")
    .getByText(/^The run (is |was )?paused/)
    .waitFor();
  return { page, mend };
}

test("a run pauses while the app is down, and goes on when it is back", async (t) => {
  const { page, mend } = await runIntoOutage(t, "120");
  await runState(page, "Running").waitFor();
  await assertUsable(page);
  mend();
  await page
    .getByRole("alert")
    .getByText(/^The app came back/)
    .waitFor();
  await runState(page, "Finished").waitFor();
  await item(page, "Verdicts", /^Pass.*B-8/).waitFor();
  assert.ok((await item(page, "Verdicts", /^Error/).count()) < 3);
});

test("a run whose app stays down stops with that one cause", async (t) => {
  const { page } = await runIntoOutage(t, "1");
  await runState(page, "Could not go on").waitFor();
  await page
    .getByRole("alert")
    .filter({ has: link(page, "Edit settings") })
    .getByText(/127\.0\.0\.1/)
    .waitFor();
  await item(page, "Verdicts", /^Not run.*B-8/).waitFor();
  assert.ok((await item(page, "Verdicts", /^Error/).count()) <= 3);
});
