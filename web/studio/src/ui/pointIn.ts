export type Point = { x: number; y: number };

type Pointer = { currentTarget: Element; clientX: number; clientY: number };

/** Where the pointer is on a picture, in the picture's own pixels, at whatever size it is shown. */
export function pointIn({ currentTarget, clientX, clientY }: Pointer, size: { width: number; height: number }): Point {
  const box = currentTarget.getBoundingClientRect();
  const along = (offset: number, shown: number, length: number) =>
    Math.round(Math.min(Math.max(offset / shown, 0), 1) * length);
  return { x: along(clientX - box.left, box.width, size.width), y: along(clientY - box.top, box.height, size.height) };
}
