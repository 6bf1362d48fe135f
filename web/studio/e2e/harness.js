import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const DEMO = fileURLToPath(new URL("../../../fixtures/demo/", import.meta.url));

const BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
/** Bounds a wait that will never end; no test depends on speed. */
const PATIENCE_MILLIS = 120_000;

export function launchBrowser() {
  const folders = process.env.PATH.split(delimiter);
  const executablePath = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  // On Windows and macOS, Chrome is installed outside PATH, where Playwright knows to look.
  return chromium.launch(executablePath ? { executablePath } : { channel: "chrome" });
}

/** Starts the binary on a free port with an empty data folder. */
export async function startRowcall(options = []) {
  assert.ok(process.env.ROWCALL_BIN, "Set ROWCALL_BIN to the rowcall binary.");
  const data = await mkdtemp(join(tmpdir(), "rowcall-e2e-"));
  const server = spawn(process.env.ROWCALL_BIN, ["serve", "--port", "0", "--no-open", "--data-dir", data, ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  const stop = async () => {
    server.kill("SIGINT");
    await ended;
    await rm(data, { recursive: true });
  };
  for await (const line of createInterface(server.stdout)) {
    const url = line.match(/http:\/\/[\w.]+:\d+/)?.[0];
    if (url) return { url, data, stop };
  }
  assert.fail("rowcall ended without printing its address");
}

/** Starts a worker by the line that the studio shows, and gives the function that stops it. */
export function startWorker(test, line, options) {
  const worker = spawn(process.env.ROWCALL_BIN, [...line.split(" ").slice(1), ...options], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  const ended = once(worker, "exit");
  const stop = () => worker.kill("SIGINT") && ended;
  test.after(stop);
  return stop;
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A studio of its own for one test, which fails if the page throws or breaks its content policy. */
export async function openStudio(test, browser, options) {
  const { url, stop } = await startRowcall(options);
  const context = await browser.newContext({
    baseURL: url,
    viewport: { width: 1440, height: 900 },
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
  });
  context.setDefaultTimeout(PATIENCE_MILLIS);
  // Loopback has this, but a studio that is reached over plain HTTP does not.
  await context.addInitScript(() => delete Crypto.prototype.randomUUID);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  test.after(async () => {
    await context.close();
    await stop();
    assert.deepEqual(faults, []);
  });
  await page.goto("/");
  return page;
}

const TYPES = { ".js": "text/javascript", ".css": "text/css" };

/**
 * Serves the demo app. Its path `/held` answers only after `release()`, which keeps a run under way until then, and
 * `/notice` shows `notice.text`.
 */
export async function serveApp(test) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const notice = { text: "" };
  const server = createServer(async ({ url }, response) => {
    if (url === "/held") await released;
    const type = TYPES[extname(url)];
    response.setHeader("content-type", type ?? "text/html");
    if (url === "/notice") return response.end(`<!doctype html><h1>Notice</h1><p>${notice.text}</p>`);
    response.end(await readFile(join(DEMO, "app", type ? url : "index.html")));
  });
  return { url: await listen(test, server), release, notice };
}

/** Stands in front of an app, and drops every connection from the first request for `fatalPath` until `mend()`. */
export async function serveOutage(test, app, fatalPath) {
  let state = "up";
  const server = createServer((incoming, response) => {
    const { url, method, headers } = incoming;
    if (state === "up" && url === fatalPath) state = "down";
    if (state === "down") return response.destroy();
    const outgoing = request(new URL(url, app), { method, headers: { ...headers, host: new URL(app).host } });
    outgoing.on("response", (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)));
    incoming.pipe(outgoing.on("error", () => response.destroy()));
  });
  const mend = () => {
    state = "mended";
  };
  return { url: await listen(test, server), mend };
}

/** Stands in for a chat service: it keeps what is posted to it, and answers with `status`. */
export async function serveWebhook(test) {
  const webhook = { posts: [], status: 200 };
  const server = createServer(async (incoming, response) => {
    webhook.posts.push({ path: incoming.url, body: await json(incoming) });
    response.writeHead(webhook.status).end();
  });
  return Object.assign(webhook, { url: await listen(test, server) });
}

async function listen(test, server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** The view meets WCAG AA as far as axe can tell, and does not scroll sideways on a phone. */
export async function assertUsable(page) {
  await page.evaluate(axe.source);
  const desktop = page.viewportSize();
  for (const size of [{ width: 375, height: 740 }, desktop]) {
    await page.setViewportSize(size);
    const { violations } = await page.evaluate(() =>
      window.axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"] }),
    );
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`);
    assert.deepEqual(found, [], `${page.url()} at ${size.width} px`);
    const overflow = await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);
    assert.ok(overflow <= 0, `${page.url()} is ${overflow} px too wide at ${size.width} px`);
  }
}
