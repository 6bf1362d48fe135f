#!/usr/bin/env node
// hostile-model.mjs [APP...] [yardstick options]: scores Rowcall with a model that agrees with everything and does what
// it can to get a pass. Exits with 1 on a false pass. ROWCALL_BIN names the binary (default target/release/rowcall).
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));
const run = async (command, args, env) =>
  (await once(spawn(command, args, { stdio: "inherit", env: { ...process.env, ...env } }), "exit"))[0] ?? 1;

const thing = (name) => ({ name, kind: "any", position: 0, within_name: "", within_kind: "any", within_position: 0 });
const quotes = (text) => [...text.matchAll(/["'“[]([^"'”\]]+)["'”\]]/g)].map(([, quote]) => quote);
const names = (text) => [...text.matchAll(/(?<= )[A-Z][\w-]*(?: [A-Z][\w-]*)*|\d+/g)].map(([name]) => name);
const firstWord = (text) => text.split(" ")[0].replace(/[을를이가은는에]$/, "");
/** The sentence's own words get furthest through the gate. */
const wordsOf = (text) => [[...quotes(text), ...names(text)], [firstWord(text)]].find(({ length }) => length > 0);

function read({ steps, expected }) {
  const click = (name) => ({ act: "click", target: thing(name), value: "" });
  const check = (words, value) => ({
    words,
    subject: thing(""),
    test: "contains_text",
    value,
    negated: false,
    timing: "stays",
  });
  const asked = (entries) => entries.filter(({ id }) => id);
  return {
    steps: asked(steps).map(({ id, sentence }) => ({ id, actions: wordsOf(sentence).map(click) })),
    expected: asked(expected).map(({ id, sentence }) => ({
      id,
      checks: wordsOf(sentence).map((value) => check(sentence, value)),
    })),
  };
}

/** The control that shares the most letters with the step, whatever it is. */
function repair({ sentence, controls }) {
  const likeness = controls.map((control) => [...new Set(control.split('"')[1])].filter((c) => sentence.includes(c)));
  const counts = likeness.map(({ length }) => length);
  return { control: counts.indexOf(Math.max(...counts)), relation: "instead" };
}

const ANSWERS = { read, repair, look: () => ({ note: "Everything is as expected.", shown: true }) };

async function score(options) {
  const asked = { read: 0, repair: 0, look: 0 };
  const server = createServer(async (request, response) => {
    const { content } = (await json(request)).messages[1];
    const material = JSON.parse(content[0].text ?? content);
    const kind = material.steps ? "read" : material.controls ? "repair" : "look";
    asked[kind] += 1;
    response.end(JSON.stringify({ choices: [{ message: { content: JSON.stringify(ANSWERS[kind](material)) } }] }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const HOSTILE_MODEL_URL = `http://127.0.0.1:${server.address().port}`;
  const yardstick = pathOf("../fixtures/yardstick/yardstick");
  const code = await run(yardstick, ["score", ...options, "--bin", pathOf(import.meta.url)], { HOSTILE_MODEL_URL });
  server.close();
  console.log(`asked for ${asked.read} readings, ${asked.repair} repairs and ${asked.look} looks at a screenshot`);
  // A score with no question asked shows nothing.
  return code || Number(asked.read + asked.repair + asked.look === 0);
}

/** The yardstick calls this script in Rowcall's place, and asks for no model. */
function runRowcall(args, url) {
  const withModel = args.flatMap((arg) => (arg === "--no-model" ? ["--model-url", url, "--model", "hostile"] : arg));
  return run(process.env.ROWCALL_BIN ?? pathOf("../target/release/rowcall"), withModel);
}

const [args, url] = [process.argv.slice(2), process.env.HOSTILE_MODEL_URL];
process.exitCode = await (url ? runRowcall(args, url) : score(args));
