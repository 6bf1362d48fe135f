import "./result.css";
import { useQuery } from "@tanstack/react-query";
import { ArrowLeft, ChevronLeft, ChevronRight, Play } from "lucide-react";
import { useRef, useState } from "react";
import { Link } from "wouter";
import { pageQuery, verdictsOf } from "../api/lists";
import { caseHistoryQuery, resultQuery } from "../api/queries";
import type { Api } from "../api/types";
import { CasePlace } from "../cases/CaseName";
import { useWords } from "../i18n";
import { useStartRun } from "../runs/useStartRun";
import { paths } from "../shell/paths";
import { Button, LinkButton } from "../ui/Button";
import { Page, Section } from "../ui/Page";
import { Loaded, Problem } from "../ui/states";
import { Verdict } from "../ui/verdicts";
import { Claims } from "./Claims";
import { type Focus, firstFocus } from "./focus";
import { Picture } from "./Picture";
import { Steps, Traffic } from "./Steps";

export function ResultView({ sheet, run, position }: { sheet: Api["Sheet"]; run: number; position: number }) {
  return (
    <Loaded query={useQuery(resultQuery(run, position))}>{(result) => <Result sheet={sheet} result={result} />}</Loaded>
  );
}

type Props = { sheet: Api["Sheet"]; result: Api["CaseResult"] };

function Result({ sheet, result }: Props) {
  const { t, say, duration } = useWords();
  const start = useStartRun(sheet);
  const [focus, setFocus] = useState(() => firstFocus(result));
  const picture = useRef<HTMLDivElement>(null);
  const show = (next: Focus) => {
    setFocus(next);
    picture.current?.scrollIntoView({ block: "nearest" });
  };
  const { heading } = result;

  return (
    <Page
      title={heading.title}
      above={<Neighbours sheet={sheet} result={result} />}
      about={
        <>
          {heading.id && <span>{heading.id}</span>}
          <CasePlace heading={heading} />
          {result.user && <span>{t("result.user", { user: result.user })}</span>}
          <span>{duration(result.millis)}</span>
        </>
      }
      actions={
        <Button tone="primary" icon={Play} busy={start.isPending} onClick={() => start.run([heading.key])}>
          {t("result.again")}
        </Button>
      }
    >
      <Problem error={start.error} />
      <div className="outcome panel" data-tone={result.verdict}>
        <Verdict verdict={result.verdict} />
        <p>{say(result.reason)}</p>
      </div>
      <div className="evidence">
        <div className="evidence-claims">
          <Claims claims={result.claims} focus={focus} onShow={show} />
        </div>
        <div className="evidence-picture" ref={picture}>
          <Picture screenshots={result.screenshots} focus={focus} onShow={setFocus} />
        </div>
        <div className="evidence-rest stack loose">
          <Steps steps={result.steps} focus={focus} onShow={show} />
          {result.assumed.length > 0 && (
            <Section title={t("result.assumed")} hint={t("result.assumedHint")}>
              <ul className="panel divided">
                {result.assumed.map(({ cell, text }) => (
                  <li key={cell + text} className="cell written">
                    {text} <span className="small muted">{cell}</span>
                  </li>
                ))}
              </ul>
            </Section>
          )}
          <Traffic steps={result.steps} />
          <CaseHistory sheet={sheet} result={result} />
        </div>
      </div>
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
    <nav className="spread neighbours" aria-label={t("result.neighbours")}>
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

function CaseHistory({ sheet, result }: Props) {
  const { t, moment } = useWords();
  const history = useQuery(caseHistoryQuery(sheet.id, result.heading.key));
  return (
    <Section title={t("result.history")}>
      <Loaded query={history}>
        {(runs) => (
          <ul className="panel divided">
            {runs.map(({ run, position, verdict, finished_at }) => (
              <li key={run}>
                <Link
                  to={paths.result(sheet, run, position)}
                  className="cell spread linked"
                  aria-current={run === result.run ? "page" : undefined}
                >
                  <Verdict verdict={verdict} />
                  <span className="facts small muted">
                    {run === result.run && <span>{t("result.thisOne")}</span>}
                    <span>{t("run.title", { id: run })}</span>
                    <span>{moment(finished_at)}</span>
                  </span>
                </Link>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}
