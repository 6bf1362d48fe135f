import { useQueries, useQuery } from "@tanstack/react-query";
import { Redirect, useLocation } from "wouter";
import { isLive, questionsQuery, runQuery } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { RunProgress } from "../runs/RunProgress";
import { useLiveRun } from "../runs/useLiveRun";
import { paths } from "../shell/paths";
import { BackLink } from "../ui/Button";
import { Page } from "../ui/Page";
import { Loading, Notice, QueryProblem } from "../ui/states";

type Props = { sheet: Api["Sheet"] };

/** Follows the runs that an answer started, and then opens the next question. */
export function AnsweredView({ sheet, ids }: Props & { ids: number[] }) {
  const { t } = useWords();
  const queries = useQueries({ queries: ids.map(runQuery) });
  const failed = queries.find(({ error }) => error);
  const runs = queries.flatMap(({ data }) => data ?? []);
  const live = runs.find(isLive);
  return (
    <Page
      title={t("questions.running")}
      above={<BackLink to={paths.questions(sheet)}>{t("questions.all")}</BackLink>}
      about={t("questions.runningHint")}
    >
      {failed && <QueryProblem query={failed} />}
      {live && <Progress key={live.id} sheet={sheet} run={live} />}
      {!live && runs.length === ids.length && <NextQuestion sheet={sheet} runs={runs} />}
    </Page>
  );
}

function Progress({ sheet, run }: Props & { run: Api["Run"] }) {
  const { t } = useWords();
  const [, navigate] = useLocation();
  const { lanes, lost } = useLiveRun(run);
  return (
    <>
      {lost && <Notice tone="warn">{t("run.lost")}</Notice>}
      <RunProgress
        run={run}
        lanes={lanes}
        onFilter={(verdict) => navigate(`${paths.run(sheet, run.id)}?verdict=${verdict}`)}
      />
    </>
  );
}

function NextQuestion({ sheet, runs }: Props & { runs: Api["Run"][] }) {
  // A key of its own, so that no reply from before the runs ended is taken for this one.
  const list = questionsQuery(sheet.id);
  const questions = useQuery({ ...list, queryKey: [...list.queryKey, "after"], gcTime: 0 });
  if (questions.isPending) return <Loading />;
  const next = runs.every(({ state }) => state === "finished") && questions.data?.open[0];
  return <Redirect to={next ? paths.question(sheet, next.id) : paths.questions(sheet)} state={{ runs }} replace />;
}
