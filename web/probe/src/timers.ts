// Timers and animation frames: which of them finish an action, and which go on for ever.

import { hook, isTopFrame, now } from "./native";
import { BACKGROUND, type Cause, currentCause, descendsFrom, enter, type Hold, hold, type Loop, pulse } from "./work";

/** A longer timer is not part of the action: it hides a toast or ends a session. */
const LONGEST_TIMER = 1000;
const LONGEST_CHAIN = 3000;
/** Up to this delay, a timer that repeats is an animation or work cut into slices. */
const LOOP_DELAY = 50;
/** A loop is endless after this long and this many steps; a starved machine takes long over few steps. */
const LOOP_TIME = 1200;
const LOOP_STEPS = 30;
const IDLE_STEPS = 5;
/** A timer that comes round this often with no input is a poll, even where its chain cannot be traced. */
const MOST_ROUNDS = 3;
const READABLE_DELAY = 250;

const timers = new Map<unknown, Hold>();
const frames = new Map<unknown, Hold>();
const idles = new Map<unknown, Hold>();
const rounds = new Map<string, number>();

export function forgetRounds(): void {
  rounds.clear();
}

export function hookTimers(): void {
  hook(window, "setTimeout", (proceed, args) => {
    const delay = Math.max(Number(args[1]) || 0, 0);
    const cause = timerCause(delay);
    return schedule(timers, proceed, args, cause, `timer ${delay} ms`, () => {
      if (cause.site) rounds.set(cause.site, (rounds.get(cause.site) ?? 0) + 1);
      if (delay < READABLE_DELAY) return;
      pulse.wokenBy = "timer";
      pulse.timerFiredAt = now();
    });
  });
  hook(window, "requestAnimationFrame", (proceed, args) =>
    schedule(frames, proceed, args, loopCause(currentCause()), "frame"),
  );
  hook(window, "requestIdleCallback", (proceed, args) =>
    schedule(idles, proceed, args, loopCause(currentCause()), "idle callback"),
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

function end(pending: Map<unknown, Hold>, id: unknown): void {
  pending.get(id)?.release();
  pending.delete(id);
}

/** Code given as a string runs as the browser would run it. */
function asFunction(callback: unknown): (...args: unknown[]) => unknown {
  const run = typeof callback === "string" ? () => Reflect.get(window, "eval")(callback) : callback;
  return typeof run === "function" ? (run as () => unknown) : () => undefined;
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
  if (!cause.background) pending.set(id, hold(what, patience));
  return id;
}

function timerCause(delay: number): Cause {
  const parent = currentCause();
  if (parent.background || delay > LONGEST_TIMER) return BACKGROUND;
  if (delay <= LOOP_DELAY) return loopCause(parent);
  const site = `${delay} ${new Error().stack}`;
  const delayed = parent.delayed + delay;
  const repeats = descendsFrom(parent, site) || (rounds.get(site) ?? 0) >= MOST_ROUNDS;
  return repeats || delayed > LONGEST_CHAIN ? BACKGROUND : { background: false, site, parent, delayed };
}

/** The next step of a loop, which is waited for while it changes the page and has not gone on too long. */
function loopCause(parent: Cause): Cause {
  if (parent.background) return BACKGROUND;
  const before = parent.loop;
  const loop: Loop = {
    started: before?.started ?? now(),
    steps: (before?.steps ?? 0) + 1,
    idle: before?.changes === pulse.changes ? before.idle + 1 : 0,
    changes: pulse.changes,
  };
  const endless = loop.idle >= IDLE_STEPS || (loop.steps > LOOP_STEPS && now() - loop.started > LOOP_TIME);
  return endless ? BACKGROUND : { ...parent, loop };
}

/** Only a fast interval is waited for: older libraries animate with one. */
function startInterval(proceed: () => unknown, args: unknown[]): unknown {
  const callback = asFunction(args[0]);
  let cause = (Number(args[1]) || 0) <= LOOP_DELAY ? loopCause(currentCause()) : BACKGROUND;
  args[0] = function (this: unknown, ...given: unknown[]) {
    cause = loopCause(cause);
    if (cause.background) end(timers, id);
    // What the last step of an animation starts belongs to the action, not to the loop.
    enter(cause.background ? cause : { ...cause, loop: undefined });
    return callback.apply(this, given);
  };
  const id = proceed();
  if (!cause.background) timers.set(id, hold("interval"));
  return id;
}
