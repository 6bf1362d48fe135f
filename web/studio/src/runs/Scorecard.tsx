import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";
import { scorecardQuery } from "../api/queries";
import type { Api } from "../api/types";
import { CaseName } from "../cases/CaseName";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { Button } from "../ui/Button";
import { Section } from "../ui/Page";
import { Mark } from "../ui/verdicts";

/** The run's own list comes below, and must stay within reach. */
const SHOWN_AT_FIRST = 3;
const SHOWN_PER_PRESS = 100;

/** The run against the results that people wrote into the sheet, if they wrote any. */
export function Scorecard({ sheet, run }: { sheet: Api["Sheet"]; run: number }) {
  const { t, say } = useWords();
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  const card = useQuery(scorecardQuery(run)).data;
  if (!card) return null;
  const { agree, false_passes, false_fails, held, unrecorded } = card;
  const disagreements = [
    ...false_passes.map((each) => ({ ...each, kind: "falsePass" as const })),
    ...false_fails.map((each) => ({ ...each, kind: "falseFail" as const })),
  ];
  if (agree + held + disagreements.length === 0) return null;
  const counts = [
    ["falsePasses", false_passes.length, "fail"],
    ["falseFails", false_fails.length, "needs_review"],
    ["held", held, "idle"],
    ["agree", agree, "pass"],
  ] as const;

  return (
    <Section title={t("score.title")} hint={t("score.hint")}>
      <div className="panel divided">
        <p className="cell marks">
          {counts.map(([name, count, tone]) => (
            <Mark key={name} tone={count > 0 ? tone : "idle"}>
              {t(`score.${name}`, { count })}
            </Mark>
          ))}
          {unrecorded > 0 && <span className="small muted">{t("score.unrecorded", { count: unrecorded })}</span>}
        </p>
        {disagreements.slice(0, shown).map(({ kind, position, heading, note, reason }) => (
          <Link key={position} to={paths.result(sheet, run, position)} className="verdict-row linked">
            <Mark tone={kind === "falsePass" ? "fail" : "needs_review"}>{t(`score.${kind}`)}</Mark>
            <div className="verdict-case">
              <CaseName heading={heading} />
              {kind === "falseFail" && <p className="small muted">{say(reason)}</p>}
              {note && <p className="small muted">{t("score.note", { note })}</p>}
            </div>
          </Link>
        ))}
        {disagreements.length > shown && (
          <div className="cell">
            <Button small tone="quiet" onClick={() => setShown(shown + SHOWN_PER_PRESS)}>
              {t("common.more", { count: disagreements.length - shown })}
            </Button>
          </div>
        )}
      </div>
    </Section>
  );
}
