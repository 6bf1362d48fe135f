import { useQuery } from "@tanstack/react-query";
import { ArrowLeft, ChevronLeft, ChevronRight, Play } from "lucide-react";
import { Link } from "wouter";
import { client, unwrap } from "../api/client";
import { pageQuery, verdictsOf } from "../api/lists";
import { resultQuery, runQuery } from "../api/queries";
import type { Api } from "../api/types";
import { ConfirmVerdict } from "../golden/Confirm";
import { useWords } from "../i18n";
import { CorrectButton, isInterpreted } from "../model/Correction";
import { RevokeButton } from "../review/ApprovalsView";
import { Drift } from "../review/Drift";
import { ManualButton, UndoManualButton } from "../review/ManualResult";
import { useStartRun } from "../runs/useStartRun";
import { paths } from "../shell/paths";
import { Button, LinkButton } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { Page } from "../ui/Page";
import { Loaded, Problem } from "../ui/states";
import { Evidence, Outcome, ResultFacts } from "./Evidence";

export function ResultView({ sheet, run, position }: { sheet: Api["Sheet"]; run: number; position: number }) {
  const [ofRun, ofResult] = [useQuery(runQuery(run)), useQuery(resultQuery(run, position))];
  return (
    <Loaded query={ofRun}>
      {(run) => <Loaded query={ofResult}>{(result) => <Result sheet={sheet} run={run} result={result} />}</Loaded>}
    </Loaded>
  );
}

type Props = { sheet: Api["Sheet"]; result: Api["CaseResult"] };

function Result({ sheet, run, result }: Props & { run: Api["Run"] }) {
  const { t, language } = useWords();
  const start = useStartRun(sheet, { environment: run.environment });
  const bugReport = async () => {
    const params = { path: { run: run.id, position: result.position }, query: { lang: language } };
    return (await unwrap(client.GET("/api/runs/{run}/cases/{position}/bug-report", { params }))).markdown;
  };
  const { heading, verdict, decision, baseline, version, fingerprint } = result;
  const isHeld = verdict === "needs_review";

  return (
    <Page
      title={heading.title}
      above={<Neighbours sheet={sheet} result={result} />}
      about={<ResultFacts result={result} />}
      actions={
        <>
          {verdict !== "pass" && <CopyButton text={bugReport}>{t("result.copy")}</CopyButton>}
          <CorrectButton sheet={sheet} heading={heading} interpreted={isInterpreted(result)} />
          {decision?.kind === "approval" && baseline && <RevokeButton baseline={baseline} />}
          {decision?.kind === "manual" ? (
            <UndoManualButton sheet={sheet} result={result} />
          ) : (
            <ManualButton {...result} />
          )}
          <Button
            tone={isHeld ? "plain" : "primary"}
            icon={Play}
            busy={start.isPending}
            onClick={() => start.run([heading.key])}
          >
            {t("result.again")}
          </Button>
          {isHeld && (
            <LinkButton tone="primary" to={paths.review(sheet, result.run, result.position)}>
              {t("review.open")}
            </LinkButton>
          )}
        </>
      }
    >
      <Problem error={start.error} />
      <div>
        <Outcome result={result} />
        <div className="small-print">
          <p className="facts">
            {version && <span>{t("tested.version", { version })}</span>}
            {fingerprint && <span>{t("result.fingerprint", { fingerprint })}</span>}
          </p>
          <ConfirmVerdict sheet={sheet} result={result} />
        </div>
      </div>
      <Drift result={result} />
      <Evidence sheet={sheet} result={result} />
    </Page>
  );
}

/** The way back to the run, and on to the cases beside this one in the run's trouble-first order. */
function Neighbours({ sheet, result: { run, position } }: Props) {
  const { t } = useWords();
  const judged = useQuery(pageQuery(verdictsOf(run), 0)).data?.items.filter(({ verdict }) => verdict) ?? [];
  const index = judged.findIndex((row) => row.position === position);
  const [previous, next] = index < 0 ? [] : [judged[index - 1], judged[index + 1]];
  return (
    <nav className="spread back" aria-label={t("result.neighbours")}>
      <LinkButton small tone="quiet" icon={ArrowLeft} to={paths.run(sheet, run)}>
        {t("run.title", { id: run })}
      </LinkButton>
      <div className="row">
        {previous && (
          <LinkButton small tone="quiet" icon={ChevronLeft} to={paths.result(sheet, run, previous.position)}>
            {t("common.previous")}
          </LinkButton>
        )}
        {next && (
          <Link className="button quiet small" to={paths.result(sheet, run, next.position)}>
            {t("common.next")}
            <ChevronRight aria-hidden />
          </Link>
        )}
      </div>
    </nav>
  );
}
