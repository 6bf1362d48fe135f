import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertUsable, DEMO, launchBrowser, openStudio } from "./harness.js";
import {
  addProof,
  answer,
  confirm,
  firstRun,
  notPassed,
  openProject,
  pointAt,
  region,
  show,
  verdictsOf,
  writeOrderRequest,
} from "./teacher.js";
import { button, link } from "./tester.js";

const browser = await launchBrowser();
after(() => browser.close());

const CASES = 30;
/** The observed changes that a tester would take for success. */
const PROOFS = /identifier|Order (shipped|refunded)|Coupon applied|Every row/;

/** What the tester knows: for each thing that may be asked, how to answer it. */
function knowledge(page, places, onExtraTicks) {
  const point = (name) => async () => {
    await pointAt(page, places[name]);
    await answer(page);
  };
  const tick = async () => {
    await region(page, "What shows it").getByRole("checkbox", { name: PROOFS }).first().check();
    const others = await region(page, "The same sentence after other steps")
      .getByRole("checkbox", { name: PROOFS })
      .all();
    for (const box of others) await box.check();
    if (others.length > 0) await assertUsable(page);
    onExtraTicks(others.length);
    await answer(page);
  };
  const demonstrate = (perform, edit) => async () => {
    const live = await show(page, places);
    await perform(live);
    await live.done();
    await edit?.();
    await answer(page, "Save and run");
  };
  const fillIn = async (live) => {
    await live.type("Customer", "Sam Ito");
    await live.choose("Product", "Grid notebook");
    await live.type("Postcode", "04524");
  };
  const proveOrder = async () => {
    await region(page, "Proof of success").getByRole("checkbox").first().check();
    await addProof(region(page, "Check for “already there”"), "Order placed");
    await confirm(page);
  };
  const enterCoupon = async () => {
    await page.getByLabel("Value", { exact: true }).fill("WELCOME10");
    await answer(page);
  };
  const makeOrder = async () => {
    await link(page, "Write a routine").click();
    // Cases ship and refund their order, so each gets its own.
    await writeOrderRequest(page, "B-{{unique}}-{{case}}");
    await page.getByText("Parameters and outputs").click();
    await button(page, "Add an output").click();
    await page.getByLabel("Name", { exact: true }).fill("order number");
    await page.getByLabel("Pattern").fill("PB-\\d+");
    await answer(page, "Save and run");
  };
  return [
    [/^What shows/, tick],
    [/fill in/i, demonstrate(fillIn)],
    [/finish/i, demonstrate((live) => live.pay(), proveOrder)],
    [/valid card/i, demonstrate((live) => live.enterCard())],
    [/valid coupon/i, enterCoupon],
    [/paid order/i, makeOrder],
    [/broom/i, point("broom")],
  ];
}

test("a vague sheet is taken to no undecided case with at most one answer for three cases", async (t) => {
  const page = await openStudio(t, browser);
  const { sheet, app, places } = await openProject(page, join(DEMO, "paperboat-vague-en.csv"));
  await firstRun(page);
  await region(page, "Open").getByRole("link").first().click();

  let extraTicks = 0;
  const known = knowledge(page, places, (count) => {
    extraTicks += count;
  });
  const asked = [];
  const [isAsking, isOver] = [button(page, "Leave to a person"), page.getByText("No open questions")];
  for (;;) {
    await isAsking.or(isOver).waitFor();
    if (await isOver.isVisible()) break;
    const question = await page.getByRole("heading", { level: 1 }).textContent();
    t.diagnostic(question);
    assert.ok(!asked.includes(question), `asked twice: ${question}`);
    const [, reply] = known.find(([topic]) => topic.test(question)) ?? assert.fail(`no answer to: ${question}`);
    asked.push(question);
    await reply();
  }
  t.diagnostic(
    `${asked.length} answers for ${CASES} cases, with ${extraTicks} more ticks for a sentence that follows other steps too`,
  );

  await app("DELETE", "/api/orders");
  const verdicts = await verdictsOf(page, sheet);
  assert.deepEqual(notPassed(verdicts), []);
  assert.equal(verdicts.length, CASES);
  assert.ok(asked.length <= CASES / 3, `${asked.length} answers`);
});
