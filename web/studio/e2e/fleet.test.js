import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertUsable, freePort, launchBrowser, openStudio, serveApp, startWorker } from "./harness.js";
import { admin, button, clipboard, createProject, csv, heading, runState, upload, view } from "./tester.js";

const browser = await launchBrowser();
after(() => browser.close());

const SHEET = [
  ["ID", "Title", "Steps", "Expected result"],
  ["F-1", "Products", "Go to Products", "The Products page is displayed"],
  ["F-2", "Slow page", "Open /held", "The Dashboard page is displayed"],
];

test("a worker joins a hosted fleet and runs a sheet in two environments", async (t) => {
  const app = await serveApp(t);
  const page = await openStudio(t, browser);
  await createProject(page, app.url);
  await upload(page, csv(SHEET));
  await button(page, "Add this sheet").click();
  await heading(page, "Cases");

  await view(page, "Settings");
  await button(page, "Add an environment").click();
  const environment = page.getByRole("group", { name: "Environment 1" });
  await environment.getByLabel("Environment name").fill("Lab");
  await environment.getByLabel("Default account").selectOption(admin.role);
  await environment.getByText("Advanced").click();
  await environment.getByLabel("Worker tags").pressSequentially("lab, vpn,");
  await button(page, "Save").click();
  await page.getByRole("status").getByText("Saved").waitFor();
  await page.reload();
  await button(page, "Save").click();
  await page.getByRole("status").getByText("Saved").waitFor();
  assert.equal(await environment.getByLabel("Worker tags").inputValue(), "lab,vpn");
  assert.equal(await environment.getByLabel("Default account").inputValue(), admin.role);
  await assertUsable(page);

  await view(page, "Cases");
  await button(page, "Fleet").click();
  const fleet = page.getByRole("dialog", { name: "Fleet" });
  const address = `127.0.0.1:${await freePort()}`;
  await fleet.getByLabel("Where cases run").selectOption("Use an existing NATS server");
  await fleet.getByLabel("Server address").fill(`nats://${address}`);
  await button(fleet, "Save").click();
  await fleet.getByRole("alert").waitFor();
  await assertUsable(page);
  await fleet.getByLabel("Where cases run").selectOption("Host a fleet on this computer");
  await fleet.getByText("Advanced").click();
  await fleet.getByLabel("Listen address").fill(address);
  await button(fleet, "Save").click();
  await fleet.getByText("None has joined yet").waitFor();
  assert.equal(await fleet.getByLabel("Listen address").inputValue(), address);
  await button(fleet, "Copy").click();
  await button(fleet, "Copied").waitFor();
  const stopWorker = startWorker(t, await clipboard(page), "--name desk-2 --lanes 1 --tag lab --tag vpn".split(" "));
  await fleet.getByRole("listitem").getByText("Ready").waitFor();
  assert.match(await fleet.getByRole("listitem").textContent(), /^desk-2ReadyFree lanes: 1 of 1.*Tags: lab, vpn$/);
  await assertUsable(page);
  await button(fleet, "Close").click();

  await button(page, "Several environments").click();
  await assertUsable(page);
  await button(page, "Run in 2 environments").click();
  await page.getByRole("link", { name: /^Main environment/ }).click();
  await page.getByRole("img", { name: /^The browser of lane/ }).waitFor();
  app.release();
  await runState(page, "Finished").waitFor();
  await page.getByText("On the fleet").waitFor();
  await page.goBack();
  await page.getByRole("link", { name: /^Main environment.*Pass 2/ }).waitFor();
  const lab = page.getByRole("link", { name: /^Lab.*Pass 2/ });
  await lab.filter({ hasNotText: "Running" }).waitFor();
  await assertUsable(page);

  await stopWorker();
  await button(page, "Fleet").click();
  await fleet.getByLabel("Where cases run").selectOption("Off: this computer alone");
  await button(fleet, "Save").click();
  await fleet.getByRole("region", { name: "Workers" }).waitFor({ state: "detached" });
});
