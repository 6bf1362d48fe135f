import { useWords } from "../i18n";
import { Mark } from "../ui/verdicts";
import type { Lane } from "./useLiveRun";
import { usePictures } from "./usePictures";

/** A fleet may have hundreds. */
const LANES_SHOWN = 8;

export function Lanes({ run, lanes }: { run: number; lanes: Lane[] }) {
  const { t } = useWords();
  const pictures = usePictures(`/api/runs/${run}/pictures`);
  return (
    <>
      <ul className="lanes small" aria-label={t("run.underWay")}>
        {lanes.slice(0, LANES_SHOWN).map(({ lane, heading, steps, stepsDone }) => (
          <li key={lane} className="lane">
            <div className="lane-picture">
              {pictures[lane] && <img src={pictures[lane]} alt={t("run.lanePicture", { lane: lane + 1 })} />}
            </div>
            <Mark tone="live">
              <span className="clip">{heading.title}</span>
            </Mark>
            <span className="muted">{t("run.step", { step: Math.min(stepsDone + 1, steps), steps })}</span>
          </li>
        ))}
      </ul>
      {lanes.length > LANES_SHOWN && (
        <p className="small muted">{t("common.more", { count: lanes.length - LANES_SHOWN })}</p>
      )}
    </>
  );
}
