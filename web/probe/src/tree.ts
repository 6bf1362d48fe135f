// The composed tree: what is drawn inside what, through shadow roots and slots.

import { nodeOf } from "./ids";
import { hook } from "./native";

const closedRoots = new WeakMap<Element, ShadowRoot>();
const roots = new Set<WeakRef<ShadowRoot>>();

export function hookShadowRoots(onAttached: (root: ShadowRoot) => void): void {
  hook<Element, ShadowRoot>(Element.prototype, "attachShadow", (proceed, _args, host) => {
    const root = proceed();
    closedRoots.set(host, root);
    roots.add(new WeakRef(root));
    onAttached(root);
    return root;
  });
}

export function shadowRoots(): ShadowRoot[] {
  const connected: ShadowRoot[] = [];
  for (const reference of roots) {
    const root = reference.deref();
    if (!root) roots.delete(reference);
    else if (root.isConnected) connected.push(root);
  }
  return connected;
}

function shadowOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? closedRoots.get(element);
}

// Node types and tag names, unlike `instanceof`, hold for nodes that another frame created.
export function isElement(node: Node): node is Element {
  return node.nodeType === 1;
}

export function isText(node: Node): node is Text {
  return node.nodeType === 3;
}

export function isTag<Tag extends keyof HTMLElementTagNameMap>(
  node: Node,
  tag: Tag,
): node is HTMLElementTagNameMap[Tag] {
  return (node as Element).localName === tag;
}

export function childrenOf(element: Element): Node[] {
  const children = isTag(element, "slot") ? element.assignedNodes() : [];
  if (children.length) return children;
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

export function parentOf(node: Node): Element | undefined {
  const parent = (node as Element).assignedSlot ?? node.parentNode;
  if (!parent || isElement(parent)) return parent ?? undefined;
  return (parent as ShadowRoot).host;
}

/** The element, or a text's element, and everything around it, innermost first. */
export function lineage(node: Node): Element[] {
  const line: Element[] = [];
  for (let at = isElement(node) ? node : parentOf(node); at; at = parentOf(at)) line.push(at);
  return line;
}

export function encloses(outer: Element, inner: Node): boolean {
  return outer.contains(inner) || lineage(inner).includes(outer);
}

export function elementOf(id: number): Element | undefined {
  const node = nodeOf(id);
  return node && (isElement(node) ? node : parentOf(node));
}

export function elementAt(x: number, y: number): Element | undefined {
  let hit = document.elementFromPoint(x, y) ?? undefined;
  while (hit) {
    const inner = shadowOf(hit)?.elementFromPoint(x, y);
    if (!inner || inner === hit || inner.getRootNode() !== shadowOf(hit)) break;
    hit = inner;
  }
  return hit;
}

/** The innermost element under the pointer. */
export function hoveredElement(root: Document | ShadowRoot = document): Element | undefined {
  const hovered = [...root.querySelectorAll(":hover")].at(-1);
  const shadow = hovered && shadowOf(hovered);
  return (shadow && hoveredElement(shadow)) ?? hovered;
}

export function focusedElement(): Element | undefined {
  let focused = document.activeElement ?? undefined;
  while (focused) {
    const inner = shadowOf(focused)?.activeElement;
    if (!inner) break;
    focused = inner;
  }
  return focused;
}

export function collapse(text: string): string {
  return text.replace(/\s+/g, " ");
}
