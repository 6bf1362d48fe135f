// The document as it stands. `Snapshot` in crates/browser/src/probe.rs reads it.

import { idOf } from "./ids";
import { markLayers } from "./layers";
import { tiedLabels } from "./names";
import { isSeen, type PageNode, type Rect, Trait, toRect, viewportBox } from "./node";
import { lineage, shadowRoots } from "./tree";
import { Walk } from "./walk";

interface Snapshot {
  url: string;
  title: string;
  viewport: Rect;
  nodes: PageNode[];
  /** For each frame element, where its document starts on the page. */
  frames: [id: number, left: number, top: number][];
}

let listed = new Map<number, PageNode>();

export function observe(): Snapshot {
  const walk = new Walk(tiedLabels([document, ...shadowRoots()]));
  const root = document.body ?? document.documentElement;
  if (root) markLayers(walk.from(root));
  const { nodes, sources } = walk;
  listed = new Map(nodes.map((node) => [node.id, node]));
  const frames: Snapshot["frames"] = [];
  nodes.forEach(({ id, tag, traits }, index) => {
    if ((tag !== "iframe" && tag !== "frame") || traits & Trait.Hidden) return;
    const [left, top] = frameOrigin(sources[index] as Element);
    frames.push([id, Math.round(left + scrollX), Math.round(top + scrollY)]);
  });
  return {
    url: location.href,
    title: document.title,
    viewport: toRect(viewportBox(), scrollX, scrollY),
    nodes,
    frames,
  };
}

/** Where a frame's document starts in this viewport. */
export function frameOrigin(frame: Element): [number, number] {
  const { left, top } = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const padding = (length: string) => Number.parseFloat(length) || 0;
  return [left + frame.clientLeft + padding(style.paddingLeft), top + frame.clientTop + padding(style.paddingTop)];
}

/** Whether the last observation showed this run with this text. */
export function wasShown(run: PageNode): boolean {
  const before = listed.get(run.id);
  return before !== undefined && isSeen(before) && before.text?.trim() === run.text?.trim();
}

export function nearestListed(element: Element): number {
  return idOf(lineage(element).find((outer) => listed.has(idOf(outer))) ?? element);
}
