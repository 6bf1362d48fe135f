// Which floating boxes are in front of the page, and which are behind something else.

import { type Box, hasArea, intersect, isSeen, middleOf, type PageNode, Trait, viewportBox } from "./node";
import { elementAt, encloses, isElement, parentOf } from "./tree";
import type { Walk } from "./walk";

/** A hit test may cost as much as the page is large, so only the largest boxes get one. */
const MOST_BOXES = 60;
const MOST_TRIES = 3;
const CONTROLS = new Set(["input", "select", "textarea", "button"]);

interface Shown {
  node: PageNode;
  element: Element;
  box: Box;
}

export function markLayers({ nodes, sources }: Walk): void {
  const window = viewportBox();
  const [scrolledX, scrolledY] = [scrollX, scrollY];
  const floating: Shown[] = [];
  const content: Shown[] = [];
  nodes.forEach((node, index) => {
    const floats = node.traits & (Trait.Fixed | Trait.Absolute);
    const isContent = !node.tag || CONTROLS.has(node.tag);
    if (!node.rect || !isSeen(node) || !(floats || isContent)) return;
    const [left, top] = [node.rect[0] - scrolledX, node.rect[1] - scrolledY];
    const box = intersect({ left, top, right: left + node.rect[2], bottom: top + node.rect[3] }, window);
    const source = sources[index] as Node;
    const element = hasArea(box) && (isElement(source) ? source : parentOf(source));
    if (!element) return;
    if (floats) floating.push({ node, element, box });
    if (isContent) content.push({ node, element, box });
  });

  const area = ({ box }: Shown) => (box.right - box.left) * (box.bottom - box.top);
  for (const layer of floating.sort((a, b) => area(b) - area(a)).slice(0, MOST_BOXES)) {
    const passesClicks = getComputedStyle(layer.element).pointerEvents === "none";
    if (!passesClicks && isBehind(layer)) layer.node.traits |= Trait.Behind;
    if (overlays(layer, content, passesClicks)) layer.node.traits |= Trait.Overlays;
  }
}

function isBehind({ element, box }: Shown): boolean {
  const hit = elementAt(...middleOf(box));
  // Hitting its own ancestor means that it is clipped there, not covered.
  return hit !== undefined && !encloses(element, hit) && !encloses(hit, element);
}

function overlays(layer: Shown, content: Shown[], passesClicks: boolean): boolean {
  let tries = 0;
  for (const other of content) {
    const shared = intersect(layer.box, other.box);
    if (!hasArea(shared) || encloses(layer.element, other.element) || encloses(other.element, layer.element)) continue;
    if (passesClicks) return true;
    const stack = (layer.element.getRootNode() as Document | ShadowRoot).elementsFromPoint(...middleOf(shared));
    const depth = stack.findIndex((hit) => encloses(layer.element, hit));
    const otherDepth = stack.indexOf(other.element);
    // What a modal dialog covers is inert, and so in no stack.
    if (depth >= 0 && (otherDepth > depth || (otherDepth < 0 && depth === 0))) return true;
    if (++tries === MOST_TRIES) break;
  }
  return false;
}
