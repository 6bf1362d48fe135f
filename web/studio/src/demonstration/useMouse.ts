import { type ComponentProps, useEffect, useEffectEvent, useRef } from "react";
import { type Point, pointIn } from "../ui/pointIn";
import type { Send } from "./LiveBrowser";

const REST_MILLIS = 300;
/** Anything shorter was a click, not a drag. In the page's pixels. */
const SHORTEST_DRAG = 8;
const LINE_PIXELS = 40;

/** Passes on what the pointer does over a picture of a viewport of this size. */
export function useMouse(size: { width: number; height: number }, send: Send, onPress: () => void) {
  const ref = useRef<HTMLDivElement>(null);
  const pressed = useRef<Point>(undefined);
  const rest = useRef<number>(undefined);

  const scroll = useEffectEvent((event: WheelEvent, currentTarget: Element) => {
    event.preventDefault();
    const { clientX, clientY, deltaX, deltaY, deltaMode } = event;
    const unit = deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
    const at = pointIn({ currentTarget, clientX, clientY }, size);
    send({ kind: "scroll", ...at, right: deltaX * unit, down: deltaY * unit });
  });
  // React listens to the wheel passively, and so could not keep the studio's own page still.
  useEffect(() => {
    const screen = ref.current;
    if (!screen) return;
    const listener = (event: WheelEvent) => scroll(event, screen);
    screen.addEventListener("wheel", listener, { passive: false });
    return () => screen.removeEventListener("wheel", listener);
  }, []);

  return {
    ref,
    onMouseDown: (event) => event.preventDefault(),
    onPointerDown(event) {
      clearTimeout(rest.current);
      onPress();
      pressed.current = event.button === 0 ? pointIn(event, size) : undefined;
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(event) {
      clearTimeout(rest.current);
      if (event.buttons === 0) rest.current = setTimeout(send, REST_MILLIS, { kind: "move", ...pointIn(event, size) });
    },
    onPointerLeave: () => clearTimeout(rest.current),
    onPointerUp(event) {
      const [from, to] = [pressed.current, pointIn(event, size)];
      if (!from || Math.hypot(to.x - from.x, to.y - from.y) < SHORTEST_DRAG) return;
      pressed.current = undefined;
      if (event.pointerType === "touch") send({ kind: "scroll", ...from, right: from.x - to.x, down: from.y - to.y });
      else send({ kind: "drag", ...from, to_x: to.x, to_y: to.y });
    },
    onClick({ detail }) {
      if (pressed.current) send({ kind: "click", ...pressed.current, count: Math.min(Math.max(detail, 1), 3) });
    },
    onContextMenu(event) {
      event.preventDefault();
      pressed.current = undefined;
      send({ kind: "right_click", ...pointIn(event, size) });
    },
  } satisfies ComponentProps<"div">;
}
