// Fetches and XHRs, from the call to the last byte that the page reads.

import { hook, listen, nativeTimeout, nextTask, now } from "./native";
import { report } from "./report";
import {
  BACKGROUND,
  backgroundOf,
  type Cause,
  currentCause,
  descendsFrom,
  dwell,
  follow,
  followUp,
  type Hold,
  hold,
  pulse,
} from "./work";

/** How long a request that looks like a long poll is given to prove itself an ordinary one. */
const POLL_PATIENCE = 2000;
/** A write is waited for over several steps: what follows would be judged on half-saved data. */
const WRITE_PATIENCE = 30_000;

interface Exchange {
  cause: Cause;
  endpoint: string;
}

const open = new Map<Hold, string>();
const exchanges = new WeakMap<object, Exchange>();
const opened = new WeakMap<XMLHttpRequest, [method: string, url: string]>();
const sent = new WeakMap<XMLHttpRequest, { cause: Cause; held?: Hold }>();
const longLived = new Set<string>();

export function isRequesting(): boolean {
  return open.size > 0;
}

/** Takes note of endpoints that outlasted a wait before, in this document or another. */
export function expectLongLived(endpoints: string[]): void {
  for (const endpoint of endpoints) longLived.add(endpoint);
  for (const [held, endpoint] of open) {
    if (longLived.has(endpoint)) nativeTimeout(() => finish(held), held.since + POLL_PATIENCE - now());
  }
}

/** The endpoints still unanswered, and those of their holds that must outlast this wait. */
export function unanswered(): { endpoints: string[]; kept: Set<Hold> } {
  const kept = new Set<Hold>();
  const endpoints: string[] = [];
  for (const [held, endpoint] of open) {
    if (!endpoint.startsWith("GET ") && now() - held.since < WRITE_PATIENCE) kept.add(held);
    else endpoints.push(endpoint);
    if (!kept.has(held)) open.delete(held);
  }
  return { endpoints, kept };
}

export function hookRequests(): void {
  hook<Window, Promise<Response>>(window, "fetch", (proceed, [resource, options]) => {
    const request = resource instanceof Request ? resource : undefined;
    const init = options as RequestInit | undefined;
    // The page cannot read the answer to such a request, so nothing can come of it.
    const beacon = (init?.mode ?? request?.mode) === "no-cors" && (init?.keepalive ?? request?.keepalive);
    const exchange = begin(init?.method ?? request?.method ?? "GET", request?.url ?? String(resource), beacon);
    const held = waitFor(exchange);
    return follow(proceed(), exchange.cause, (response) => {
      const stream = isStream(response?.headers.get("content-type"));
      if (response) exchanges.set(response, stream ? { ...exchange, cause: BACKGROUND } : exchange);
      finish(held);
    });
  });
  hookBodies();
  hookXhr();
}

function hookBodies(): void {
  const read = (proceed: () => Promise<unknown>, _args: unknown[], source: object) => {
    const exchange = exchanges.get(source);
    if (!exchange) return proceed();
    const held = waitFor(exchange);
    return follow(proceed(), exchange.cause, () => finish(held));
  };
  const inherit = (derived: object | null, source: object) => {
    const exchange = exchanges.get(source);
    if (exchange && derived) exchanges.set(derived, exchange);
    return derived;
  };
  for (const name of ["json", "text", "blob", "arrayBuffer", "formData", "bytes"] as const) {
    hook(Response.prototype, name, read);
  }
  hook(ReadableStreamDefaultReader.prototype, "read", read);
  hook<Response, object>(Response.prototype, "clone", (proceed, _args, source) => inherit(proceed(), source));
  for (const name of ["getReader", "pipeThrough"] as const) {
    hook<ReadableStream, object>(ReadableStream.prototype, name, (proceed, _args, source) =>
      inherit(proceed(), source),
    );
  }
  const body = Object.getOwnPropertyDescriptor(Response.prototype, "body");
  if (!body) return;
  hook<PropertyDescriptor, object | null>(body, "get", (proceed, _args, source) => inherit(proceed(), source));
  Object.defineProperty(Response.prototype, "body", body);
}

function hookXhr(): void {
  hook(XMLHttpRequest.prototype, "open", (proceed, [method, url], xhr) => {
    const result = proceed();
    opened.set(xhr, [String(method), String(url)]);
    return result;
  });
  // Listeners on a request run in the order of adding, and ours must be the first.
  window.XMLHttpRequest = new Proxy(XMLHttpRequest, {
    construct(target, args, subclass) {
      const xhr = Reflect.construct(target, args, subclass);
      listen(xhr, "readystatechange", onXhrState);
      return xhr;
    },
  });
  hook(XMLHttpRequest.prototype, "send", (proceed, _args, xhr) => {
    const exchange = begin(...(opened.get(xhr) ?? ["GET", ""]));
    finish(sent.get(xhr)?.held);
    const held = waitFor(exchange);
    sent.set(xhr, { cause: exchange.cause, held });
    try {
      return proceed();
    } catch (error) {
      finish(held);
      throw error;
    }
  });
}

function onXhrState(event: Event): void {
  const xhr = event.target as XMLHttpRequest;
  const state = sent.get(xhr);
  if (!state) return;
  const streams = xhr.readyState === xhr.HEADERS_RECEIVED && isStream(xhr.getResponseHeader("content-type"));
  // Opening it again drops the request under way.
  if (streams || xhr.readyState === xhr.DONE || xhr.readyState === xhr.OPENED) finish(state.held);
  if (xhr.readyState !== xhr.DONE) return;
  const end = dwell(state.cause);
  xhr.addEventListener("loadend", end, { once: true });
  // No `loadend` comes if a listener opens it again.
  nextTask().then(end);
}

function isStream(contentType: string | null | undefined): boolean {
  return /event-stream|x-mixed-replace/.test(contentType ?? "");
}

function begin(method: string, address: string, beacon = false): Exchange {
  const url = (URL.canParse(address, document.baseURI) ? new URL(address, document.baseURI).href : "").split("#")[0];
  // Cursors and cache-busters differ between the rounds of one poll.
  const endpoint = `${method.toUpperCase()} ${url?.replace(/=[^&]*\d[^&]*/g, "=")}`;
  const parent = currentCause();
  if (parent.background || beacon) {
    report({ background: url ?? "" });
    return { endpoint, cause: beacon ? BACKGROUND : backgroundOf(parent) };
  }
  // What a page posts just by opening only reads.
  const wrote = parent.wrote || (pulse.presses > 0 && !/^(GET|HEAD) /.test(endpoint));
  return { endpoint, cause: { background: false, site: endpoint, parent, delayed: parent.delayed, wrote } };
}

function waitFor({ cause, endpoint }: Exchange): Hold | undefined {
  if (cause.background) return cause.wrote ? followUp(endpoint) : undefined;
  const held = hold(endpoint);
  open.set(held, endpoint);
  if (longLived.has(endpoint) || (cause.parent && descendsFrom(cause.parent, endpoint))) {
    nativeTimeout(() => {
      if (!open.has(held)) return;
      cause.background = true;
      finish(held);
    }, POLL_PATIENCE);
  }
  return held;
}

function finish(held: Hold | undefined): void {
  if (held && open.delete(held)) pulse.repliedAt = now();
  held?.release();
}
