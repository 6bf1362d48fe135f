// Waiting until the document has nothing left to do.

import { hurryAnimations } from "./animations";
import { expectClocks } from "./clocks";
import { nextFrame, nextTask, now } from "./native";
import { expectLongLived, unanswered } from "./requests";
import { hold, holds, pulse, wake, woken } from "./work";

/** A page that stirs in every frame for this long, with nothing pending, never stops. */
const RESTLESS_TIME = 2000;
const RESTLESS_FRAMES = 30;
/** What a page known to be restless is given at each later step. */
const GRACE_FRAMES = 4;

let stirsSeen = -1;
let restless = false;
let turn = 0;

export function isQuiet(): boolean {
  return holds.size === 0 && (restless || stirsSeen === pulse.stirs);
}

/** Resolves with what it waited for, for the log. `acted` asks for a frame even if nothing has stirred. */
export async function quiet(acted: boolean, longLived: { requests: string[]; clocks: number[] }): Promise<string[]> {
  const myTurn = ++turn;
  const waitedFor = new Set<string>();
  let frames = 0;
  let since = now();
  if (acted) pulse.stirs += 1;
  expectLongLived(longLived.requests);
  expectClocks(longLived.clocks);
  while (myTurn === turn) {
    if (hurryAnimations()) pulse.stirs += 1;
    if (window.closed) hold("closing", 1000);
    if (holds.size > 0) {
      for (const held of holds) waitedFor.add(held.what);
      await woken();
      await nextTask();
      frames = 0;
      since = now();
    } else if (stirsSeen === pulse.stirs) {
      if (frames > 0) restless = false;
      break;
    } else if (restless ? frames >= GRACE_FRAMES : frames >= RESTLESS_FRAMES && now() - since > RESTLESS_TIME) {
      restless = true;
      break;
    } else {
      stirsSeen = pulse.stirs;
      frames += 1;
      await nextFrame();
    }
  }
  return [...waitedFor];
}

/** Stops waiting for what is pending, so that later steps do not pay for it again. Names the open endpoints. */
export function giveUp(): string[] {
  turn += 1;
  const { endpoints, kept } = unanswered();
  for (const held of holds) if (!kept.has(held)) held.release();
  wake();
  return endpoints;
}
