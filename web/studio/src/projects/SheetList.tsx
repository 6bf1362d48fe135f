import { Play } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { isLive } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { useStartRun } from "../runs/useStartRun";
import { ReadinessCounts } from "../sheets/ReadinessCounts";
import { paths } from "../shell/paths";
import { Button, LinkButton } from "../ui/Button";
import { Empty, Notice, Problem } from "../ui/states";
import { ProgressBar, RunSummary, Totals } from "../ui/verdicts";

const SHEETS_WITHOUT_SEARCH = 8;

const troubleRank = ({ problem, standing }: Api["Sheet"]) =>
  [problem, standing.fail, standing.error, standing.needs_review, true].findIndex(Boolean);

export const troubleFirst = (sheets: Api["Sheet"][]) => sheets.toSorted((a, b) => troubleRank(a) - troubleRank(b));

export function SheetList({ sheets, starts }: { sheets: Api["Sheet"][]; starts?: Api["SheetStart"][] }) {
  const { t } = useWords();
  const [search, setSearch] = useState("");
  const found = troubleFirst(sheets).filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()));
  return (
    <>
      {sheets.length > SHEETS_WITHOUT_SEARCH && (
        <input
          className="input"
          type="search"
          aria-label={t("project.findSheet")}
          placeholder={t("project.findSheet")}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      {found.length === 0 && (
        <Empty title={t("project.noMatch")}>
          <Button onClick={() => setSearch("")}>{t("run.showAll")}</Button>
        </Empty>
      )}
      <ul className="panel divided">
        {found.map((sheet) => (
          <SheetRow
            key={sheet.id}
            sheet={sheet}
            only={sheets.length === 1}
            refusal={starts?.find((start) => start.sheet === sheet.id)?.problem}
          />
        ))}
      </ul>
    </>
  );
}

export function SheetProblem({ sheet }: { sheet: Api["Sheet"] }) {
  const { t, say } = useWords();
  if (!sheet.problem) return null;
  return (
    <Notice
      tone="fail"
      action={
        <LinkButton small to={paths.source(sheet)}>
          {t("project.openSource")}
        </LinkButton>
      }
    >
      {say(sheet.problem)}
    </Notice>
  );
}

/** Each case's newest result, so that one case run alone does not stand for the sheet. */
export function SheetStanding({ sheet }: { sheet: Api["Sheet"] }) {
  const { t } = useWords();
  if (!sheet.last_run) return <span className="muted">{t("project.neverRun")}</span>;
  if (sheet.last_run.state !== "finished") return <RunSummary run={sheet.last_run} sheet={sheet} />;
  return (
    <span className="marks">
      <Totals totals={sheet.standing} />
    </span>
  );
}

function SheetRow({ sheet, only, refusal }: { sheet: Api["Sheet"]; only: boolean; refusal?: Api["Text"] | null }) {
  const { t, say, moment } = useWords();
  const start = useStartRun(sheet);
  const run = sheet.last_run;
  return (
    <li className="padded stack tight">
      <div className="sheet-row">
        <div>
          <Link to={paths.home(sheet)} className="strong link">
            {sheet.name}
          </Link>
          <p className="facts small muted">
            <ReadinessCounts counts={sheet.counts} />
          </p>
        </div>
        <div className="last-run">
          <SheetStanding sheet={sheet} />
          {run && (
            <>
              <ProgressBar
                run={
                  run.state === "finished"
                    ? { totals: sheet.standing, cases: sheet.counts.cases - sheet.counts.flagged }
                    : run
                }
              />
              <Link to={paths.run(sheet, run.id)} className="small muted link">
                {t("project.lastRun", { time: moment(run.created_at) })}
              </Link>
            </>
          )}
        </div>
        {run && isLive(run) ? (
          <LinkButton to={paths.run(sheet, run.id)}>{t("run.watch")}</LinkButton>
        ) : (
          <Button tone={only ? "primary" : "plain"} icon={Play} busy={start.isPending} onClick={() => start.run()}>
            {t("run.start")}
          </Button>
        )}
      </div>
      <SheetProblem sheet={sheet} />
      {!sheet.problem &&
        (start.error ? <Problem error={start.error} /> : refusal && <Notice tone="fail">{say(refusal)}</Notice>)}
    </li>
  );
}
