import { type PointerEvent, type ReactNode, useState } from "react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { type Point, pointIn } from "../ui/pointIn";
import type { Tone } from "../ui/verdicts";

/** Keeps an outline clear of what it points at, in the picture's pixels. */
const MARGIN = 5;
/** Anything smaller was a click, not a drag. */
const SMALLEST_MASK = 4;

/** The parts of a case's screens that its approval will not look at. With `onDraw`, a drag adds one. */
export type Masking = { masks: Api["Rect"][]; onDraw?: (mask: Api["Rect"]) => void };

type Props = {
  shot: Api["Screenshot"];
  outlines?: Api["Rect"][];
  tone?: Tone;
  masking?: Masking;
  children?: ReactNode;
};

const between = (a: Point, b: Point) => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
});
export const keyOf = ({ x, y, width, height }: Api["Rect"]) => `${x} ${y} ${width} ${height}`;
const distinct = (rects: Api["Rect"][]) => [...new Map(rects.map((rect) => [keyOf(rect), rect]))];

/** A screen's picture, with places outlined and masks laid over it. */
export function Shot({ shot: { src, width, height, page_url }, outlines = [], tone, masking, children }: Props) {
  const { t } = useWords();
  const [drag, setDrag] = useState<[Point, Point]>();
  const pointOf = (event: PointerEvent) => pointIn(event, { width, height });
  const drawing = masking?.onDraw && {
    onPointerDown: (event: PointerEvent) => {
      event.currentTarget.setPointerCapture(event.pointerId);
      setDrag([pointOf(event), pointOf(event)]);
    },
    onPointerMove: (event: PointerEvent) => drag && setDrag([drag[0], pointOf(event)]),
    onPointerCancel: () => setDrag(undefined),
    onPointerUp: (event: PointerEvent) => {
      const mask = drag && between(drag[0], pointOf(event));
      if (mask && Math.min(mask.width, mask.height) >= SMALLEST_MASK) masking.onDraw?.(mask);
      setDrag(undefined);
    },
  };
  const masks = [...(masking?.masks ?? []), ...(drag ? [between(...drag)] : [])];

  return (
    <div className="shot" data-drawing={Boolean(drawing)} data-upright={height > width} {...drawing}>
      <img src={src} width={width} height={height} draggable={false} alt={t("result.screenOf", { url: page_url })} />
      {outlines.length > 0 && (
        <svg
          className="shot-outlines"
          viewBox={`0 0 ${width} ${height}`}
          data-tone={tone}
          role="img"
          aria-label={t("result.outline")}
        >
          <Outlines rects={outlines} />
        </svg>
      )}
      {masks.length > 0 && (
        <svg className="shot-masks" viewBox={`0 0 ${width} ${height}`} role="img" aria-label={t("review.masks")}>
          {distinct(masks).map(([key, rect]) => (
            <rect key={key} {...rect} />
          ))}
        </svg>
      )}
      {children}
    </div>
  );
}

export function Outlines({ rects }: { rects: Api["Rect"][] }) {
  return distinct(rects).map(([key, { x, y, width, height }]) => (
    <rect key={key} x={x - MARGIN} y={y - MARGIN} width={width + 2 * MARGIN} height={height + 2 * MARGIN} rx={8} />
  ));
}
