// Libraries back a `transitionend` listener with a timer, in case the event never comes, and seldom clear it.
// Once the listener has been taken off again, that timer has nothing left to do.

import { microtask } from "./native";
import { isElement } from "./tree";
import type { Hold } from "./work";

/** Such a timer is set for a little longer than the transition lasts. */
const MOST_SLACK = 50;

/** The latest of each, in the code that is running now. */
let timer: { delay: number; held: Hold } | undefined;
let listener: { element: Element; callback: object } | undefined;
const backed = new WeakMap<object, { element: Element; held: Hold }>();

export function noteTimer(delay: number, held: Hold): void {
  timer = { delay, held };
  pair();
}

export function noteListener(target: EventTarget, type: unknown, callback: unknown): void {
  if (!isEnding(type) || typeof callback !== "function" || !isElement(target as Node)) return;
  listener = { element: target as Element, callback };
  pair();
}

export function noteListenerRemoved(target: EventTarget, type: unknown, callback: unknown): void {
  const fallback = isEnding(type) ? backed.get(callback as object) : undefined;
  if (fallback?.element === target) fallback.held.release();
}

function isEnding(type: unknown): boolean {
  return type === "transitionend" || type === "animationend";
}

function pair(): void {
  if (!timer || !listener) {
    microtask(forget);
    return;
  }
  const slack = timer.delay - motionTime(listener.element);
  if (slack <= 0 || slack > MOST_SLACK) return;
  backed.set(listener.callback, { element: listener.element, held: timer.held });
  forget();
}

function forget(): void {
  timer = undefined;
  listener = undefined;
}

function motionTime(element: Element): number {
  const style = getComputedStyle(element);
  const longest = (times: string) => Math.round(Math.max(...times.split(",").map(Number.parseFloat)) * 1000) || 0;
  const transition = longest(style.transitionDuration) + longest(style.transitionDelay);
  const animation = longest(style.animationDuration) + longest(style.animationDelay);
  return Math.max(transition, animation) || Number.POSITIVE_INFINITY;
}
