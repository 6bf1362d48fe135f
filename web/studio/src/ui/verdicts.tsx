import type { ReactNode } from "react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";

/** Trouble first. */
export const VERDICTS = ["fail", "error", "needs_review", "pass"] as const satisfies Api["Verdict"][];

export type Tone = Api["Verdict"] | "idle" | "live";

/** A dot and a word: a state is never told by colour alone. */
export function Mark({ tone, children }: { tone: Tone; children: ReactNode }) {
  return (
    <span className="mark" data-tone={tone}>
      {children}
    </span>
  );
}

/** A verdict that is not the engine's own says whose it is. */
export function Verdict({ verdict, decision }: { verdict: Api["Verdict"]; decision?: Api["Decision"] | null }) {
  const { t, day } = useWords();
  return (
    <span className="verdict">
      <Mark tone={verdict}>{t(`verdict.${verdict}`)}</Mark>
      {decision && <span className="small muted">{t(`decision.${decision.kind}`, { day: day(decision.at) })}</span>}
    </span>
  );
}

export function Decided({ by_approval, by_hand }: { by_approval: number; by_hand: number }) {
  const { t } = useWords();
  return (
    <>
      {by_approval > 0 && <span className="small muted">{t("decision.approvals", { count: by_approval })}</span>}
      {by_hand > 0 && <span className="small muted">{t("decision.manuals", { count: by_hand })}</span>}
    </>
  );
}

export const countDone = (totals: Api["Totals"]) => VERDICTS.reduce((sum, verdict) => sum + totals[verdict], 0);

/** The verdicts that occurred, with their counts. */
export function Totals({ totals }: { totals: Api["Totals"] }) {
  const { t, number } = useWords();
  return VERDICTS.filter((verdict) => totals[verdict] > 0).map((verdict) => (
    <Mark key={verdict} tone={verdict}>
      {t(`verdict.${verdict}`)} {number(totals[verdict])}
    </Mark>
  ));
}

export function ProgressBar({ run }: { run: Pick<Api["Run"], "cases" | "totals"> }) {
  const { t } = useWords();
  return (
    <div
      className="bar"
      role="progressbar"
      aria-label={t("run.progress")}
      aria-valuemax={run.cases}
      aria-valuenow={countDone(run.totals)}
    >
      {VERDICTS.filter((verdict) => run.totals[verdict] > 0).map((verdict) => (
        <span key={verdict} data-tone={verdict} style={{ width: `${(100 * run.totals[verdict]) / run.cases}%` }} />
      ))}
    </div>
  );
}

const RUN_TONES: Record<Api["RunState"], Tone> = {
  queued: "idle",
  running: "live",
  finished: "idle",
  stopped: "idle",
  blocked: "fail",
  aborted: "fail",
  interrupted: "needs_review",
};

export function RunState({ state }: { state: Api["RunState"] }) {
  const { t } = useWords();
  return <Mark tone={RUN_TONES[state]}>{t(`runState.${state}`)}</Mark>;
}

/** A run in one line. One that covers only some of the sheet says so, lest it pass for the whole. */
export function RunSummary({ run, sheet }: { run: Api["Run"]; sheet: Api["Sheet"] }) {
  const { t } = useWords();
  const done = countDone(run.totals);
  const all = Math.max(run.cases, sheet.counts.cases - sheet.counts.flagged);
  return (
    <span className="marks">
      {run.state !== "finished" && <RunState state={run.state} />}
      <Totals totals={run.totals} />
      <Decided {...run} />
      {done < all && <span className="small muted">{t("run.done", { done, all })}</span>}
    </span>
  );
}
