import assert from "node:assert/strict";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertUsable, launchBrowser, openStudio, serveApp, serveWebhook } from "./harness.js";
import { button, clipboard, createProject, csv, heading, runAll, steps, upload, view } from "./tester.js";

const browser = await launchBrowser();
const folder = await mkdtemp(join(tmpdir(), "rowcall-exports-"));
after(() => Promise.all([browser.close(), rm(folder, { recursive: true })]));

const IN_A_CELL = `</summary><img src=cell.png onerror=alert(1)>"><script>alert(2)</script>`;
const ON_A_PAGE = "</td><img src=page.png onerror=alert(3)>";
const SORT = steps("Go to Products", "Click the Price column header");
const SHEET = [
  ["ID", "Title", "Steps", "Expected result", "Result", "Notes"],
  ["E-1", "Notice", "Open /notice", '"Notice" is displayed', "Pass", ""],
  ["E-2", "Products", "Go to Products", "The Products page is displayed", "Fail", "The list was empty"],
  ["E-3", "Looks", "Open /notice", "The page looks tidy", "Pass", ""],
  ["E-4", "Sort by price", SORT, "The list is sorted by Price in ascending order", "Pass", ""],
  ["E-5", IN_A_CELL, "Open /notice", '"onerror" is not displayed', "", ""],
];

async function download(page, name, menu = "Export") {
  await button(page, menu).click();
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("menuitem", { name }).click()]);
  const path = join(folder, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

test("results leave the studio", async (t) => {
  const [app, webhook] = [await serveApp(t), await serveWebhook(t)];
  const page = await openStudio(t, browser);
  app.notice.text = ON_A_PAGE.replaceAll("<", "&lt;");
  await createProject(page, app.url);
  await upload(page, csv(SHEET));
  await button(page, "Add this sheet").click();
  await heading(page, "Cases");
  const notices = page.getByRole("region", { name: "Notices" });

  await t.test("a webhook is saved, tested and never shown again", async () => {
    await view(page, "Settings");
    await notices.getByLabel("Webhook address").fill("not an address");
    await button(notices, "Save the webhook").click();
    await notices.getByRole("alert").waitFor();
    await notices.getByLabel("Webhook address").fill(`${webhook.url}/secret-path`);
    await button(notices, "Save the webhook").click();
    await notices.getByText("Notices go to 127.0.0.1.").waitFor();
    assert.doesNotMatch(await page.content(), /secret-path/);
    await notices.getByLabel("Kind").selectOption("Slack");
    await notices.getByLabel("Language of notices").selectOption("한국어");
    await button(notices, "Save the webhook").click();
    await button(notices, "Send a test").click();
    await notices.getByText("Delivered").waitFor();
    assert.equal(webhook.posts[0].path, "/secret-path");
    assert.match(JSON.stringify(webhook.posts[0].body), /[가-힣]/);
  });

  webhook.status = 503;
  await runAll(page, 1);
  const runPage = page.url();

  await t.test("the scorecard leads to a result, which copies as a bug report", async () => {
    const scorecard = page.getByRole("region", { name: "Scorecard" });
    await scorecard.getByText("False passes 1False fails 1Held 1Agree 11 with no result").waitFor();
    await scorecard.getByRole("link", { name: /^False pass E-2 .*The list was empty/ }).waitFor();
    await button(page, "Export").click();
    await assertUsable(page);
    await page.keyboard.press("Escape");
    await scorecard.getByRole("link", { name: /^False fail E-4 .*Price/ }).click();
    await button(page, "Copy as a bug report").click();
    await button(page, "Copied").waitFor();
    assert.match(await clipboard(page), /^# E-4 Sort by price\n.*## Steps.*## Expected.*## Observed/s);
    await page.goBack();
  });

  await t.test("the verdicts copy as a column, or by hand where there is no clipboard", async () => {
    await button(page, "Export").click();
    await page.getByRole("menuitem", { name: "Copy the verdicts as a column" }).click();
    await button(page, "Copy").click();
    await button(page, "Copied").waitFor();
    const column = await clipboard(page);
    assert.deepEqual(column.split("\n").slice(1), ["Pass", "Pass", "Needs review", "Fail", "Fail"]);
    await assertUsable(page);

    await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
    await button(page, /^Cop/).click();
    assert.equal(await page.getByLabel("Copy it from here").inputValue(), column);
    await page.reload();
  });

  await t.test("each file downloads, in the studio's language", async () => {
    const read = async (...item) => readFile(await download(page, ...item), "utf8");
    assert.match(await read("Workbook"), /^PK.*xl\/workbook\.xml/s);
    assert.match(await read("Evidence bundle"), /^PK.*manifest/s);
    assert.match(await read("JUnit"), /<testsuites .*<failure /s);
    assert.equal(JSON.parse(await read(/^JSON/)).cases.length, 5);
    await button(page, "KO").click();
    assert.match(await read("(html)", "내보내기"), /<html lang="ko">/);
    await button(page, "EN").click();
  });

  await t.test("the report needs nothing else, and runs nothing of a cell or a page", async () => {
    const address = pathToFileURL(await download(page, "Report")).href;
    const context = await browser.newContext({ viewport: page.viewportSize() });
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    const report = await context.newPage();
    const events = [];
    report.on("request", (request) => request.url() !== address && events.push(request.url()));
    report.on("console", (message) => events.push(message.text()));
    report.on("pageerror", (error) => events.push(error.message));
    report.on("dialog", (dialog) => events.push(dialog.message()) && dialog.dismiss());
    await report.goto(address);
    const shown = async () => (await report.locator("summary:visible").allTextContents()).join().match(/E-\d/g);

    assert.deepEqual(await shown(), ["E-4", "E-5", "E-3", "E-1", "E-2"]);
    await report.locator("summary").getByText(IN_A_CELL).waitFor();
    await report.getByRole("cell", { name: ON_A_PAGE }).waitFor();
    assert.equal(await report.locator("script, img:not([src^='data:'])").count(), 1);
    assert.ok(await report.evaluate(() => [...document.images].some((image) => image.naturalWidth > 0)));

    await button(report, "Copy as a bug report").first().click();
    await button(report, "Copied").waitFor();
    assert.match(await clipboard(report), /^# E-4 Sort by price\n/);
    assert.deepEqual(events, []);
    await assertUsable(report);

    await report.getByRole("checkbox", { name: "Fail" }).uncheck();
    assert.deepEqual(await shown(), ["E-3", "E-1", "E-2"]);
    await report.getByRole("searchbox").fill("LOOKS");
    assert.deepEqual(await shown(), ["E-3"]);
    await context.close();
  });

  await t.test("a schedule is refused, saved and removed", async () => {
    await view(page, "Source");
    await page.getByText("Schedule", { exact: true }).click();
    await button(page, "Add a time").click();
    const zone = page.getByLabel("Time zone");
    assert.equal(await zone.inputValue(), await page.evaluate(() => Intl.DateTimeFormat().resolvedOptions().timeZone));
    await zone.fill("Nowhere");
    await button(page, "Save the schedule").click();
    await page.getByRole("form", { name: "Schedule" }).getByRole("alert").waitFor();
    await zone.fill("Asia/Seoul");
    await page.getByLabel("Time 1", { exact: true }).fill("18:30");
    await page.getByLabel("Sun").check();
    await button(page, "Save the schedule").click();
    await page.getByText(/^Next run /).waitFor();
    await assertUsable(page);
    const { schedule } = await (await page.request.get(`/api/sheets/${runPage.split("/").at(-3)}/automation`)).json();
    assert.deepEqual(schedule, { times: ["18:30"], days: [1, 2, 3, 4, 5, 7], time_zone: "Asia/Seoul", environment: 0 });
    await button(page, "Remove Time 1").click();
    await button(page, "Save the schedule").click();
    await page.getByText(/^Next run /).waitFor({ state: "detached" });
  });

  await t.test("a notice that was not delivered says so, until the webhook is removed", async () => {
    await view(page, "Settings");
    await notices.getByText(/^regression: .*HTTP 503/).waitFor();
    await assertUsable(page);
    await button(notices, "Remove").click();
    await notices.getByText("Removed").waitFor();
    assert.equal(await notices.getByRole("alert").count(), 0);
  });
});
