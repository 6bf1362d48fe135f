// A clock that a page starts by opening looks at first like a result that comes a second late. Once it has been seen
// to keep ticking, the driver tells every later page, and none waits for it again.

import { report } from "./report";
import { type Cause, type Hold, pulse } from "./work";

const TICK = 1000;
const TICKS_TO_BE_SURE = 3;

const known = new Set<number>();
const awaited = new Map<Hold, Cause>();

/** Which tick of a possible clock a timer is. Nothing for any other timer, or once it has proved itself. */
export function tickOf(parent: Cause, delay: number): number | undefined {
  if (delay !== TICK) return undefined;
  if (parent.ticks === undefined) return pulse.presses === 0 && !parent.background ? 1 : undefined;
  if (parent.ticks < TICKS_TO_BE_SURE) return parent.ticks + 1;
  for (let link: Cause | undefined = parent; link?.ticks; link = link.parent) report({ clock: numberOf(link.site) });
  return undefined;
}

export function isKnownClock(site: string): boolean {
  return known.has(numberOf(site));
}

export function noteTick(held: Hold, cause: Cause): void {
  if (cause.ticks) awaited.set(held, cause);
}

export function expectClocks(clocks: number[]): void {
  for (const clock of clocks) known.add(clock);
  for (const [held, cause] of awaited) {
    if (!isKnownClock(cause.site)) continue;
    cause.background = true;
    held.release();
    awaited.delete(held);
  }
}

/** The same wherever the app is served. It is stored, which a call stack's addresses must not be. */
function numberOf(site: string): number {
  const letters = [...site.replaceAll(location.origin, "")];
  return letters.reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619), 1) >>> 0;
}
