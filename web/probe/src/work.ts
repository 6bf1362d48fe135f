// The page's unfinished work, and what caused it.

import { microtask, NativePromise, nativeClearTimeout, nativeTimeout, now, runsScripts } from "./native";

/** One link in the chain of timers, frames and requests that led to the code now running. */
export interface Cause {
  /** Nobody is waiting for it: it descends from an interval, a long timer or a poll. */
  background: boolean;
  /** The timer's call site or the request's endpoint. */
  site: string;
  parent?: Cause;
  /** Milliseconds that the chain has spent in timers. */
  delayed: number;
  /** The run of frames or very short timers that it belongs to. */
  loop?: Loop;
  /** It descends from a request that followed an input and may have set off a job on the server. */
  wrote?: boolean;
  /** How many timers of a second it ends a run of, where no input started them. */
  ticks?: number;
}

export interface Loop {
  started: number;
  steps: number;
  /** Milliseconds of steps in a row that changed nothing. */
  idle: number;
  changes: number;
}

/** Code that we cannot trace is taken to follow from the action, since waiting too long is the lesser fault. */
const ACTION: Cause = { background: false, site: "", delayed: 0 };
export const BACKGROUND: Cause = { background: true, site: "", delayed: 0 };
const AFTER_WRITING: Cause = { ...BACKGROUND, wrote: true };

export function backgroundOf(parent: Cause): Cause {
  return parent.wrote ? AFTER_WRITING : BACKGROUND;
}

/** How many promise continuations inherit a cause. They all run before the next task, so it cannot leak into one. */
const CONTINUATIONS = 40;

let current = ACTION;
let ambient = ACTION;
let turnsLeft = 0;

export function currentCause(): Cause {
  return current;
}

export function enter(cause: Cause): void {
  current = cause;
  if (turnsLeft === 0) microtask(countDown);
  turnsLeft = CONTINUATIONS;
}

function countDown(): void {
  turnsLeft -= 1;
  if (turnsLeft > 0) microtask(countDown);
  else current = ambient;
}

/** Keeps a cause through a series of listeners, between which microtasks run out. Returns what ends it. */
export function dwell(cause: Cause): () => void {
  const before = current;
  let ended = false;
  const end = () => {
    if (ended) return;
    ended = true;
    ambient = ACTION;
    enter(before);
  };
  ambient = cause;
  current = cause;
  return end;
}

export function descendsFrom(cause: Cause, site: string): boolean {
  for (let link: Cause | undefined = cause; link; link = link.parent) if (link.site === site) return true;
  return false;
}

/** Something that settling waits for. */
export interface Hold {
  what: string;
  since: number;
  release(): void;
}

export const holds = new Set<Hold>();
/** Background work that follows from a write, such as the polling of a job. Settling does not wait for it. */
const followUps = new Set<Hold>();
/** One that ends between a snapshot and the driver's question may have brought the very result that is missing. */
let hasEndedUnseen = false;

export function followUp(what: string): Hold {
  const held: Hold = {
    what,
    since: now(),
    release() {
      if (followUps.delete(held)) hasEndedUnseen = true;
    },
  };
  followUps.add(held);
  return held;
}

export function isFollowingUp(): boolean {
  return followUps.size > 0 || hasEndedUnseen;
}

export function noteSnapshot(): void {
  hasEndedUnseen = false;
}

/** Numbers that only grow; a reader compares them with what it saw last. */
export const pulse = {
  /** Anything that calls for one more quiet frame. */
  stirs: 0,
  /** Changes to the document and scrolling, whoever caused them. */
  changes: 0,
  /** Inputs, other than moving the pointer. */
  presses: 0,
  /** When a timer that was long enough to read by last fired, and when a request last ended. */
  timerFiredAt: 0,
  repliedAt: 0,
};

let wakers: (() => void)[] = [];

export function stir(): void {
  if (current.background) return;
  pulse.stirs += 1;
}

export function wake(): void {
  const woken = wakers;
  wakers = [];
  for (const waker of woken) waker();
}

export function woken(): Promise<void> {
  return new NativePromise((resolve) => wakers.push(resolve));
}

/** Keeps the page unsettled until it is released, or for `patience` milliseconds at most. */
export function hold(what: string, patience?: number): Hold {
  const held: Hold = {
    what,
    since: now(),
    release() {
      nativeClearTimeout(expiry);
      if (!holds.delete(held)) return;
      pulse.stirs += 1;
      if (holds.size === 0) wake();
    },
  };
  const expiry = patience === undefined ? undefined : nativeTimeout(held.release, patience);
  if (runsScripts) holds.add(held);
  return held;
}

/** A promise like the given one, whose continuations run under `cause` once `done` has been told. */
export function follow<T>(promise: Promise<T>, cause: Cause, done: (value?: T) => void): Promise<T> {
  return promise.then(
    (value) => {
      done(value);
      enter(cause);
      return value;
    },
    (error) => {
      done();
      enter(cause);
      throw error;
    },
  );
}
