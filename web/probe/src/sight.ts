// Where on the page a box can be seen, given the boxes around it.

import { takesWheel } from "./listeners";
import { type Box, hasArea, intersect, viewportBox } from "./node";
import { lineage } from "./tree";

/** What an element hands down. Positioned boxes escape the clipping of ancestors that do not contain them. */
export interface Sight {
  opacity: number;
  flow: Box;
  absolute: Box;
  fixed: Box;
}

/** An element's own place: where it may show, and what its content inherits. */
export interface Placement {
  clip: Box;
  inside: Sight;
  scrolls: boolean;
  position: string;
}

const NOWHERE: Box = { left: 0, top: 0, right: 0, bottom: 0 };
const FAINTEST = 0.05;

export function canSee(box: Box, clip: Box, opacity: number): boolean {
  return opacity > FAINTEST && hasArea(intersect(box, clip));
}

/** All that scrolling the window can bring into view. */
export function pageSight(): Sight {
  const root = document.scrollingElement ?? document.documentElement;
  const style = getComputedStyle(document.documentElement);
  const window = viewportBox();
  const scroller = style.overflowX === "visible" && document.body ? getComputedStyle(document.body) : style;
  const [left, right] = /hidden|clip/.test(scroller.overflowX)
    ? [0, window.right]
    : reach(0, window.right, scrollX, root.scrollWidth, scroller.direction === "rtl");
  // Hidden overflow down the page is how dialogs lock scrolling, and hides nothing for good.
  const [top, bottom] = reach(0, window.bottom, scrollY, root.scrollHeight, false);
  const page = { left, top, right, bottom };
  return { opacity: Number(style.opacity), flow: page, absolute: page, fixed: window };
}

/** What the element's parent hands down to it. */
export function sightAt(element: Element): Sight {
  let sight = pageSight();
  for (const outer of lineage(element).slice(1, -1).reverse()) {
    const style = getComputedStyle(outer);
    if (style.display !== "contents") sight = place(outer, style, outer.getBoundingClientRect(), sight).inside;
  }
  return sight;
}

export function place(element: Element, style: CSSStyleDeclaration, box: Box, around: Sight): Placement {
  let { position } = style;
  let sight = around;
  const floats = position === "fixed" || position === "absolute";
  if (floats && element.matches(":modal, :popover-open")) {
    sight = { ...pageSight(), opacity: 1 };
    if (position === "absolute") sight.fixed = sight.absolute;
    position = "fixed";
  }
  let clip = position === "fixed" ? sight.fixed : position === "absolute" ? sight.absolute : sight.flow;
  const opacity = sight.opacity * Number(style.opacity);
  if (isCutAway(style, floats)) {
    const inside = { opacity, flow: NOWHERE, absolute: NOWHERE, fixed: NOWHERE };
    return { clip: NOWHERE, inside, scrolls: false, position };
  }

  const own = clip;
  let scrolls = false;
  if (style.overflow !== "visible" && clipsContent(element, style))
    [clip, scrolls] = overflow(element, style, box, clip);
  const containsFixed = style.transform !== "none";
  if (clip === sight.flow && position === "static" && opacity === sight.opacity && sight.absolute === clip) {
    // The common case. A transform here would only widen where a fixed descendant can be seen.
    if (!containsFixed) return { clip: own, inside: sight, scrolls, position };
  }
  const absolute = containsFixed || position !== "static" ? clip : sight.absolute;
  const inside = { opacity, flow: clip, absolute, fixed: containsFixed ? clip : sight.fixed };
  return { clip: own, inside, scrolls, position };
}

function isCutAway(style: CSSStyleDeclaration, floats: boolean): boolean {
  const path = style.clipPath;
  if (path !== "none" && /^(inset\((50|100)%\)|inset\([^)]*100%|circle\(0(px|%))/.test(path)) return true;
  if (!floats) return false;
  const edges = style.getPropertyValue("clip").match(/-?[\d.]+(?=px)/g);
  const [top = 0, right = 0, bottom = 0, left = 0] = edges?.map(Number) ?? [];
  return edges?.length === 4 && !hasArea({ left, top, right, bottom });
}

function clipsContent(element: Element, style: CSSStyleDeclaration): boolean {
  // The body's overflow is the window's, unless the root has its own.
  if (element === document.body) return getComputedStyle(document.documentElement).overflow !== "visible";
  return !/^(inline|table-row.*)$/.test(style.display);
}

function overflow(element: Element, style: CSSStyleDeclaration, box: Box, clip: Box): [Box, scrolls: boolean] {
  const shown = intersect(box, clip);
  const scrollable = (kind: string) =>
    kind === "auto" || kind === "scroll" || (kind === "hidden" && takesWheel(element));
  const inner = { ...clip };
  let scrolls = false;
  if (style.overflowX !== "visible") [inner.left, inner.right] = [shown.left, shown.right];
  if (style.overflowY !== "visible") [inner.top, inner.bottom] = [shown.top, shown.bottom];
  if (!hasArea(inner)) return [NOWHERE, false];
  if (scrollable(style.overflowX) && element.scrollWidth > element.clientWidth + 1) {
    const backwards = style.direction === "rtl" || style.flexDirection === "row-reverse";
    [inner.left, inner.right] = reach(box.left, box.right, element.scrollLeft, element.scrollWidth, backwards);
    scrolls = true;
  }
  if (scrollable(style.overflowY) && element.scrollHeight > element.clientHeight + 1) {
    const backwards = style.flexDirection === "column-reverse";
    [inner.top, inner.bottom] = reach(box.top, box.bottom, element.scrollTop, element.scrollHeight, backwards);
    scrolls = true;
  }
  return [inner, scrolls];
}

/** The stretch along one axis that a scrolling box can show. */
function reach(start: number, end: number, scrolled: number, length: number, backwards: boolean): [number, number] {
  if (backwards) return [Math.min(start, end - scrolled - length), end - scrolled];
  return [start - scrolled, Math.max(end, start - scrolled + length)];
}
