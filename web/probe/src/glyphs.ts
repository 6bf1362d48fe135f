// Icons whose only name is one that no attribute holds.

/** A node of the tree that Vue keeps beside the page's. */
interface VirtualNode {
  el?: Node;
  type?: { name?: string };
  component?: { subTree: VirtualNode };
  suspense?: { activeBranch: VirtualNode };
  children?: unknown;
}

const componentNames = new WeakMap<Node, string>();

/** The word that an icon font draws as a picture, such as `more_vert`. */
export function ligatureOf(element: Element): string | undefined {
  const word = element.childElementCount === 0 ? element.textContent?.trim() : undefined;
  if (!word || !/^[a-z][a-z0-9_]+$/.test(word)) return undefined;
  return /^[^,]*(icons|symbols)/i.test(getComputedStyle(element).fontFamily) ? word : undefined;
}

/** The name of the component that drew a bare `<svg>`. */
export function componentOf(svg: Element): string | undefined {
  if (!componentNames.has(svg)) {
    componentNames.set(svg, "");
    for (const root of document.querySelectorAll("[data-v-app]")) notePictures(Reflect.get(root, "_vnode"));
  }
  return componentNames.get(svg);
}

function notePictures(node: VirtualNode | undefined): void {
  const drawn = node?.component?.subTree;
  if (drawn?.el?.nodeName === "svg") componentNames.set(drawn.el, node?.type?.name ?? "");
  const inner = drawn ?? node?.suspense?.activeBranch;
  if (inner) notePictures(inner);
  else if (Array.isArray(node?.children)) node.children.forEach(notePictures);
}
