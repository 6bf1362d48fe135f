import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { assertUsable, launchBrowser, openStudio, serveApp } from "./harness.js";
import { button, clipboard, createProject, csv, link, runState, table, upload, verdictRows, view } from "./tester.js";

const browser = await launchBrowser();
after(() => browser.close());

const MARKUP = "<img src=x onerror=alert(1)> stays text";
const HEADER = ["ID", "Title", "Steps", "Expected result", "Remarks"];
const SEARCH = [
  "T-1",
  "Search",
  '1. Go to Products\n2. Search for "umbrella"',
  "See remarks",
  '"No products found." is displayed',
];
const SORT = [
  "T-2",
  "Sort by price",
  "1. Go to Products\n2. Click the Price column header",
  "See remarks",
  "The list is sorted by Price in ascending order",
];
const HELD = ["T-3", MARKUP, "1. Open /held", "See remarks", "The Dashboard page is displayed"];

/** The same rows with their expectations in the column where they belong. */
const tidy = (...rows) => [HEADER.slice(0, 4), ...rows.map((row) => row.toSpliced(3, 1))];

test("from a new project and a sheet to a failed case's evidence", async (t) => {
  const app = await serveApp(t);
  const page = await openStudio(t, browser);
  await createProject(page, app.url);

  await upload(page, csv([["Release 4 regression"], HEADER, SEARCH, SORT, HELD]));
  const preview = page.getByRole("list", { name: "Preview" });
  await preview.getByText("See remarks").first().waitFor();
  await page.getByRole("region", { name: "Skipped tabs and rows" }).getByText("Release 4 regression").waitFor();
  await page.getByLabel("What the column “Expected result” holds").selectOption("Not used");
  await page.getByLabel("What the column “Remarks” holds").selectOption("Expected");
  await page.getByText("3 ready to run").waitFor();
  await page.locator("[aria-busy=false]").waitFor();
  assert.equal(await preview.getByText("See remarks").count(), 0);
  await assertUsable(page);
  await button(page, "Add this sheet").click();

  await page.getByRole("list", { name: "Cases" }).getByText(MARKUP).waitFor();
  await assertUsable(page);
  await button(page, "Run all").click();
  await page.getByText("2 of 3 run").waitFor();

  await page.reload();
  await page.getByText("2 of 3 run").waitFor();
  await page.getByRole("list", { name: "Cases under way" }).getByText(MARKUP).waitFor();
  await page
    .getByRole("img", { name: /^The browser of lane/ })
    .first()
    .waitFor();
  await assertUsable(page);
  app.release();
  await runState(page, "Finished").waitFor();
  await verdictRows(page).filter({ hasText: MARKUP }).getByText("Pass").waitFor();
  const rows = await verdictRows(page).allTextContents();
  assert.deepEqual(
    rows.map((row) => row.match(/^\w+?T-\d/)?.[0]),
    ["FailT-2", "PassT-1", "PassT-3"],
  );
  await assertUsable(page);

  await verdictRows(page).first().getByRole("link").press("Enter");
  await page.getByRole("heading", { name: "Sort by price" }).waitFor();
  await page.reload();
  const claim = page.getByRole("region", { name: "Expected and observed" }).getByRole("listitem");
  assert.match(await claim.textContent(), /^Not as expected.*Expected · E4The list is sorted by Price.*Observed.*\$\d/);
  const screenshot = page.getByRole("img", { name: /^Screenshot of/ });
  assert.ok(await screenshot.evaluate((image) => image.decode().then(() => image.naturalWidth > 0)));
  await page.getByRole("img", { name: "The place to look at" }).waitFor();
  await assertUsable(page);

  const timeline = page.getByRole("slider", { name: "Step timeline" });
  await timeline.press("ArrowLeft");
  assert.equal(await timeline.getAttribute("aria-valuetext"), "Before: Click the Price column header");
  assert.ok(await screenshot.evaluate((image) => image.decode().then(() => image.naturalWidth > 0)));
  await button(page, "Copy as a bug report").click();
  await button(page, "Copied").waitFor();
  const report = await clipboard(page);
  assert.match(report, /^# T-2 Sort by price\n.*1\. Go to Products\n2\. Click.*## Observed\n.*## Environment/s);

  await button(page, "KO").click();
  await page.getByText("불일치", { exact: true }).waitFor();
  assert.match(await page.locator(".outcome > p").textContent(), /[가-힣]/);
});

test("stopping keeps finished verdicts, and past runs can be opened", async (t) => {
  const app = await serveApp(t);
  const page = await openStudio(t, browser);
  await createProject(page, app.url);
  await button(page, "Paste cells").click();
  await page.getByLabel("Copy the cells").fill(table(tidy(SEARCH, SORT, HELD), "\t"));
  await button(page, "Read the sheet").click();
  await button(page, "Add this sheet").click();

  await button(page, "Run all").click();
  await page.getByText("2 of 3 run").waitFor();
  await button(page, "Stop").click();
  await runState(page, "Stopped").waitFor();
  await verdictRows(page).filter({ hasText: MARKUP }).getByText("Not run").waitFor();

  await button(page, "Run 1 failed again").click();
  await page.getByText("1 of 1 run").waitFor();
  await runState(page, "Finished").waitFor();

  await link(page, "History").click();
  const runs = page.getByRole("list", { name: "History" }).getByRole("link");
  await runs.nth(1).waitFor();
  assert.match(await runs.nth(0).textContent(), /^Run 2.*Fail 11 of 3 run$/);
  assert.match(await runs.nth(1).textContent(), /^Run 1.*StoppedFail 1Pass 12 of 3 run$/);
  await assertUsable(page);
  await runs.nth(1).click();
  await verdictRows(page)
    .getByRole("link", { name: /Sort by price/ })
    .click();
  await page
    .getByRole("region", { name: "This case's history" })
    .getByRole("link", { name: /Fail Run 2/ })
    .waitFor();

  await link(page, "Run 1").click();
  app.release();
  await button(page, "Resume 1 left").click();
  await page.getByText("3 of 3 run").waitFor();
});

test("a long sheet is searched, imported again and deleted", async (t) => {
  const page = await openStudio(t, browser);
  await createProject(page, "not an address");
  await page.locator("[aria-invalid=true]").waitFor();
  await assertUsable(page);
  await page.getByLabel("URL").fill((await serveApp(t)).url);
  await button(page, "Create project").click();

  await upload(page, { name: "broken.xlsx", mimeType: "application/zip", buffer: Buffer.from("PK\x03\x04\0\0\0") });
  await page.getByRole("alert").getByRole("button", { name: "Choose another" }).click();
  const row = (n) => [`L-${n}`, `Search ${n}`, `1. Search for "item ${n}"`, '"No products found." is displayed'];
  const rows = Array.from({ length: 1000 }, (_, index) => row(index + 1));
  await upload(page, csv([HEADER.slice(0, 4), ...rows]));
  await button(page, "Add this sheet").click();

  const cases = page.getByRole("list", { name: "Cases" }).getByRole("article");
  await cases.first().waitFor();
  await page.waitForFunction(() => {
    window.scrollTo(0, document.body.scrollHeight);
    return document.querySelector("article[aria-label='Search 1000']");
  });
  assert.ok((await cases.count()) < 50, "only the rows in view are drawn");
  await page.getByRole("searchbox").fill("L-777");
  await button(page, "Select the 1 found").click();
  await button(page, "Run 1 selected").waitFor();
  await page.reload();
  await cases.first().waitFor();
  assert.deepEqual(await cases.evaluateAll((all) => all.map((each) => each.ariaLabel)), ["Search 777"]);

  await link(page, "Source").click();
  await link(page, "Import again").click();
  await upload(
    page,
    csv([
      HEADER.slice(0, 4),
      rows[1].with(3, "The list shows 3 rows"),
      ...rows.slice(2),
      ["N-1", "Sign out", "1. Click Sign out", "The Sign in page is displayed"],
    ]),
  );
  await button(page, "Import this version").click();
  const change = page.getByRole("region", { name: "What changed" }).getByRole("status");
  assert.equal(await change.textContent(), "1 added1 changed1 removed998 unchanged");
  await page.getByRole("list", { name: "Preview" }).waitFor();
  await assertUsable(page);

  await link(page, "Settings").click();
  await page.getByLabel("Project name").fill("Half typed");
  await link(page, "Project").click();
  await assertUsable(page);
  await page.goBack();
  assert.equal(await page.getByLabel("Project name").inputValue(), "Half typed");
  await button(page, "Delete project").click();
  await button(page, "Continue").dblclick();
  await page.getByRole("alertdialog", { name: "Are you sure?" }).waitFor();
  await assertUsable(page);
  await button(page, "Delete for good").click();
  await page.getByRole("heading", { name: "Run your QA sheet" }).waitFor();
});

test("both demo sheets find the three planted defects, hold two cases and pass the rest", async (t) => {
  const page = await openStudio(t, browser);
  await button(page, "데모 열기").click();
  await button(page, "모든 시트 실행").click();

  const trouble = {
    "PB-03": "needs_review",
    "PB-06": "fail",
    "PB-07": "fail",
    "PB-12": "fail",
    "PB-14": "needs_review",
  };
  const ids = Array.from({ length: 14 }, (_, index) => `PB-${String(index + 1).padStart(2, "0")}`);
  const intended = ids.map((id) => `${id} ${trouble[id] ?? "pass"}`);
  const get = async (path) => (await page.request.get(`/api${path}`)).json();
  await link(page, "진행 보기").first().waitFor();
  await link(page, "진행 보기").first().waitFor({ state: "detached" });
  const [{ sheets }] = await get("/projects");
  const plain = sheets.filter(({ name }) => !name.includes("vague"));
  assert.equal(plain.length, 2);
  for (const { name, last_run } of plain) {
    const { cases } = await get(`/runs/${last_run.id}/cases`);
    const reasons = cases.map(({ heading, verdict, reason }) => `${heading.id} ${verdict}: ${reason?.en}`).join("\n");
    assert.deepEqual(
      cases.map(({ heading, verdict }) => `${heading.id} ${verdict}`),
      intended,
      `${name}\n${reasons}`,
    );
  }
});

test("the sites that may be given a password are checked, kept and cleared", async (t) => {
  const app = await serveApp(t);
  const page = await openStudio(t, browser);
  await createProject(page, app.url);
  await view(page, "Settings");
  const advanced = page.getByText("Advanced", { exact: true });
  const sites = page.getByLabel("Other sites that may be given a password");
  const savedAs = async (text) => {
    await sites.fill(text);
    await button(page, "Save").click();
    await page.getByRole("status").getByText("Saved").waitFor();
    await page.reload();
    await advanced.click();
    return sites.inputValue();
  };

  await advanced.click();
  await sites.fill("not an address");
  await advanced.click();
  await button(page, "Save").click();
  await page.getByRole("alert").getByText("Write a trusted origin like").waitFor();
  await sites.and(page.locator(":focus")).waitFor();
  await assertUsable(page);

  const kept = await savedAs(" https://login.example.com/start\n\nhttp://localhost:9000\n");
  assert.equal(kept, "https://login.example.com\nhttp://localhost:9000");
  assert.equal(await savedAs(""), "");
});

test("the first load is in Korean, and under 250 kB gzipped", async (t) => {
  const page = await openStudio(t, browser);
  await page.getByRole("heading", { name: "쓰던 QA 시트를 그대로 실행" }).waitFor();
  await assertUsable(page);
  const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.ok(urls.some((url) => url.endsWith(".js")));
  const sizes = await Promise.all(urls.map(async (url) => gzipSync(await (await page.request.get(url)).body()).length));
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total < 250_000, `${total} bytes`);
});
