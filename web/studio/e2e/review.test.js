import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertUsable, launchBrowser, openStudio, serveApp } from "./harness.js";
import { button, createProject, csv, heading, link, runAll, upload, verdictRows, view } from "./tester.js";

const browser = await launchBrowser();
after(() => browser.close());

const SHEET = [
  ["ID", "Title", "Steps", "Expected result"],
  ["R-1", "Notice", "Open /notice", "The page looks tidy"],
  ["R-2", "Mail", "Go to Products", "An email is sent to the customer"],
];

test("a held case is approved, passes by approval, drifts, is masked and is revoked", async (t) => {
  const app = await serveApp(t);
  const page = await openStudio(t, browser);
  await createProject(page, app.url);
  await upload(page, csv(SHEET));
  await button(page, "Add this sheet").click();
  await heading(page, "Cases");
  app.notice.text = "Open as usual";
  await runAll(page, 1);

  await link(page, "Review 2").click();
  await heading(page, "Notice");
  await assertUsable(page);
  await page.keyboard.press("s");
  await heading(page, "Mail");
  await page.getByText("No screen can stand for what happens outside the browser.").waitFor();
  assert.equal(await button(page, "Approve").count(), 0);
  await page.keyboard.press("f");
  await page.getByLabel("Note").fill("No mail came");
  await assertUsable(page);
  await page.keyboard.press("Control+Enter");
  await heading(page, "Notice");
  await button(page, "Approve").click();
  await page.getByText("Nothing to review").waitFor();

  await runAll(page, 2);
  await verdictRows(page)
    .filter({ hasText: /^PassApproved .*R-1/ })
    .waitFor();
  await verdictRows(page)
    .filter({ hasText: /^Needs reviewR-2/ })
    .waitFor();

  app.notice.text = "Closed for stocktaking";
  await runAll(page, 3);
  await view(page, "Dashboard");
  await page.getByRole("img", { name: /^Verdicts of the last 3 runs/ }).waitFor();
  await assertUsable(page);
  await page
    .getByRole("region", { name: "Needs action" })
    .getByRole("link", { name: /differs from the baseline/ })
    .click();
  const drift = page.getByRole("region", { name: "Difference from the baseline" });
  await drift
    .getByRole("listitem")
    .filter({ hasText: /^Gone.*Open as usual/ })
    .waitFor();
  await drift
    .getByRole("listitem")
    .filter({ hasText: /^New.*Closed for stocktaking/ })
    .waitFor();
  await assertUsable(page);
  await button(page, "Overlaid").click();
  await assertUsable(page);

  await button(page, "Draw a mask").click();
  const picture = drift.getByRole("img", { name: /^Screenshot of/ }).last();
  await picture.evaluate((image) => image.scrollIntoView());
  const { x, y, width, height } = await picture.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 5);
  await page.mouse.down();
  await page.mouse.move(x - 9, y - 9);
  await page.mouse.up();
  await button(page, "Remove Mask 1").waitFor();
  await button(page, "Approve").click();
  await heading(page, "Mail");
  app.notice.text = "Back soon";
  await runAll(page, 4);
  await verdictRows(page)
    .filter({ hasText: /^PassApproved .*R-1/ })
    .waitFor();

  await view(page, "History");
  await page.getByLabel("Compare run 1").check();
  await page.getByLabel("Compare run 4").check();
  await link(page, "Compare the two").click();
  await verdictRows(page)
    .filter({ hasText: /R-2.*FailManual.*Needs review$/ })
    .waitFor();
  await assertUsable(page);

  await view(page, "Review");
  await heading(page, "Mail");
  await link(page, "Approvals").click();
  await page.getByRole("list", { name: "Approvals" }).getByText("1 mask").waitFor();
  await assertUsable(page);
  await button(page, "Revoke").click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await link(page, "Go to review").click();
  await page.getByText("1 of 2 to review").waitFor();

  // The case runs again behind this page's back.
  await page.request.post("/api/sheets/1/runs", { data: {} });
  await page.request.get("/api/runs/5/events");
  await button(page, "Approve").click();
  await page.getByRole("alert").getByText("the case has run again").waitFor();
});

test("a project gets an environment, a secret and a file, and tests its sign-in", async (t) => {
  const app = await serveApp(t);
  const page = await openStudio(t, browser);
  await createProject(page, app.url);
  await upload(page, csv(SHEET.slice(0, 2)));
  await button(page, "Add this sheet").click();
  await heading(page, "Cases");

  await view(page, "Settings");
  await button(page, "Add an environment").click();
  const environment = page.getByRole("group", { name: "Environment 1" });
  await environment.getByLabel("Environment name").fill("On the road");
  await environment.getByLabel("Screen").selectOption("Phone");
  await button(page, "Add a value").click();
  const value = page.getByRole("group", { name: "Value 1" });
  await value.getByLabel("Name").fill("voucher");
  await value.getByLabel("Value", { exact: true }).fill("hush-hush");
  await value.getByLabel("Secret").check();
  await button(page, "Save").click();
  await page.getByRole("status").getByText("Saved").waitFor();
  assert.equal(await value.getByPlaceholder("Saved").inputValue(), "");
  await assertUsable(page);

  await view(page, "Project");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Add a file").click()]);
  await chooser.setFiles({ name: "견적서.pdf", mimeType: "application/pdf", buffer: Buffer.from("%PDF") });
  await button(page, "Remove 견적서.pdf").waitFor();
  await button(page, "Test sign-in").click();
  await page.getByRole("status").getByText("It got in.").waitFor();
  await assertUsable(page);

  await page.getByRole("combobox", { name: "Environment" }).selectOption("On the road");
  await button(page, "Run").click();
  await verdictRows(page).getByRole("link").click();
  await page.getByText("On the road").waitFor();
  assert.equal(await page.getByRole("img", { name: /^Screenshot of/ }).getAttribute("width"), "390");
});
