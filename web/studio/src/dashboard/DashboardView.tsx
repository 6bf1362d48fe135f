import "./dashboard.css";
import { useQuery } from "@tanstack/react-query";
import { Play, RotateCcw } from "lucide-react";
import { lazy, Suspense } from "react";
import { Link, useLocation } from "wouter";
import { dashboardQuery, isLive } from "../api/queries";
import type { Api } from "../api/types";
import { CaseName } from "../cases/CaseName";
import { BrokenCases } from "../heals/BrokenCases";
import { useWords } from "../i18n";
import { EnvironmentPicker, useEnvironment } from "../projects/EnvironmentPicker";
import { SheetProblem } from "../projects/SheetList";
import { OpenQuestions } from "../questions/OpenQuestions";
import { MatrixButton } from "../runs/MatrixButton";
import { NeverRun } from "../runs/NeverRun";
import { Tallies } from "../runs/Tallies";
import { useFollowingSheet } from "../runs/useFollowingSheet";
import { useStartRun } from "../runs/useStartRun";
import { VerdictRow } from "../runs/VerdictRow";
import { paths } from "../shell/paths";
import { Button, LinkButton } from "../ui/Button";
import { Page, Section } from "../ui/Page";
import { Loaded, Notice, Problem } from "../ui/states";
import { countDone, Decided, Mark, ProgressBar, RunState, Totals, VERDICTS, Verdict } from "../ui/verdicts";

// The chart's library is a quarter of all the script, and nothing else waits for it.
const Trend = lazy(() => import("./Trend"));

const ACTIONS_SHOWN = 8;
const CHANGES = [
  ["newly_failing", "fail"],
  ["flaky", "needs_review"],
  ["fixed", "pass"],
] as const;

export function DashboardView({ sheet }: { sheet: Api["Sheet"] }) {
  const { t, say, moment } = useWords();
  const dashboard = useQuery(dashboardQuery(sheet.id, useEnvironment(sheet.project).chosen));
  const start = useStartRun(sheet);
  useFollowingSheet(sheet);
  const run = dashboard.data?.trend.at(-1);
  const trouble = dashboard.data ? dashboard.data.totals.fail + dashboard.data.totals.error : 0;

  return (
    <Page
      title={t("views.dashboard")}
      about={
        run && (
          <>
            <span>
              <Link className="link" to={paths.run(sheet, run.id)}>
                {t("project.lastRun", { time: moment(run.created_at) })}
              </Link>
            </span>
            {run.state !== "finished" && (
              <span>
                <RunState state={run.state} />
              </span>
            )}
          </>
        )
      }
      actions={
        run && (
          <>
            <EnvironmentPicker project={sheet.project} />
            <MatrixButton sheet={sheet} />
            {isLive(run) ? (
              <LinkButton tone="primary" to={paths.run(sheet, run.id)}>
                {t("run.watch")}
              </LinkButton>
            ) : (
              <>
                {trouble > 0 && (
                  <Button icon={RotateCcw} busy={start.isPending} onClick={() => start.run("trouble")}>
                    {t("dashboard.troubleAgain", { count: trouble })}
                  </Button>
                )}
                <Button tone="primary" icon={Play} busy={start.isPending} onClick={() => start.run()}>
                  {t("run.all")}
                </Button>
              </>
            )}
          </>
        )
      }
    >
      {sheet.problem ? <SheetProblem sheet={sheet} /> : <Problem error={start.error} />}
      {run?.problem && <Notice tone="fail">{say(run.problem)}</Notice>}
      <Loaded query={dashboard}>
        {(loaded) => (run ? <Standing sheet={sheet} dashboard={loaded} /> : <NeverRun sheet={sheet} />)}
      </Loaded>
    </Page>
  );
}

type Props = { sheet: Api["Sheet"]; dashboard: Api["Dashboard"] };

function Standing({ sheet, dashboard }: Props) {
  const { t } = useWords();
  const [, navigate] = useLocation();
  const { totals, not_run, action, trend, categories } = dashboard;
  const cases = countDone(totals) + not_run;
  const listOf = (verdict?: Api["Verdict"] | null) =>
    verdict === "needs_review" ? paths.queue(sheet) : `${paths.cases(sheet)}?verdict=${verdict}`;
  const next = action.cases[ACTIONS_SHOWN]?.case.verdict;
  return (
    <>
      <div className="panel padded stack tight">
        <Tallies totals={totals} onPress={(verdict) => navigate(listOf(verdict))} />
        <ProgressBar run={{ totals, cases }} />
        <p className="facts small muted">
          <span>{t("counts.cases", { count: cases })}</span>
          {not_run > 0 && <span>{t("dashboard.notRun", { count: not_run })}</span>}
          <Decided {...dashboard} />
        </p>
      </div>
      <OpenQuestions sheet={sheet} />
      {action.total > 0 && <BrokenCases sheet={sheet} />}
      <div className={trend.length > 1 ? "dashboard" : undefined}>
        <Section title={t("dashboard.action")}>
          <ul className="panel divided">
            {action.total === 0 && <li className="cell muted">{t("dashboard.allGood")}</li>}
            {action.cases.slice(0, ACTIONS_SHOWN).map(({ run, case: row }) => (
              <li key={row.heading.key}>
                <VerdictRow
                  row={row}
                  to={(row.verdict === "needs_review" ? paths.review : paths.result)(sheet, run, row.position)}
                />
              </li>
            ))}
            {next && (
              <li>
                <Link className="cell block linked muted" to={listOf(next)}>
                  {t("common.more", { count: action.total - ACTIONS_SHOWN })}
                </Link>
              </li>
            )}
          </ul>
        </Section>
        {trend.length > 1 && (
          <div className="loose">
            <Changes sheet={sheet} dashboard={dashboard} />
            <Section title={t("dashboard.trend")}>
              <div className="panel padded stack tight">
                <div className="trend">
                  <Suspense>
                    <Trend runs={trend} onOpen={(run) => navigate(paths.run(sheet, run))} />
                  </Suspense>
                </div>
                <p className="marks small">
                  {VERDICTS.map((verdict) => (
                    <Verdict key={verdict} verdict={verdict} />
                  ))}
                </p>
              </div>
            </Section>
          </div>
        )}
      </div>
      {categories.length > 1 && (
        <Section title={t("dashboard.categories")}>
          <ul className="panel divided">
            {categories.map((category) => (
              <li key={category.name}>
                <Link
                  className="cell category linked"
                  to={`${paths.cases(sheet)}?${new URLSearchParams({ search: category.name })}`}
                >
                  <span className="clip">{category.name || t("dashboard.noCategory")}</span>
                  <span className="marks small">
                    <Totals totals={category.totals} />
                  </span>
                  <ProgressBar run={category} />
                </Link>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function Changes({ sheet, dashboard }: Props) {
  const { t, number } = useWords();
  const changes = CHANGES.filter(([kind]) => dashboard[kind].total > 0);
  return (
    <Section title={t("dashboard.changes")}>
      <div className="panel divided">
        {changes.length === 0 && <p className="cell muted">{t("dashboard.noChange")}</p>}
        {changes.map(([kind, tone], index) => {
          const { total, cases } = dashboard[kind];
          return (
            <details key={kind} open={index === 0}>
              <summary>
                <Mark tone={tone}>
                  {t(`dashboard.${kind}`)} {number(total)}
                </Mark>
              </summary>
              <ul className="changed" aria-label={t(`dashboard.${kind}`)}>
                {cases.map(({ run, case: { heading, position } }) => (
                  <li key={heading.key}>
                    <Link className="cell block linked" to={paths.result(sheet, run, position)}>
                      <CaseName heading={heading} />
                    </Link>
                  </li>
                ))}
                {total > cases.length && (
                  <li className="cell muted">{t("common.more", { count: total - cases.length })}</li>
                )}
              </ul>
            </details>
          );
        })}
      </div>
    </Section>
  );
}
