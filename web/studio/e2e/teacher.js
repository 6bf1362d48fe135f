// What a tester does to teach a sheet on the demo app, for the tests to share.
import assert from "node:assert/strict";
import { admin, button, heading, link, upload, view } from "./tester.js";

const CARD = "4242 4242 4242 4242";
export const PIN = "7391";

async function call(page, method, address, data) {
  const response = await page.request.fetch(address, { method, data });
  assert.ok(response.ok(), `${method} ${address}: ${await response.text()}`);
  return response.status() === 204 ? undefined : response.json().catch(() => {});
}

export const startDemo = async (page) => (await call(page, "POST", "/api/demo")).url;

/** A project on the demo app that has this sheet, with the card's PIN as a secret value. */
export async function openSheet(page, file, address) {
  const url = address ?? (await startDemo(page));
  const input = {
    name: "Orders",
    url,
    locale: "en-US",
    accounts: [admin],
    secrets: [{ name: "Card PIN", value: PIN }],
  };
  const project = await call(page, "POST", "/api/projects", input);
  await page.goto(`/projects/${project.id}/sheets/new`);
  await button(page, "EN").click();
  await upload(page, file);
  await button(page, "Add this sheet").click();
  await heading(page, "Cases");
  const sheet = `/api/sheets/${page.url().match(/sheets\/(\d+)/)[1]}`;
  const app = (method, path, data) => call(page, method, new URL(path, url).href, data);
  return { sheet, app, url, viewport: project.conditions.viewport };
}

/** The same, with the places that a tester would point at. */
export async function openProject(page, file) {
  const { sheet, app, url, viewport } = await openSheet(page, file);
  return { sheet, app, places: await measure(page.context().browser(), url, viewport) };
}

/** A tester sees where things are on a picture. A test has to look them up in a copy of the app. */
async function measure(browser, url, { width, height }) {
  const copy = await browser.newPage({ baseURL: url, viewport: { width, height } });
  const places = {};
  const note = async (name, locator = copy.getByLabel(name).or(button(copy, name))) => {
    const box = await locator.first().boundingBox();
    places[name] = { x: (box.x + box.width / 2) / width, y: (box.y + box.height / 2) / height };
  };
  await copy.goto("/en/login");
  await copy.getByLabel("Username").fill(admin.user);
  await copy.getByLabel("Password").fill(admin.password);
  await button(copy, "Sign in").click();
  await note("New order", link(copy, "New order"));
  await link(copy, "New order").click();
  for (const name of ["Customer", "Product", "Postcode", "Continue"]) await note(name);
  await note("second Apply", button(copy, "Apply").last());
  await note("broom", copy.locator("form button"));
  await copy.getByLabel("Customer").fill("Anyone");
  await copy.getByLabel("Product").selectOption("Grid notebook");
  await copy.getByLabel("Postcode").fill("04524");
  await button(copy, "Continue").click();
  for (const name of ["Card number", "Card PIN", "I agree to the terms", "Pay"]) await note(name);
  await copy.close();
  return places;
}

async function clickOn(page, picture, { x, y }) {
  await picture.evaluate((image) => image.decode().catch(() => {}));
  await picture.evaluate((image) => image.scrollIntoView({ block: "center" }));
  const box = await picture.boundingBox();
  await page.mouse.click(box.x + x * box.width, box.y + y * box.height);
}

export const region = (page, name) => page.getByRole("region", { name, exact: true });

export async function pointAt(page, place) {
  await clickOn(page, page.getByRole("img", { name: /^Screenshot of/ }), place);
  await page.getByText("Picked:").waitFor();
}

/** Presses the button that answers, and waits until the cases have run and the studio has gone on. */
export async function answer(page, name = "Answer and run") {
  const ran = page.getByRole("link", { name: /^After your last answer/ });
  await button(page, name).click();
  await page.waitForURL(/\/answered\//);
  await ran.waitFor();
}

export async function openQuestion(page, name) {
  await link(page, "All questions").or(link(page, "Questions")).click();
  await region(page, "Open").getByRole("link", { name }).click();
  await button(page, "Leave to a person").waitFor();
}

/** The live browser, once the link of this name has opened it. */
export async function show(page, places, name = "Show it") {
  await link(page, name).click();
  const picture = page.getByRole("img", { name: "The live browser" });
  await picture.waitFor();
  const click = (name) => clickOn(page, picture, places[name]);
  const recorded = (text) => page.getByRole("log").getByText(text).first().waitFor();
  const type = async (name, text) => {
    await click(name);
    await page.keyboard.type(text);
  };
  const choose = async (name, option) => {
    await click(name);
    await page.getByRole("group", { name: "Choose an option" }).getByRole("button", { name: option }).click();
  };
  const done = async () => {
    await button(page, "Done").click();
    await page.getByLabel("Routine name").waitFor();
  };
  const enterCard = async () => {
    await type("Card number", CARD);
    await type("Card PIN", PIN);
  };
  const pay = async () => {
    await click("Continue");
    await enterCard();
    await click("I agree to the terms");
    await click("Pay");
    await recorded("Click “Pay”");
  };
  return { click, type, choose, recorded, enterCard, pay, done };
}

export async function addProof(section, text) {
  await button(section, "Add a proof").click();
  await section.getByLabel("Text", { exact: true }).last().fill(text);
}

export async function confirm(page) {
  for (const box of await region(page, "Confirm before it is used").getByRole("checkbox").all()) await box.check();
}

/** Writes a routine that makes a paid order through the app's API, unless that customer has one. */
export async function writeOrderRequest(page, customer) {
  const order = { customer, product: "Grid notebook", quantity: 1, postcode: "04524", city: "Seoul", total: "$6.50" };
  const work = region(page, "What it does");
  await button(work, "HTTP request").click();
  await work.getByLabel("Method").selectOption("POST");
  await work.getByLabel("Address").fill("/api/orders");
  await work.getByLabel("Headers").fill("Content-Type: application/json");
  await work.getByLabel("Body").fill(JSON.stringify(order));
  await addProof(region(page, "Proof of success"), customer);
  const check = region(page, "Check for “already there”");
  await button(check, "HTTP request").click();
  await check.getByLabel("Address").fill(`/api/orders?q=${customer}`);
  await addProof(check, "paid");
  await confirm(page);
}

/** Runs the whole sheet, or the cases with these ids, and gives each verdict with its case's id. */
export async function verdictsOf(page, sheet, ids) {
  const { cases: all } = await call(page, "GET", `${sheet}/cases?limit=100`);
  const cases = ids && all.filter(({ heading }) => ids.includes(heading.id)).map(({ heading }) => heading.key);
  const { id } = await call(page, "POST", `${sheet}/runs`, { cases });
  await page.request.get(`/api/runs/${id}/events`);
  const run = await call(page, "GET", `/api/runs/${id}/cases?limit=100`);
  return run.cases.map(({ heading, verdict, reason }) => ({ id: heading.id, verdict, reason: reason?.en }));
}

export const notPassed = (verdicts) => verdicts.filter(({ verdict }) => verdict !== "pass");

export async function firstRun(page) {
  await view(page, "Cases");
  await button(page, "Run all").click();
  await page.getByRole("link", { name: /^Answer \d+ questions/ }).click();
  await region(page, "Open").waitFor();
}
