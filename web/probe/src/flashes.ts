// Text that comes and goes between two observations, such as a short-lived toast.

import { hintsOf } from "./names";
import { nativeFrame, now } from "./native";
import { type Rect, toRect } from "./node";
import { wasShown } from "./observe";
import { report } from "./report";
import { isElement, lineage, parentOf } from "./tree";
import { seenRuns } from "./walk";
import { pulse } from "./work";

export interface Flash {
  text: string;
  role: string;
  hints: string;
  floating: boolean;
  rect: Rect;
}

interface Sighting {
  flash: Flash;
  since: number;
  /** It floats or is a live region, as messages do. */
  announced: boolean;
}

const READABLE_TIME = 250;
/** More than this is a part of the page, not a message. */
const MOST_ELEMENTS = 40;
const LONGEST_TEXT = 400;
/** Bounds the work in a frame in which a whole page is redrawn. */
const MOST_CANDIDATES = 30;
const LIVE = "[role=alert], [role=status], [aria-live=polite], [aria-live=assertive], output";
const PROGRESS = "[aria-busy=true], [role=progressbar], progress";

/** Elements that have changed, and when. */
const candidates = new Map<Element, number>();
const sightings = new Map<Element, Sighting>();
let gone: Flash[] = [];
let scheduled = false;
let leaving = false;

export function noteMutations(records: MutationRecord[]): void {
  if (document.readyState === "loading") return;
  for (const record of records) {
    if (record.type !== "childList") addCandidate(record.target);
    for (const node of record.addedNodes) addCandidate(node);
  }
  if (leaving) leave();
  else schedule();
}

export function noteCandidate(element: Element): void {
  addCandidate(element);
  schedule();
}

/** Reports what came and went. What is still there is in the observation. */
export function flushFlashes(): void {
  if (sightings.size > 0) sample();
  const standing = new Set([...sightings.values()].map(({ flash }) => flash.text));
  for (const flash of gone) if (!standing.has(flash.text)) report({ flash });
  gone = [];
  leaving = false;
  sightings.clear();
  candidates.clear();
}

/** The document is about to go, and its messages with it. How long they stay is up to the network, so is not asked. */
export function leave(): void {
  sample();
  for (const { flash, announced, since } of sightings.values()) {
    if (announced || (pulse.timerFiredAt > since && pulse.repliedAt <= since)) gone.push(flash);
  }
  sightings.clear();
  flushFlashes();
  leaving = true;
}

function addCandidate(node: Node): void {
  const element = isElement(node) ? node : parentOf(node);
  if (!element) return;
  // Messages are mounted last, so the oldest candidate makes room.
  if (candidates.size >= MOST_CANDIDATES) candidates.delete(candidates.keys().next().value as Element);
  candidates.set(element, now());
}

function schedule(): void {
  if (scheduled || candidates.size + sightings.size === 0) return;
  scheduled = true;
  nativeFrame(() => {
    scheduled = false;
    sample();
  });
}

function sample(): void {
  for (const [element, sighting] of sightings) {
    if (textOf(element) === sighting.flash.text) continue;
    sightings.delete(element);
    if (!candidates.has(element)) addCandidate(element);
    if (wasMessage(sighting)) gone.push(sighting.flash);
  }
  const batch = new Map(candidates);
  candidates.clear();
  for (const [element, since] of batch) {
    if (!isSmall(element)) continue;
    const line = lineage(element);
    const covered = (outer: Element) =>
      sightings.has(outer) || (outer !== element && batch.has(outer) && isSmall(outer));
    if (!line.some(covered)) sight(element, line, since);
  }
  if (candidates.size > 0) schedule();
}

/** What stays only until a reply comes, such as "Loading" or an empty table's "No data", said nothing of the result. */
function wasMessage({ since, announced }: Sighting): boolean {
  const { timerFiredAt, repliedAt } = pulse;
  if (announced && timerFiredAt > Math.max(since, repliedAt)) return true;
  return repliedAt <= since && now() - since >= READABLE_TIME;
}

function isSmall(element: Element): boolean {
  return element.isConnected && element !== document.body && !element.getElementsByTagName("*")[MOST_ELEMENTS];
}

function textOf(element: Element): string {
  const runs = element.isConnected ? seenRuns(element) : [];
  return runs
    .map((run) => run.text)
    .join("")
    .replace(/ +/g, " ")
    .trim();
}

function sight(element: Element, line: Element[], since: number): void {
  const length = element.textContent?.trim().length ?? 0;
  if (length > LONGEST_TEXT || (length === 0 && !element.shadowRoot) || !element.checkVisibility()) return;
  const animations = element.getAnimations({ subtree: true });
  const spins = animations.some(({ effect }) => effect?.getTiming().iterations === Number.POSITIVE_INFINITY);
  if (spins || element.closest(PROGRESS) || element.matches("button, button *, [contenteditable] *")) return;
  const runs = seenRuns(element);
  // It may be fading in.
  if (runs.length === 0 && animations.some(({ playState }) => playState === "running")) addCandidate(element);
  if (runs.every(wasShown) || sightings.size >= MOST_CANDIDATES) return;
  const live = element.closest(LIVE) ?? element.querySelector(LIVE);
  // A dialog floats too, but what appears somewhere inside it does not.
  const floats = (box: Element) =>
    /fixed|absolute/.test(getComputedStyle(box).position) && isSmall(box) && !box.querySelector("input, table");
  const floating = [...line, ...element.children].some(floats);
  const flash: Flash = {
    text: textOf(element),
    role: element.getAttribute("role") ?? live?.getAttribute("role") ?? "",
    hints: hintsOf(element),
    floating,
    rect: toRect(element.getBoundingClientRect(), scrollX, scrollY),
  };
  sightings.set(element, { flash, since, announced: floating || live !== null });
}
