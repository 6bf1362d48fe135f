import { ChevronLeft, ChevronRight, Maximize2 } from "lucide-react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";
import { Section } from "../ui/Page";
import type { Focus } from "./focus";

/** Keeps the outline clear of what it points at, in the picture's pixels. */
const MARGIN = 5;

type Props = { screenshots: Api["Screenshot"][]; focus: Focus; onShow: (focus: Focus) => void };

export function Picture({ screenshots, focus: { place, tone }, onShow }: Props) {
  const { t } = useWords();
  const { screenshot: index, rect } = place;
  const shot = screenshots[index];
  const turn = (by: number) => onShow({ place: { screenshot: index + by } });

  return (
    <Section title={t("result.screen")}>
      {shot ? (
        <figure className="panel picture">
          <div className="picture-frame">
            <img
              src={shot.src}
              width={shot.width}
              height={shot.height}
              alt={t("result.screenOf", { url: shot.page_url })}
            />
            {rect && (
              <svg
                className="picture-outline"
                viewBox={`0 0 ${shot.width} ${shot.height}`}
                data-tone={tone}
                role="img"
                aria-label={t("result.outline")}
              >
                <rect
                  x={rect.x - MARGIN}
                  y={rect.y - MARGIN}
                  width={rect.width + 2 * MARGIN}
                  height={rect.height + 2 * MARGIN}
                  rx={8}
                />
              </svg>
            )}
          </div>
          <figcaption className="picture-caption small muted">
            <span className="clip grow">{shot.page_url}</span>
            {screenshots.length > 1 && (
              <>
                <Button
                  small
                  tone="quiet"
                  icon={ChevronLeft}
                  aria-label={t("result.earlier")}
                  busy={index === 0}
                  onClick={() => turn(-1)}
                />
                <span>
                  {index + 1}/{screenshots.length}
                </span>
                <Button
                  small
                  tone="quiet"
                  icon={ChevronRight}
                  aria-label={t("result.later")}
                  busy={index === screenshots.length - 1}
                  onClick={() => turn(1)}
                />
              </>
            )}
            <a
              className="button quiet small"
              href={shot.src}
              target="_blank"
              rel="noreferrer"
              aria-label={t("result.fullSize")}
              title={t("result.fullSize")}
            >
              <Maximize2 aria-hidden />
            </a>
          </figcaption>
        </figure>
      ) : (
        <p className="panel cell muted">{t("result.noScreen")}</p>
      )}
    </Section>
  );
}
