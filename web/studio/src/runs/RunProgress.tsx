import { useEffect, useState } from "react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { countDone, Decided, ProgressBar } from "../ui/verdicts";
import { Lanes } from "./Lanes";
import { Tallies } from "./Tallies";
import type { Lane } from "./useLiveRun";

type Props = {
  run: Api["Run"];
  lanes: Lane[];
  verdict?: Api["Verdict"];
  onFilter: (verdict: Api["Verdict"] | undefined) => void;
};

export function RunProgress({ run, lanes, verdict, onFilter }: Props) {
  const { t } = useWords();
  return (
    <div className="panel padded stack tight">
      <Tallies
        totals={run.totals}
        pressed={verdict}
        onPress={(pressed) => onFilter(pressed === verdict ? undefined : pressed)}
      />
      <ProgressBar run={run} />
      <p className="spread small muted">
        <span className="facts">
          <span>{t("run.done", { done: countDone(run.totals), all: run.cases })}</span>
          <Decided {...run} />
          {run.skipped > 0 && <span>{t("run.skipped", { count: run.skipped })}</span>}
        </span>
        {run.state === "queued" && <span>{t("run.queued")}</span>}
        {run.state === "running" ? <TimeLeft run={run} /> : <RunLength run={run} />}
      </p>
      {lanes.length > 0 && <Lanes run={run.id} lanes={lanes} />}
    </div>
  );
}

export function RunLength({ run: { started_at, finished_at, state, earlier_millis } }: { run: Api["Run"] }) {
  const { duration } = useWords();
  // An interrupted run is closed when Rowcall next starts, which says nothing of its length.
  if (!started_at || !finished_at || state === "interrupted") return null;
  return <span>{duration(earlier_millis + Date.parse(finished_at) - Date.parse(started_at))}</span>;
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
  const doneSinceStart = done - run.earlier_cases;
  if (!run.started_at || doneSinceStart < CASES_FOR_ESTIMATE) return null;
  const secondsLeft = ((now - Date.parse(run.started_at)) / 1000 / doneSinceStart) * (run.cases - done);
  return <span>{t("run.left", { time: duration(Math.max(1, Math.ceil(secondsLeft)) * 1000) })}</span>;
}
