import { type MouseEvent, useState } from "react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Outlines, Shot } from "../result/Shot";
import { type Point, pointIn } from "../ui/pointIn";

type Props = {
  shot: Api["Screenshot"];
  elements: Api["Pointable"][];
  picked?: number;
  marked: Api["Rect"][];
  onPick: (node: number) => void;
};

const rectsOf = (elements: Api["Pointable"][]) => elements.flatMap(({ rect }) => rect ?? []);
const areaOf = ({ rect }: Api["Pointable"]) => (rect ? rect.width * rect.height : 0);

function smallestAt(elements: Api["Pointable"][], { x, y }: Point) {
  return elements
    .filter(({ rect }) => rect && x >= rect.x && x <= rect.x + rect.width && y >= rect.y && y <= rect.y + rect.height)
    .sort((a, b) => areaOf(a) - areaOf(b))[0];
}

/** The recorded screen, on which a click picks an element. */
export function PointingPicture({ shot, elements, picked, marked, onPick }: Props) {
  const { t, say } = useWords();
  const [hovered, setHovered] = useState<Api["Pointable"]>();
  const under = (event: MouseEvent) => smallestAt(elements, pointIn(event, shot));
  return (
    <figure className="panel picture">
      <Shot shot={shot} outlines={rectsOf(elements.filter(({ node }) => node === picked))}>
        <svg
          className="pointing"
          viewBox={`0 0 ${shot.width} ${shot.height}`}
          data-over={Boolean(hovered)}
          aria-hidden="true"
          onPointerMove={(event) => setHovered(under(event))}
          onPointerLeave={() => setHovered(undefined)}
          onClick={(event) => {
            const element = under(event);
            if (element) onPick(element.node);
          }}
        >
          <g className="suggested">
            <Outlines rects={rectsOf(elements.filter(({ suggested, node }) => suggested && node !== picked))} />
          </g>
          <Outlines rects={[...marked, ...rectsOf(hovered && hovered.node !== picked ? [hovered] : [])]} />
        </svg>
      </Shot>
      <figcaption className="cell row small muted">
        <span className="clip grow">{hovered ? say(hovered.label) : shot.page_url}</span>
        {shot.drawn && <span className="tag">{t("result.drawn")}</span>}
      </figcaption>
    </figure>
  );
}
