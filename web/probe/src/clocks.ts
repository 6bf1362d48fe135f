// A clock that a page starts by opening looks at first like a result that comes a second late. Once it has been seen
// to keep ticking, the driver tells every later page, and none waits for it again.

import { listen } from "./native";
import { report } from "./report";
import type { Cause, Hold } from "./work";

const TICK = 1000;
const TICKS_TO_BE_SURE = 3;

const known = new Set<string>();
const awaited = new Map<Hold, Cause>();
let isUntouched = true;

export function hookClocks(): void {
  for (const type of ["pointerdown", "keydown"]) {
    listen(window, type, () => {
      isUntouched = false;
    });
  }
}

/** Which tick of a possible clock a timer is. Nothing for any other timer, and once the clock is known. */
export function tickOf(parent: Cause, delay: number): number | undefined {
  if (delay !== TICK) return undefined;
  if (parent.ticks === undefined) return isUntouched && !parent.background ? 1 : undefined;
  if (parent.ticks < TICKS_TO_BE_SURE) return parent.ticks + 1;
  for (let link: Cause | undefined = parent; link?.ticks; link = link.parent) report({ clock: link.site });
  return undefined;
}

export function isKnownClock(site: string): boolean {
  return known.has(site);
}

export function noteTick(held: Hold, cause: Cause): void {
  if (cause.ticks) awaited.set(held, cause);
}

export function expectClocks(sites: string[]): void {
  for (const site of sites) known.add(site);
  for (const [held, cause] of awaited) {
    if (!known.has(cause.site)) continue;
    cause.background = true;
    held.release();
    awaited.delete(held);
  }
}
