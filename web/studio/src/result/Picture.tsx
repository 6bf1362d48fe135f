import { Maximize2 } from "lucide-react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Section } from "../ui/Page";
import { type Focus, momentOf, timeline } from "./focus";
import { type Masking, Shot } from "./Shot";
import { StepTraffic } from "./Steps";

type Props = { result: Api["CaseResult"]; focus: Focus; masking?: Masking; onShow: (focus: Focus) => void };

export function Picture({ result: { screenshots, steps }, focus, masking, onShow }: Props) {
  const { t, say } = useWords();
  const shot = screenshots[focus.place.screenshot];
  const moments = timeline(steps);
  const at = momentOf(moments, focus);
  const step = steps[moments[at]?.step ?? -1];
  const caption =
    step &&
    `${t(moments[at]?.place === step.target ? "result.before" : "result.after")}: ${step.source?.text ?? say(step.reading)}`;

  return (
    <Section title={t("result.screen")}>
      {shot ? (
        <figure className="panel picture">
          <Shot shot={shot} outlines={focus.place.rect ? [focus.place.rect] : []} tone={focus.tone} masking={masking} />
          <figcaption className="small">
            <div className="picture-address muted">
              <span className="clip grow">{shot.page_url}</span>
              {shot.drawn && <span className="tag">{t("result.drawn")}</span>}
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
            </div>
            {moments.length > 1 && (
              <div className="timeline">
                <input
                  type="range"
                  aria-label={t("result.timeline")}
                  aria-valuetext={caption}
                  max={moments.length - 1}
                  value={at}
                  onChange={({ target }) => onShow(moments[target.valueAsNumber] ?? focus)}
                />
                <p className="clip">{caption}</p>
                {step && focus.step !== undefined && <StepTraffic step={step} />}
              </div>
            )}
          </figcaption>
        </figure>
      ) : (
        <p className="panel cell muted">{t("result.noScreen")}</p>
      )}
    </Section>
  );
}
