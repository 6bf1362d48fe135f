// Finds the point at which a real click reaches an element.

import { hurryAnimations } from "./animations";
import { isDisabled } from "./describe";
import { nodeOf } from "./ids";
import { nextFrame } from "./native";
import { type Box, hasArea, intersect, middleOf, viewportBox } from "./node";
import { frameOrigin, nearestListed } from "./observe";
import { isQuiet } from "./quiet";
import { place, sightAt } from "./sight";
import { elementAt, elementOf, encloses, isElement, isTag, lineage } from "./tree";

/** `Outcome` in crates/browser/src/probe.rs reads it. */
export type Outcome<T> = { done: T } | "detached" | "not_visible" | "disabled" | { covered_by: number };
type Point = [x: number, y: number];
type Aim = Outcome<Point>;

/** Where in a box to try, as shares of its width and height. */
const SPOTS: Point[] = [
  [0.5, 0.5],
  [0.2, 0.5],
  [0.8, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.08, 0.15],
  [0.92, 0.85],
];
/** A sticky header or footer covers one place in the window and not the others. */
const ALIGNMENTS: ScrollLogicalPosition[] = ["center", "end", "start"];
const MOST_FRAMES = 30;
const CONTROLS = "a[href], button, input, select, textarea, [role=button], [role=checkbox], [role=switch]";

export async function aim(id: number, purpose: "press" | "hover" | "drop" | "backdrop"): Promise<Aim> {
  const node = nodeOf(id);
  const element = elementOf(id);
  if (!node || !element) return "detached";
  if (purpose === "backdrop") return aimBehind(element);
  if (purpose === "press" && isDisabled(element)) return "disabled";
  // What is being dragged may lie over the place where it is to be dropped.
  const [dropPoint] = purpose === "drop" ? pointsOn(node) : [];
  if (dropPoint) return { done: dropPoint };
  let refusal: Aim | undefined;
  for (const target of [node, ...standIns(element)]) {
    const outcome = await aimAt(target);
    if (typeof outcome === "object" && "done" in outcome) return outcome;
    if (!refusal || refusal === "not_visible") refusal = outcome;
  }
  return refusal ?? "not_visible";
}

/** A point on the sheet that a layer spreads over the page. That of a `<dialog>` answers as the dialog itself. */
function aimBehind(layer: Element): Aim {
  const isOnBackdrop = ([x, y]: Point) => {
    const hit = elementAt(x, y);
    if (!hit) return false;
    const { left, top, right, bottom, width, height } = hit.getBoundingClientRect();
    if (hit === layer && (x < left || x > right || y < top || y > bottom)) return true;
    return width >= innerWidth * 0.9 && height >= innerHeight * 0.9;
  };
  const point = SPOTS.map(([across, down]): Point => [innerWidth * across, innerHeight * down]).findLast(isOnBackdrop);
  return point ? { done: point } : "not_visible";
}

/** What a person clicks in place of a control that is kept out of sight. */
function standIns(element: Element): Element[] {
  if (!isTag(element, "input") && !isTag(element, "textarea")) return [];
  if (/checkbox|radio|file/.test(element.type)) return [...(element.labels ?? [])];
  // Code editors and searchable selects take keys through a sliver of a field inside the box that they draw.
  const { width, height } = element.getBoundingClientRect();
  const isSliver = width <= 4 || height <= 4 || (isTag(element, "textarea") && !element.parentElement?.clientHeight);
  const floats = getComputedStyle(element).position === "absolute";
  return element.checkVisibility() && isSliver && (floats || width <= 4) ? lineage(element).slice(1, 3) : [];
}

async function aimAt(target: Node): Promise<Aim> {
  const element = lineage(target)[0];
  if (!element) return "detached";
  if (!isQuiet() || hurryAnimations()) await steady(target);
  let cover: Element | undefined;
  for (const block of [undefined, ...ALIGNMENTS]) {
    if (!target.isConnected) return "detached";
    if (!isReachable(target, element)) return "not_visible";
    if (block) {
      const before = placeOf(target);
      element.scrollIntoView({ block, inline: block === "center" ? "center" : "nearest", behavior: "instant" });
      if (placeOf(target) !== before) await steady(target);
    }
    const hits = pointsOn(target).map((point) => ({ point, hit: elementAt(...point) }));
    const clean = hits.find(({ hit }) => hit && isOwn(element, hit));
    const found = clean ?? hits.find(({ hit }) => hit && standsFor(element, hit));
    if (found) return { done: found.point };
    cover ??= hits[0]?.hit;
  }
  if (!cover) return "not_visible";
  // Style sheets switch a link or button off by letting clicks pass through it.
  if (getComputedStyle(element).pointerEvents === "none" && encloses(cover, element)) return "disabled";
  return { covered_by: nearestListed(cover) };
}

/** Carries a point in a frame's viewport out into this one, scrolling if the point is out of sight or covered. */
export async function aimThrough(id: number, [x, y]: Point): Promise<Aim> {
  const frame = elementOf(id);
  if (!frame) return "detached";
  const locate = (): Point => {
    const [left, top] = frameOrigin(frame);
    const scale = frame.getBoundingClientRect().width / (frame as HTMLElement).offsetWidth || 1;
    return [left + x * scale, top + y * scale];
  };
  if (elementAt(...locate()) !== frame) {
    frame.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    for (const outer of lineage(frame).slice(1)) {
      if (elementAt(...locate()) !== frame) outer.scrollBy({ top: locate()[1] - innerHeight / 2, behavior: "instant" });
    }
  }
  // Input is routed to another process's frame by where it was last drawn.
  if (!(frame as HTMLIFrameElement).contentDocument) await nextFrame();
  await steady(frame);
  const hit = elementAt(...locate());
  if (!hit) return "not_visible";
  return hit === frame ? { done: locate() } : { covered_by: nearestListed(hit) };
}

function boxesOf(target: Node): Box[] {
  const own = isElement(target) ? [...target.getClientRects()].filter(hasArea) : [];
  if (own.length > 0) return own;
  // Text, or an element whose content floats or is positioned out of it.
  const range = document.createRange();
  range.selectNodeContents(target);
  return [...range.getClientRects()].filter(hasArea);
}

function placeOf(target: Node): string {
  const box = boxesOf(target)[0];
  return `${box?.left} ${box?.top} ${box?.right} ${box?.bottom}`;
}

async function steady(target: Node): Promise<void> {
  for (let frame = 0; frame < MOST_FRAMES; frame++) {
    const before = placeOf(target);
    hurryAnimations();
    await nextFrame();
    if (placeOf(target) === before) return;
  }
}

/** A script can scroll a collapsed section or a carousel to any of its content. A person cannot. */
function isReachable(target: Node, element: Element): boolean {
  const style = getComputedStyle(element);
  if (style.visibility !== "visible" || (style.display !== "contents" && !element.checkVisibility())) return false;
  const { clip } = place(element, style, element.getBoundingClientRect(), sightAt(element));
  return boxesOf(target).some((box) => hasArea(intersect(box, clip)));
}

function pointsOn(target: Node): Point[] {
  const boxes = boxesOf(target).map((box) => intersect(box, viewportBox()));
  const [first, ...others] = boxes.filter(hasArea);
  if (!first) return [];
  const { left, top, right, bottom } = first;
  const spots = SPOTS.map(([across, down]): Point => [left + (right - left) * across, top + (bottom - top) * down]);
  return [...spots, ...others.slice(0, 4).map(middleOf)];
}

/** The element or a plain part of it. The middle of a row may be a button that does something else. */
function isOwn(element: Element, hit: Element): boolean {
  const line = lineage(hit);
  const depth = line.indexOf(element);
  return depth >= 0 && !line.slice(0, depth).some((inner) => inner.matches(CONTROLS));
}

/** Something that a click on is as good as a click on the element. */
function standsFor(element: Element, hit: Element): boolean {
  if (encloses(element, hit) || hit.closest("label")?.control === element) return true;
  const control = element.closest(CONTROLS);
  // An icon or caption that lets clicks through to the control or item around it.
  if (encloses(hit, element)) {
    if (control && control !== element) return encloses(control, hit);
    if (!control) return getComputedStyle(hit).pointerEvents !== "none" && lineage(element).indexOf(hit) <= 2;
  }
  // A widget draws a placeholder, a chosen value or an unseen input over its own parts.
  const widget = lineage(element)
    .slice(1, 4)
    .find((outer) => encloses(outer, hit));
  const fields = widget?.querySelectorAll("input:not([type=hidden]), textarea, select");
  if (!widget || fields?.length !== 1 || (fields[0] !== element && fields[0] !== hit)) return false;
  const other = hit.closest(CONTROLS);
  if (other && other !== fields[0] && !encloses(other, element)) return false;
  return widget.getBoundingClientRect().height <= Math.max(60, element.getBoundingClientRect().height * 1.5);
}
