// A node as `Node` in crates/core/src/observation.rs has it, where each field is explained.

export type Rect = [left: number, top: number, width: number, height: number];

export interface PageNode {
  id: number;
  parent?: number;
  tag?: string;
  text?: string;
  role?: string;
  input_type?: string;
  label?: string;
  placeholder?: string;
  title?: string;
  hints?: string;
  href?: string;
  value?: string;
  options?: string[];
  limits?: { min_length?: number; max_length?: number; min?: number; max?: number };
  controls?: number[];
  described_by?: number[];
  rect?: Rect;
  traits: number;
  font_size?: number;
  colour?: number;
  fill?: number;
}

export enum Trait {
  Hidden = 1 << 0,
  Unseen = 1 << 1,
  Inline = 1 << 2,
  Pointer = 1 << 3,
  Listens = 1 << 4,
  Disabled = 1 << 5,
  ReadOnly = 1 << 6,
  Required = 1 << 7,
  Invalid = 1 << 8,
  Checked = 1 << 9,
  Selected = 1 << 10,
  Expanded = 1 << 11,
  Collapsed = 1 << 12,
  Focused = 1 << 13,
  Masked = 1 << 14,
  Editable = 1 << 15,
  Fixed = 1 << 16,
  Absolute = 1 << 17,
  Modal = 1 << 18,
  Live = 1 << 19,
  Busy = 1 << 20,
  Bold = 1 << 21,
  Pictured = 1 << 22,
  Scrolls = 1 << 23,
  HasPopup = 1 << 24,
  Behind = 1 << 25,
  Overlays = 1 << 26,
  OpensWindow = 1 << 27,
  Capitalised = 1 << 28,
  Struck = 1 << 29,
}

/** Edges in the viewport's coordinates. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A copy, since each read of the browser's own rectangle is a call into it. */
export function edgesOf(source: Element | Range): Box {
  const { left, top, right, bottom } = source.getBoundingClientRect();
  return { left, top, right, bottom };
}

export function isSeen(node: PageNode): boolean {
  return (node.traits & (Trait.Hidden | Trait.Unseen)) === 0;
}

export function toRect(box: Box, scrolledX: number, scrolledY: number): Rect {
  // Chromium's layout stays far inside 32 bits; a transform need not.
  const whole = (length: number) => Math.max(-1e8, Math.min(1e8, Math.round(length) || 0));
  return [
    whole(box.left + scrolledX),
    whole(box.top + scrolledY),
    whole(box.right - box.left),
    whole(box.bottom - box.top),
  ];
}

export function intersect(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** One pixel is how text is kept for screen readers alone. */
export function hasArea(box: Box): boolean {
  return box.right - box.left > 1 && box.bottom - box.top > 1;
}

export function middleOf(box: Box): [x: number, y: number] {
  return [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
}

export function viewportBox(): Box {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}
