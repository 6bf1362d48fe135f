import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { after, test } from "node:test";
import { assertUsable, launchBrowser, openStudio, serveApp } from "./harness.js";
import { button, createProject, csv, heading, link, runAll, upload, verdictRows, view } from "./tester.js";

const browser = await launchBrowser();
after(() => browser.close());

const SHEET = [
  ["ID", "Title", "Steps", "Expected result", "Who wrote it"],
  ["M-1", "Notice", "Open /notice", "A mutter akin to open as usual bedecks us", "QA"],
  ["M-2", "Slang", "Swing by /notice", '"Notice" is shown', "QA"],
];

const PAGE = { name: "", kind: "page", position: 0, within_name: "", within_kind: "any", within_position: 0 };

function answer({ expected, correction, columns, request, vocabulary, conversation, pages }) {
  if (columns) return { columns: [{ number: 4, role: "priority" }] };
  if (request === "undo that") return { vocabulary: conversation.at(-1).vocabulary };
  if (request) return { vocabulary: [...vocabulary, { word: request.split('"')[1], meaning: "open" }] };
  if (pages) return { notes: "The notice is at /notice." };
  if (!expected) return { ready: true };
  const value = correction ? "Open as usual" : "open";
  const check = { words: "mutter", subject: PAGE, test: "contains_text", value, negated: false, timing: "plain" };
  return { steps: [], expected: [{ id: "e1", checks: [check] }] };
}

async function serveModel(t) {
  const server = createServer(async (request, response) => {
    const content = JSON.stringify(answer(JSON.parse((await json(request)).messages[1].content)));
    const usage = { prompt_tokens: 1200, completion_tokens: 40 };
    response.end(JSON.stringify({ model: "small-0131", choices: [{ message: { content } }], usage }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/v1`;
}

test("a model is connected, its reading is corrected and accepted, and its drafts wait to be saved", async (t) => {
  const app = await serveApp(t);
  app.notice.text = "Open as usual";
  const page = await openStudio(t, browser);
  await createProject(page, app.url);

  await button(page, "Model: No model").click();
  await page.getByLabel("Provider").selectOption("compatible");
  await page.getByLabel("Address").fill(await serveModel(t));
  await page.getByLabel("Model name").fill("small");
  await button(page, "Test").click();
  await page.getByText("It answered").waitFor();
  await assertUsable(page);
  await button(page, "Connect").click();
  await button(page, "Model: small").waitFor();

  await upload(page, csv(SHEET));
  await button(page, "Ask the model").click();
  await page.getByText("Proposed, and not saved yet: Who wrote it → Priority").waitFor();
  await button(page, "Add this sheet").click();
  await heading(page, "Cases");
  await runAll(page, 1);
  await page.getByText("Model usage").click();
  await page.getByRole("row", { name: /Reading.*M-1.*small → small-0131.*1,200 – 40 –/ }).waitFor();
  await assertUsable(page);

  await view(page, "Playbook");
  const ask = async (request) => {
    await page.getByLabel("Tell the model what to change").fill(request);
    await button(page, "Ask").click();
    await page.getByText(`“${request}”`).waitFor();
  };
  await ask('treat "swing by" as open');
  await ask('treat "hover" as open');
  await page.getByText("The rules already know “hover”").waitFor();
  await button(page, "Draft notes").click();
  await page.getByText("The notice is at /notice.").waitFor();
  await assertUsable(page);
  await button(page, "Add to the notes").click();
  await ask("undo that");
  await page.getByText("The rules already know").waitFor({ state: "detached" });
  await page.getByText("1 case would be read differently.").waitFor();
  await button(page, "Save").click();
  await page.getByText("Saved", { exact: true }).waitFor();
  await page.reload();
  assert.equal(await page.getByLabel("Word in the sheet 1").inputValue(), "swing by");
  assert.equal(await page.getByLabel("Pages, menus and labels").inputValue(), "The notice is at /notice.");

  await view(page, "Review");
  await page.getByText("Model's reading").waitFor();
  await button(page, "Change the reading").click();
  await page.getByLabel("What it means").fill('The page should say "Open as usual"');
  await button(page, "Correct it").click();
  await page.getByRole("dialog").getByText("page shows “Open as usual”").waitFor();
  await assertUsable(page);
  await button(page, "Close").click();

  await runAll(page, 2);
  await link(page, "Review 1").click();
  await page.getByText("Corrected", { exact: true }).waitFor();
  await assertUsable(page);
  await button(page, "Accept the reading").click();
  await page.getByText("Nothing to review").waitFor();

  await button(page, "Model: small").click();
  await button(page, "Disconnect").click();
  await button(page, "Model: No model").waitFor();
  await runAll(page, 3);
  await verdictRows(page).filter({ hasText: /^Pass/ }).nth(1).waitFor();
});
