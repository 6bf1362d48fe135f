import { Link } from "wouter";
import { useHistoryState } from "wouter/use-browser-location";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { Notice } from "../ui/states";
import { Totals } from "../ui/verdicts";

/** What the answer that led to this view came to. It travels with the entry in the browser's history. */
export function LastAnswer({ sheet }: { sheet: Api["Sheet"] }) {
  const { t, say } = useWords();
  const { runs = [], problem } = useHistoryState<Partial<Api["Answered"]> | null>() ?? {};
  const trouble = problem ?? runs.find((run) => run.problem)?.problem;
  return (
    <>
      {trouble && <Notice tone="warn">{t("questions.notRun", { why: say(trouble) })}</Notice>}
      {runs.map((run) => (
        <Link key={run.id} className="panel cell marks small linked" to={paths.run(sheet, run.id)}>
          <span className="muted">{t("questions.lastAnswer", { id: run.id })}</span>
          <Totals totals={run.totals} />
        </Link>
      ))}
    </>
  );
}
