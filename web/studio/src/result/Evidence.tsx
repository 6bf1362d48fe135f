import "./result.css";
import { useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { Link } from "wouter";
import { caseHistoryQuery, runQuery } from "../api/queries";
import type { Api } from "../api/types";
import { CasePlace } from "../cases/CaseName";
import { useWords } from "../i18n";
import { UsageFacts } from "../model/Usage";
import { paths } from "../shell/paths";
import { LinkButton } from "../ui/Button";
import { Section } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { Verdict } from "../ui/verdicts";
import { Claims } from "./Claims";
import { type Focus, firstFocus } from "./focus";
import { Picture } from "./Picture";
import type { Masking } from "./Shot";
import { Steps, Traffic } from "./Steps";

type Props = { sheet: Api["Sheet"]; result: Api["CaseResult"] };

export function ResultFacts({ result: { heading, user, millis, run, usage } }: Pick<Props, "result">) {
  const { t, duration } = useWords();
  const environment = useQuery(runQuery(run)).data?.environment_name;
  return (
    <>
      {heading.id && <span>{heading.id}</span>}
      <CasePlace heading={heading} />
      {environment && <span>{environment}</span>}
      {user && <span>{t("result.user", { user })}</span>}
      {millis > 0 && <span>{duration(millis)}</span>}
      {usage && <UsageFacts usage={usage} />}
    </>
  );
}

export function Outcome({ result: { verdict, decision, reason, judged, since } }: Pick<Props, "result">) {
  const { t, say, moment } = useWords();
  return (
    <div className="outcome panel" data-tone={verdict}>
      <Verdict verdict={verdict} decision={decision} />
      <p className="written">{say(reason)}</p>
      {since && <div className="judged small muted">{t("result.since", { time: moment(since) })}</div>}
      {judged && (
        <div className="judged small muted">
          {t("decision.judged")}: {t(`verdict.${judged.verdict}`)} · {say(judged.reason)}
        </div>
      )}
    </div>
  );
}

export function Evidence({ sheet, result, masking }: Props & { masking?: Masking }) {
  const { t } = useWords();
  const [focus, setFocus] = useState(() => firstFocus(result));
  const picture = useRef<HTMLDivElement>(null);
  const show = (next: Focus) => {
    setFocus(next);
    picture.current?.scrollIntoView({ block: "nearest" });
  };
  if (result.steps.length === 0) {
    return (
      <>
        {result.evidence_removed && (
          <Empty title={t("result.removed")} hint={t("result.removedHint")}>
            <LinkButton to={paths.settings(sheet.project)}>{t("project.edit")}</LinkButton>
          </Empty>
        )}
        <CaseHistory sheet={sheet} result={result} />
      </>
    );
  }
  return (
    <div className="evidence">
      <div>
        <Claims claims={result.claims} focus={focus} onShow={show} />
      </div>
      <div className="evidence-picture" ref={picture}>
        <Picture result={result} focus={focus} masking={masking} onShow={setFocus} />
      </div>
      <div className="stack loose">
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
            {runs.map(({ run, position, verdict, decision, finished_at }) => (
              <li key={run}>
                <Link
                  to={paths.result(sheet, run, position)}
                  className="cell spread linked"
                  aria-current={run === result.run ? "page" : undefined}
                >
                  <Verdict verdict={verdict} decision={decision} />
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
