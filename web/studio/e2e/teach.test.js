import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertUsable, launchBrowser, openStudio } from "./harness.js";
import {
  answer,
  confirm,
  firstRun,
  notPassed,
  openProject,
  openQuestion,
  PIN,
  pointAt,
  region,
  show,
  verdictsOf,
  writeOrderRequest,
} from "./teacher.js";
import { button, csv, heading, link, runState, steps, upload, verdictRows, view } from "./tester.js";

const browser = await launchBrowser();
after(() => browser.close());

const HEADER = ["ID", "Title", "Preconditions", "Steps", "Expected result"];

async function assertFails(page, { sheet, app }, fault, id) {
  await app("DELETE", "/api/orders");
  await app("PUT", "/api/switches", [fault]);
  const [{ verdict, reason }] = await verdictsOf(page, sheet, [id]);
  assert.equal(verdict, "fail", `${id} with ${fault}: ${reason}`);
}

async function assertPassesRestyled(page, { sheet, app }) {
  await app("DELETE", "/api/orders");
  await app("PUT", "/api/switches", ["restyled"]);
  assert.deepEqual(notPassed(await verdictsOf(page, sheet)), []);
}

test("a value, two elements, a proof and a precondition are taught by answering questions", async (t) => {
  const page = await openStudio(t, browser);
  const project = await openProject(
    page,
    csv([
      HEADER,
      [
        "T-1",
        "Coupon",
        "",
        steps("Open /en/new-order", "Enter a valid coupon", "Click Apply"),
        '"Coupon applied: 10% off." is shown',
      ],
      [
        "T-2",
        "Clear",
        "",
        steps("Open /en/new-order", 'Enter "Tom" in Customer', "Click the broom icon"),
        "The Customer field is empty",
      ],
      [
        "T-3",
        "Details",
        "A paid order exists",
        steps("Open /en/orders", "Click the link in the first row"),
        '"Benny" is shown',
      ],
      [
        "T-4",
        "Refund",
        "A paid order exists",
        steps(
          "Open /en/orders",
          "Click the link in the first row",
          "Click Refund",
          "Click Refund in the confirmation dialog",
        ),
        "It works properly",
      ],
      [
        "T-5",
        "No points",
        "",
        steps("Open /en/new-order", "Click Apply"),
        '"Points must be between 1 and 500." is shown',
      ],
    ]),
  );
  const { places, app } = project;
  await firstRun(page);
  await assertUsable(page);

  await openQuestion(page, /valid coupon/);
  await page.getByLabel("Value", { exact: true }).fill("WELCOME10");
  await assertUsable(page);
  await answer(page);

  await openQuestion(page, /Click Apply/);
  assert.equal(await page.getByRole("radio", { name: /Fits the sentence/ }).count(), 2);
  await pointAt(page, places["second Apply"]);
  await assertUsable(page);
  await answer(page);

  await openQuestion(page, /broom/);
  await pointAt(page, places.broom);
  await answer(page);

  await openQuestion(page, /paid order/);
  await assertUsable(page);
  await link(page, "Write a routine").click();
  await writeOrderRequest(page, "Benny");
  await assertUsable(page);
  await answer(page, "Save and run");
  assert.equal((await app("GET", "/api/orders")).length, 1, "the second case found the order already there");

  await openQuestion(page, /works properly/);
  await page.getByRole("checkbox", { name: /Order refunded/ }).check();
  await assertUsable(page);
  await answer(page);
  await page.getByText("No open questions").waitFor();
  await assertUsable(page);

  await assertPassesRestyled(page, project);
  await assertFails(page, project, "dead-coupon", "T-1");
  await assertFails(page, project, "dead-reset", "T-2");
  await assertFails(page, project, "dead-refund", "T-4");

  await app("PUT", "/api/switches", []);
  const broom = region(page, "Resolved").getByRole("listitem").filter({ hasText: "broom" });
  await button(broom, "Withdraw").click();
  await button(page.getByRole("dialog"), "Withdraw").click();
  // An open dialog hides the list from queries by role, so the list alone tells nothing yet.
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await broom.waitFor({ state: "detached" });
  assert.equal((await verdictsOf(page, project.sheet, ["T-2"]))[0].verdict, "needs_review");
});

/** Types as a Korean input method does: each syllable grows, and is then committed. */
async function typeHangul(page, syllables) {
  const cdp = await page.context().newCDPSession(page);
  for (const stages of syllables) {
    for (const text of stages) await cdp.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
    await cdp.send("Input.insertText", { text: stages.at(-1) });
  }
}

test("a flow that is shown twice becomes a routine, which writes once and runs for data rows", async (t) => {
  const page = await openStudio(t, browser);
  const replies = [];
  page.on("response", (response) => {
    if (response.headers()["content-type"]?.includes("json")) replies.push(response.text().catch(() => ""));
  });
  const project = await openProject(
    page,
    csv([
      HEADER,
      ["D-1", "Order", "", 'Place an order for "Mina Park"', '"Mina Park" is shown'],
      [
        "D-2",
        "Find it",
        'An order for "Mina Park" exists',
        steps("Open /en/orders", 'Enter "{{Order number}}" in Keyword', "Click Search"),
        'The first row contains "Mina Park"',
      ],
    ]),
  );
  const { places, app } = project;
  const customers = async () => (await app("GET", "/api/orders")).map(({ customer }) => customer).sort();

  await view(page, "Playbook");
  await link(page, "Routines").click();
  await link(page, "New routine").click();
  await page.getByLabel("Routine name").fill("Place an order");
  const order = async (live, enterCustomer) => {
    await live.click("New order");
    await live.click("Customer");
    await enterCustomer();
    await live.choose("Product", "Grid notebook");
    await live.type("Postcode", "04524");
    await live.recorded("Check that the app fills “City”");
    await live.pay();
  };
  const first = await show(page, places);
  await order(first, () =>
    typeHangul(page, [
      ["ㄱ", "기", "김"],
      ["ㅎ", "하"],
      ["ㄴ", "나"],
    ]),
  );
  await first.recorded("김하나");
  await page.keyboard.press("Control+m");
  assert.ok(await page.getByLabel("Address").evaluate((field) => field === document.activeElement));
  await assertUsable(page);
  await first.done();
  const second = await show(page, places, "Show it again");
  await order(second, () => page.keyboard.type("Tom Reed"));
  await second.done();
  assert.deepEqual(await customers(), ["Tom Reed", "김하나"]);

  const nameIn = (group) => page.getByRole("group", { name: group }).getByLabel("Name").inputValue();
  assert.match(await nameIn("Parameter 1"), /^customer$/i);
  assert.match(await nameIn("Output 1"), /^order.number$/i);
  await page
    .getByLabel("Sentences that call it")
    .fill("Place an order for {{Customer}}\nAn order for {{Customer}} exists");
  await region(page, "Proof of success").getByRole("checkbox").first().check();
  await confirm(page);
  await button(page, "Move step 2 down").click();
  await button(page, "Move step 3 up").press("Enter");
  assert.equal(await page.getByLabel("The steps are right").isChecked(), false);
  await assertUsable(page);
  await button(page, "Save").click();
  await page
    .getByRole("list", { name: "Routines" })
    .getByText(/confirm/i)
    .waitFor();
  await assertUsable(page);
  await link(page, "Place an order").click();
  await page.getByLabel("The steps are right").check();
  await button(page, "Save").click();
  await heading(page, "Routines");

  await assertFails(page, project, "lost-order", "D-1");
  await assertFails(page, project, "wrong-city", "D-1");
  await assertPassesRestyled(page, project);
  assert.deepEqual(await customers(), ["Mina Park"], "the precondition found the order already there");

  await link(page, "Data rows").click();
  await upload(page, csv([["Customer"], ["Owen Hart"]]), "Add a file of rows");
  await page.getByLabel("Routine to run for each row").selectOption("Place an order");
  await button(page, "Save").click();
  await page.getByRole("status").getByText("Saved").waitFor();
  const runRows = async (count) => {
    await button(page, "Run all").click();
    await runState(page, "Finished").waitFor();
    await verdictRows(page)
      .filter({ hasText: /^Pass.*Place an order #/ })
      .nth(count - 1)
      .waitFor();
  };
  await runRows(1);
  await page.goBack();
  const boundaries = region(page, "Suggested boundary rows");
  await boundaries.getByRole("checkbox", { name: /20/ }).first().check();
  const longest = "Twenty Letters Exact";
  await boundaries.getByRole("textbox", { name: "Customer" }).fill(longest);
  await assertUsable(page);
  await button(page, "Add 1 row").click();
  await page.getByRole("cell", { name: longest }).waitFor();
  await runRows(2);
  assert.deepEqual(await customers(), ["Mina Park", "Owen Hart", longest]);

  assert.deepEqual(
    (await Promise.all(replies)).filter((reply) => new RegExp(`\\b${PIN}\\b`).test(reply)),
    [],
  );
});
