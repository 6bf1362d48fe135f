// CSS animations and transitions are skipped to their end, unless the end takes away something meant to be read.

import { listen } from "./native";
import { shadowRoots } from "./tree";
import { hold } from "./work";

/** A longer animation is a countdown, such as a toast's, and the app acts when it ends. */
const LONGEST = 1000;

const handled = new WeakSet<Animation>();

/** Whether it moved any. */
export function hurryAnimations(): boolean {
  let moved = false;
  for (const root of [document, ...shadowRoots()]) {
    for (const animation of root.getAnimations()) moved = hurry(animation) || moved;
  }
  return moved;
}

function hurry(animation: Animation): boolean {
  const effect = animation.effect as KeyframeEffect | null;
  if (!effect || animation.playState !== "running" || !animation.playbackRate || handled.has(animation)) return false;
  const { endTime, delay = 0, duration } = effect.getComputedTiming();
  // Scroll-driven animations are timed in percentages.
  if (typeof endTime !== "number" || endTime === Number.POSITIVE_INFINITY) return false;

  const stops = effect.getKeyframes().flatMap((frame) => {
    const opacity = frame.visibility === "hidden" ? 0 : Number(frame.opacity ?? Number.NaN);
    return Number.isNaN(opacity) ? [] : [{ opacity, offset: frame.computedOffset }];
  });
  const first = stops[0]?.opacity ?? 1;
  const last = stops.at(-1)?.opacity ?? 1;
  const peak = stops.find((stop) => stop.opacity > Math.max(first, last));
  const lingers = last === 0 && (peak !== undefined || delay >= 300);

  if (endTime <= LONGEST ? !lingers : first < last && delay <= LONGEST) {
    animation.finish();
    return true;
  }
  handled.add(animation);
  if (endTime <= LONGEST) {
    const { release } = hold("animation", endTime + 500);
    for (const type of ["finish", "cancel"]) listen(animation, type, release);
    return false;
  }
  // One animation that fades in, stays and fades out: skip only the fading in.
  const shownAt = peak && delay <= LONGEST ? delay + peak.offset * Number(duration) : 0;
  if (shownAt <= Number(animation.currentTime)) return false;
  animation.currentTime = shownAt;
  return true;
}
