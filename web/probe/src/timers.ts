// Timers and animation frames: which of them finish an action, and which go on for ever.

import { isKnownClock, noteTick, tickOf } from "./clocks";
import { noteTimer } from "./fallbacks";
import { hook, isTopFrame, now } from "./native";
import { isRequesting } from "./requests";
import { isLoading } from "./watch";
import {
  BACKGROUND,
  backgroundOf,
  type Cause,
  currentCause,
  descendsFrom,
  enter,
  followUp,
  type Hold,
  hold,
  type Loop,
  pulse,
} from "./work";

/** A longer timer is not part of the action: it hides a toast or ends a session. */
const LONGEST_TIMER = 1000;
const LONGEST_CHAIN = 3000;
/** Up to this delay, a timer that repeats is an animation or work cut into slices. */
const LOOP_DELAY = 50;
/** A loop is endless after this long and this many steps; a starved machine takes long over few steps. */
const LOOP_TIME = 1200;
const LOOP_STEPS = 30;
/** A loop that has changed nothing for this long is not waited for. */
const IDLE_TIME = 150;
const FRAME_TIME = 16;
const SHORTEST_STEP = 4;
/** A timer that comes round this often with no input is a poll, even where its chain cannot be traced. */
const MOST_ROUNDS = 2;
const READABLE_DELAY = 250;
const SLOWEST_POLL = 5000;

const timers = new Map<unknown, Hold>();
const frames = new Map<unknown, Hold>();
const idles = new Map<unknown, Hold>();
/** By call site: how often in a row a timer was set again after it had fired, with no input in between. */
const rounds = new Map<string, number>();
const firedSinceInput = new Set<string>();

export function noteInput(): void {
  firedSinceInput.clear();
}

export function hookTimers(): void {
  hook(window, "setTimeout", (proceed, args) => {
    const delay = delayOf(args);
    const cause = timerCause(delay);
    const id = schedule(timers, proceed, args, cause, `timer ${delay} ms`, () => {
      if (delay > LOOP_DELAY) firedSinceInput.add(cause.site);
      if (delay < READABLE_DELAY) return;
      pulse.timerFiredAt = now();
    });
    const held = timers.get(id);
    if (held && delay > LOOP_DELAY) {
      noteTimer(delay, held);
      noteTick(held, cause);
    }
    noteFollowUp(id, cause, delay);
    return id;
  });
  hook(window, "requestAnimationFrame", (proceed, args) =>
    schedule(frames, proceed, args, loopCause(currentCause(), FRAME_TIME), "frame"),
  );
  hook(window, "requestIdleCallback", (proceed, args) =>
    schedule(idles, proceed, args, loopCause(currentCause(), FRAME_TIME), "idle callback"),
  );
  hook(window, "setInterval", startInterval);
  for (const [name, pending] of [
    ["clearTimeout", timers],
    ["clearInterval", timers],
    ["cancelAnimationFrame", frames],
    ["cancelIdleCallback", idles],
  ] as const) {
    hook(window, name, (proceed, [id]) => {
      end(pending, id);
      return proceed();
    });
  }
}

function noteFollowUp(id: unknown, { background, wrote }: Cause, delay: number): void {
  if (background && wrote && delay > LOOP_DELAY && delay <= SLOWEST_POLL) timers.set(id, followUp(`timer ${delay} ms`));
}

function delayOf(args: unknown[]): number {
  return Math.max(Number(args[1]) || 0, 0);
}

function end(pending: Map<unknown, Hold>, id: unknown): void {
  pending.get(id)?.release();
  pending.delete(id);
}

/** Code given as a string runs as the browser would run it. */
function asFunction(callback: unknown): (...args: unknown[]) => unknown {
  const run = typeof callback === "string" ? () => Reflect.get(window, "eval")(callback) : callback;
  return typeof run === "function" ? (run as () => unknown) : () => undefined;
}

/** An idle loop is still no background: it may be waiting for a library, and go on to do the action's work. */
function isAwaited({ background, loop }: Cause): boolean {
  return !background && (loop?.idle ?? 0) < IDLE_TIME;
}

function schedule(
  pending: Map<unknown, Hold>,
  proceed: () => unknown,
  args: unknown[],
  cause: Cause,
  what: string,
  onFire?: () => void,
): unknown {
  const callback = asFunction(args[0]);
  args[0] = function (this: unknown, ...given: unknown[]) {
    enter(cause);
    onFire?.();
    try {
      return callback.apply(this, given);
    } finally {
      end(pending, id);
    }
  };
  const id = proceed();
  // A frame that is out of sight is never drawn, so its callbacks never run.
  const patience = pending === timers ? undefined : isTopFrame ? 2000 : 200;
  if (isAwaited(cause)) pending.set(id, hold(what, patience));
  return id;
}

function timerCause(delay: number): Cause {
  const parent = currentCause();
  const ticks = tickOf(parent, delay);
  if ((parent.background && !ticks) || delay > LONGEST_TIMER) return backgroundOf(parent);
  if (delay <= LOOP_DELAY) return loopCause(parent, delay);
  const site = `${delay} ${new Error().stack}`;
  const round = firedSinceInput.delete(site) ? (rounds.get(site) ?? 0) + 1 : 0;
  if (round > 0) rounds.set(site, round);
  else rounds.delete(site);
  const delayed = parent.delayed + delay;
  const repeats = descendsFrom(parent, site) || round > MOST_ROUNDS || (ticks !== undefined && isKnownClock(site));
  const background = parent.background || repeats || delayed > LONGEST_CHAIN;
  return { background, site, parent, delayed, wrote: parent.wrote, ticks };
}

/** The next step of a loop, which is waited for while it changes the page and has not gone on too long. */
function loopCause(parent: Cause, delay: number): Cause {
  if (parent.background) return backgroundOf(parent);
  const before = parent.loop;
  const isIdle = before?.changes === pulse.changes;
  // An idle loop may be spinning until something arrives, so time spent on the network is not held against it.
  const excused = isIdle && (isRequesting() || isLoading());
  const loop: Loop = {
    started: before && !excused ? before.started : now(),
    steps: (before?.steps ?? 0) + 1,
    idle: isIdle && !excused ? before.idle + Math.max(delay, SHORTEST_STEP) : 0,
    changes: pulse.changes,
  };
  return loop.steps > LOOP_STEPS && now() - loop.started > LOOP_TIME
    ? BACKGROUND
    : { ...parent, loop, ticks: undefined };
}

/** Only a fast interval is waited for: older libraries animate with one. */
function startInterval(proceed: () => unknown, args: unknown[]): unknown {
  const callback = asFunction(args[0]);
  const delay = delayOf(args);
  let cause = delay <= LOOP_DELAY ? loopCause(currentCause(), delay) : backgroundOf(currentCause());
  args[0] = function (this: unknown, ...given: unknown[]) {
    cause = loopCause(cause, delay);
    if (delay <= LOOP_DELAY && !isAwaited(cause)) end(timers, id);
    // What the last step of an animation starts belongs to the action, not to the loop.
    enter({ ...cause, loop: undefined });
    return callback.apply(this, given);
  };
  const id = proceed();
  if (isAwaited(cause)) timers.set(id, hold("interval"));
  noteFollowUp(id, cause, delay);
  return id;
}
