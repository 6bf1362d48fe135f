import { useEffect, useState } from "react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { countDone, Mark, ProgressBar, VERDICTS } from "../ui/verdicts";
import type { Lane } from "./useLiveRun";

type Props = {
  run: Api["Run"];
  lanes: Lane[];
  verdict?: Api["Verdict"];
  onFilter: (verdict: Api["Verdict"] | undefined) => void;
};

export function RunProgress({ run, lanes, verdict, onFilter }: Props) {
  const { t, number } = useWords();
  return (
    <div className="panel padded stack tight">
      <fieldset className="tallies" aria-label={t("run.filter")}>
        {VERDICTS.map((each) => (
          <button
            key={each}
            type="button"
            className="tally"
            aria-pressed={each === verdict}
            data-zero={run.totals[each] === 0}
            onClick={() => onFilter(each === verdict ? undefined : each)}
          >
            <Mark tone={run.totals[each] > 0 ? each : "idle"}>{t(`verdict.${each}`)}</Mark>
            <span className="tally-count">{number(run.totals[each])}</span>
          </button>
        ))}
      </fieldset>
      <ProgressBar run={run} />
      <p className="spread small muted">
        <span>{t("run.done", { done: countDone(run.totals), all: run.cases })}</span>
        {run.state === "queued" && <span>{t("run.queued")}</span>}
        {run.state === "running" ? <TimeLeft run={run} /> : <RunLength run={run} />}
      </p>
      {lanes.length > 0 && (
        <ul className="lanes small" aria-label={t("run.underWay")}>
          {lanes.map(({ lane, heading, steps, stepsDone }) => (
            <li key={lane} className="lane">
              <Mark tone="live">
                <span className="clip">{heading.title}</span>
              </Mark>
              <span className="muted">{t("run.step", { step: Math.min(stepsDone + 1, steps), steps })}</span>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

export function RunLength({ run: { started_at, finished_at, state } }: { run: Api["Run"] }) {
  const { duration } = useWords();
  // An interrupted run is closed when Rowcall next starts, which says nothing of its length.
  if (!started_at || !finished_at || state === "interrupted") return null;
  return <span>{duration(Date.parse(finished_at) - Date.parse(started_at))}</span>;
}

/** Too few cases say nothing about the pace. */
const CASES_FOR_ESTIMATE = 3;

function TimeLeft({ run }: { run: Api["Run"] }) {
  const { t, duration } = useWords();
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const done = countDone(run.totals);
  if (!run.started_at || done < CASES_FOR_ESTIMATE) return null;
  const secondsLeft = ((now - Date.parse(run.started_at)) / 1000 / done) * (run.cases - done);
  return <span>{t("run.left", { time: duration(Math.max(1, Math.ceil(secondsLeft)) * 1000) })}</span>;
}
