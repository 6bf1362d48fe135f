import "./runs.css";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Play, RotateCcw, Square, StepForward } from "lucide-react";
import { Redirect } from "wouter";
import { client, unwrap } from "../api/client";
import { verdictsOf } from "../api/lists";
import { isLive, refreshAll, runQuery, runUsageQuery } from "../api/queries";
import type { Api } from "../api/types";
import { CaseName } from "../cases/CaseName";
import { ExportMenu } from "../exports/ExportMenu";
import { useDownload } from "../exports/useDownload";
import { ConfirmAll } from "../golden/Confirm";
import { BrokenCases } from "../heals/BrokenCases";
import { useWords } from "../i18n";
import { Ledger, ModelName } from "../model/Usage";
import { OpenQuestions } from "../questions/OpenQuestions";
import { ManualButton } from "../review/ManualResult";
import { paths } from "../shell/paths";
import { Button, LinkButton } from "../ui/Button";
import { LongList } from "../ui/LongList";
import { Page } from "../ui/Page";
import { Empty, Loaded, Notice, Problem } from "../ui/states";
import { useSearchParam } from "../ui/useSearchParam";
import { countDone, Mark, RunState, VERDICTS } from "../ui/verdicts";
import { Causes } from "./Causes";
import { NeverRun } from "./NeverRun";
import { RunProgress } from "./RunProgress";
import { Scorecard } from "./Scorecard";
import { SignOffMatch, TestedFacts } from "./Tested";
import { useLiveRun } from "./useLiveRun";
import { useStartRun } from "./useStartRun";
import { VerdictRow } from "./VerdictRow";

export function LatestRunView({ sheet }: { sheet: Api["Sheet"] }) {
  const { t } = useWords();
  if (sheet.last_run) return <Redirect to={paths.run(sheet, sheet.last_run.id)} replace />;
  return (
    <Page title={t("views.run")}>
      <NeverRun sheet={sheet} />
    </Page>
  );
}

export function RunView({ sheet, id }: { sheet: Api["Sheet"]; id: number }) {
  return (
    <Loaded query={useQuery(runQuery(id))}>
      {(run) =>
        run.sheet === sheet.id ? (
          <Run sheet={sheet} run={run} />
        ) : (
          <Redirect to={paths.run({ project: run.project, id: run.sheet }, id)} replace />
        )
      }
    </Loaded>
  );
}

type Props = { sheet: Api["Sheet"]; run: Api["Run"] };

function Run({ sheet, run }: Props) {
  const { t, say, moment } = useWords();
  const [verdict, setVerdict] = useSearchParam("verdict", VERDICTS);
  const [causeParam, setCause] = useSearchParam("cause");
  const cause = causeParam ? Number(causeParam) : undefined;
  const { lanes, lost } = useLiveRun(run);
  const start = useStartRun(sheet, { environment: run.environment });
  const usage = useQuery({ ...runUsageQuery(run.id), enabled: Boolean(run.model) }).data;
  const params = { path: { run: run.id } };
  const stop = useMutation({
    mutationFn: () => unwrap(client.POST("/api/runs/{run}/stop", { params })),
  });
  const resume = useMutation({
    mutationFn: () => unwrap(client.POST("/api/runs/{run}/resume", { params })),
    onMutate: stop.reset,
    onSuccess: refreshAll,
  });
  const download = useDownload(run.id);
  const left = run.cases - countDone(run.totals);
  const isBlocked = run.state === "blocked";
  const stopping = stop.isPending || stop.isSuccess;

  const actions = isLive(run) ? (
    <Button icon={Square} busy={stopping} onClick={() => stop.mutate()}>
      {t(stopping ? "run.stopping" : "run.stop")}
    </Button>
  ) : (
    <>
      <ExportMenu run={run.id} busy={download.isPending} onDownload={download.mutate} />
      {left > 0 && (
        <Button icon={StepForward} busy={resume.isPending} onClick={() => resume.mutate()}>
          {isBlocked ? t("run.nextStage") : t("run.resume", { count: left })}
        </Button>
      )}
      {run.totals.needs_review > 0 && sheet.standing.needs_review > 0 && (
        <LinkButton to={paths.queue(sheet)}>{t("run.review", { count: sheet.standing.needs_review })}</LinkButton>
      )}
      {run.totals.fail > 0 && (
        <Button icon={RotateCcw} busy={start.isPending} onClick={() => start.run(verdictsOf(run.id, "fail"))}>
          {t("run.failedAgain", { count: run.totals.fail })}
        </Button>
      )}
      <Button tone="primary" icon={Play} busy={start.isPending} onClick={() => start.run()}>
        {t("run.all")}
      </Button>
    </>
  );

  return (
    <Page
      title={t("run.title", { id: run.id })}
      about={
        <>
          <span role="status">
            <RunState state={run.state} />
          </span>
          <span>{moment(run.created_at)}</span>
          {run.environment_name && <span>{run.environment_name}</span>}
          <span>{run.url}</span>
          {run.model && <ModelName model={run.model} />}
        </>
      }
      actions={actions}
    >
      <Problem error={start.error ?? stop.error ?? resume.error ?? download.error} />
      {lost && <Notice tone="warn">{t("run.lost")}</Notice>}
      {run.problem && (
        <Notice
          tone="fail"
          action={
            <LinkButton small to={isBlocked ? paths.release(sheet) : paths.settings(run.project)}>
              {t(isBlocked ? "stages.open" : "project.edit")}
            </LinkButton>
          }
        >
          {say(run.problem)}
        </Notice>
      )}
      {run.state === "interrupted" && !run.problem && <Notice tone="warn">{t("run.interrupted")}</Notice>}
      {run.model?.notice && <Notice tone="warn">{say(run.model.notice)}</Notice>}
      {run.notices.map((notice, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a run may pause twice for one cause.
        <Notice key={index} tone="warn">
          {say(notice)}
        </Notice>
      ))}
      {!isLive(run) && run.totals.needs_review > 0 && <OpenQuestions sheet={sheet} />}
      {!isLive(run) && countDone(run.totals) > run.totals.pass && <BrokenCases sheet={sheet} />}
      <SignOffMatch sheet={sheet} run={run} />
      <div>
        <RunProgress run={run} lanes={lanes} verdict={verdict} onFilter={setVerdict} />
        <div className="small-print">
          <TestedFacts run={run} />
          {!isLive(run) && run.totals.pass + run.totals.fail > 0 && <ConfirmAll sheet={sheet} run={run} />}
        </div>
      </div>
      {usage && <Ledger title={t("usage.title")} ledger={usage} />}
      {!isLive(run) && <Scorecard sheet={sheet} run={run.id} />}
      <Causes run={run.id} chosen={cause} onChoose={(id) => setCause(id?.toString())} />
      <LongList
        list={verdictsOf(run.id, verdict, cause)}
        label={t("run.verdicts")}
        rowHeight={52}
        empty={
          <Empty title={t("run.noMatch")}>
            <Button
              onClick={() => {
                setVerdict(undefined);
                setCause(undefined);
              }}
            >
              {t("run.showAll")}
            </Button>
          </Empty>
        }
      >
        {(row) =>
          row.verdict ? (
            <VerdictRow row={row} to={paths.result(sheet, run.id, row.position)} />
          ) : (
            <UnjudgedRow run={run} row={row} underWay={lanes.some(({ position }) => position === row.position)} />
          )
        }
      </LongList>
    </Page>
  );
}

function UnjudgedRow({ run, row, underWay }: { run: Api["Run"]; row: Api["RunCase"]; underWay: boolean }) {
  const { t } = useWords();
  return (
    <div className="verdict-row muted">
      <Mark tone={underWay ? "live" : "idle"}>
        {t(underWay ? "runState.running" : isLive(run) ? "run.waiting" : "run.notRun")}
      </Mark>
      <div className="verdict-case">
        <CaseName heading={row.heading} />
      </div>
      {!isLive(run) && <ManualButton small run={run.id} position={row.position} heading={row.heading} />}
    </div>
  );
}
