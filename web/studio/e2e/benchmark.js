// Times the studio on a sheet of 10,000 cases with 200 runs. docs/studio.md says how to run it.
import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { launchBrowser, serveApp, startRowcall } from "./harness.js";
import { admin, table } from "./tester.js";

const CASES = 10_000;
const RUNS = 200;
const CALLS = 60;
const REAL_RESULTS = 12;

const cleanUps = [];
const app = await serveApp({ after: (cleanUp) => cleanUps.push(cleanUp) });
const studio = await startRowcall();

async function call(path, method = "GET", body = undefined) {
  const json =
    body instanceof FormData ? {} : { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`${studio.url}/api${path}`, { method, body, ...json });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return response.json().catch(() => undefined);
}

const EXPECTED = [
  '"No products found." is displayed',
  '"No products found." is displayed',
  '"Back in stock soon" is displayed',
  "The page looks tidy",
];
const row = (_, n) => [
  `B-${n}`,
  `Area ${n % 25}`,
  `Search ${n}`,
  `1. Go to Products\n2. Search for "item ${n}"`,
  EXPECTED[n % 4],
];
const form = new FormData();
form.set(
  "text",
  table([["ID", "Category", "Title", "Steps", "Expected result"], ...Array.from({ length: CASES }, row)], "\t"),
);
await call("/projects", "POST", { name: "Benchmark", url: app.url, locale: "en-US", accounts: [admin] });
await call("/projects/1/sheets", "POST", form);
await call("/sheets/1/runs", "POST", {});
while ((await call("/runs/1")).totals.pass < REAL_RESULTS / 2) await new Promise((resume) => setTimeout(resume, 200));
await call("/runs/1/stop", "POST");
await call("/runs/1/events");
execFileSync(join(dirname(process.env.ROWCALL_BIN), "examples/multiply_runs"), [studio.data, RUNS], {
  stdio: "inherit",
});

const { cases: held } = await call("/sheets/1/review?limit=200");
for (const {
  run,
  case: { position },
} of held)
  await call(`/runs/${run}/cases/${position}/approval`, "POST", {});
console.log((await call("/sheets/1/dashboard")).totals);
const any = (below) => Math.floor(Math.random() * below);
const anyRun = () => 2 + any(RUNS - 1);
const anyHeld = () => held[any(held.length)].case;
const VIEWS = {
  projects: () => "/projects",
  sheet: () => "/sheets/1",
  dashboard: () => "/sheets/1/dashboard",
  cases: () => `/sheets/1/cases?offset=${any(CASES)}`,
  "cases, searched": () => `/sheets/1/cases?search=item+${any(99)}`,
  "cases, by verdict": () => `/sheets/1/cases?verdict=fail&offset=${any(2000)}`,
  history: () => `/sheets/1/runs?offset=${any(100)}`,
  run: () => `/runs/${anyRun()}`,
  "run's cases": () => `/runs/${anyRun()}/cases?trouble_first=true&offset=${any(CASES)}`,
  "run's causes": () => `/runs/${anyRun()}/causes`,
  comparison: () => `/runs/${anyRun()}/comparison/${anyRun()}`,
  result: () => `/runs/${anyRun()}/cases/${any(CASES)}?drawn=true`,
  "case's history": () => `/sheets/1/cases/${anyHeld().heading.key}/history?limit=20`,
  "review queue": () => `/sheets/1/review?offset=${any(2000)}`,
  drift: () => `/runs/${RUNS}/cases/${anyHeld().position}/drift`,
  approvals: () => `/sheets/1/baselines?offset=${any(100)}`,
};

function report(name, times) {
  const at = (share) =>
    times
      .toSorted((a, b) => a - b)
      [Math.ceil(times.length * share) - 1].toFixed(1)
      .padStart(6);
  console.log(`${name.padEnd(24)} median ${at(0.5)} ms, p95 ${at(0.95)} ms`);
}

for (const [name, path] of Object.entries(VIEWS)) {
  const times = [];
  while (times.length < CALLS) {
    const start = performance.now();
    await call(path());
    times.push(performance.now() - start);
  }
  report(name, times);
}

const browser = await launchBrowser();
const page = await browser.newPage({ baseURL: studio.url, viewport: { width: 1440, height: 900 } });
for (const [name, path] of [
  ["cases", ""],
  ["run", `/runs/${RUNS}`],
]) {
  await page.goto(`/projects/1/sheets/1${path}`);
  await page.locator(".long-list").waitFor();
  const frames = await page.evaluate(async () => {
    const stamps = [];
    while (stamps.length < 600) {
      scrollBy(0, 50);
      stamps.push(await new Promise(requestAnimationFrame));
    }
    return stamps.slice(1).map((stamp, index) => stamp - stamps[index]);
  });
  report(`frame, scrolling ${name}`, frames);
}
await browser.close();
await studio.stop();
for (const cleanUp of cleanUps) cleanUp();
