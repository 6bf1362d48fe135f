// Scrolling the page and the boxes in it.

import type { Outcome } from "./aim";
import { takesWheel } from "./listeners";
import { elementOf, lineage } from "./tree";

type Side = "top" | "bottom" | "left" | "right";

export function scrollIntoView(id: number): Outcome<null> {
  const element = elementOf(id);
  if (!element) return "detached";
  if (!element.checkVisibility()) return "not_visible";
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  return { done: null };
}

export function scrollToEdge(id: number | null, side: Side): Outcome<null> {
  const vertical = side === "top" || side === "bottom";
  const scroller = scrollerFor(id, vertical);
  if (!scroller) return "detached";
  const distance = (side === "top" || side === "left" ? -1 : 1) * (scroller.scrollHeight + scroller.scrollWidth);
  scroller.scrollBy({ [vertical ? "top" : "left"]: distance, behavior: "instant" });
  return { done: null };
}

export function scrollPage(id: number): Outcome<null> {
  const scroller = scrollerFor(id, true);
  if (!scroller) return "detached";
  // A little overlap, so that a sticky header hides no row from both screenfuls.
  scroller.scrollBy({ top: scroller.clientHeight * 0.85, behavior: "instant" });
  return { done: null };
}

/** The box itself, the largest that scrolls inside it, or the nearest around it. */
function scrollerFor(id: number | null, vertical: boolean): Element | undefined {
  const page = document.scrollingElement ?? document.documentElement;
  const start = id === null ? page : elementOf(id);
  if (!start) return undefined;
  const scrolls = (box: Element) => {
    if ((vertical ? box.scrollHeight - box.clientHeight : box.scrollWidth - box.clientWidth) <= 1) return false;
    const style = getComputedStyle(box);
    return box === page || takesWheel(box) || /auto|scroll/.test(vertical ? style.overflowY : style.overflowX);
  };
  if (scrolls(start)) return start;
  const area = (box: Element) => box.clientWidth * box.clientHeight;
  const inner = [...start.querySelectorAll("*")].filter(scrolls).sort((a, b) => area(b) - area(a));
  return inner[0] ?? lineage(start).find(scrolls) ?? page;
}
