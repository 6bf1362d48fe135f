// What a tester does in the studio, for the tests to share.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { DEMO } from "./harness.js";

export const [admin] = JSON.parse(await readFile(join(DEMO, "demo.json"), "utf8")).accounts;

export const table = (rows, separator) =>
  rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(separator)).join("\n");
export const csv = (rows) => ({ name: "regression.csv", mimeType: "text/csv", buffer: Buffer.from(table(rows, ",")) });
export const steps = (...lines) => lines.map((line, index) => `${index + 1}. ${line}`).join("\n");

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const link = (page, name) => page.getByRole("link", { name, exact: true });
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
export const verdictRows = (page) => page.getByRole("list", { name: "Verdicts" }).getByRole("listitem");
export const runState = (page, state) => page.getByRole("status").getByText(state, { exact: true });

export async function createProject(page, url) {
  await button(page, "EN").click();
  await link(page, "New project").click();
  await page.getByLabel("Project name").fill("Back office");
  await page.getByLabel("URL").fill(url);
  const account = page.getByRole("group", { name: "Account 1" });
  await account.getByLabel("Role").fill(admin.role);
  await account.getByLabel("Username").fill(admin.user);
  await account.getByLabel("Password").fill(admin.password);
  await button(page, "Create project").click();
}

export async function upload(page, file, name = "Choose a file") {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  await chooser.setFiles(file);
}

export const view = (page, name) => page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click();
export const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

export async function runAll(page, id) {
  await view(page, "Cases");
  await button(page, "Run all").click();
  await heading(page, `Run ${id}`);
  await runState(page, "Finished").waitFor();
}
