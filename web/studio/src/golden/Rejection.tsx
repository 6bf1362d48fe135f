import "./golden.css";
import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { projectsQuery } from "../api/queries";
import type { Api } from "../api/types";
import { CaseName } from "../cases/CaseName";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { Button, LinkButton } from "../ui/Button";
import { Notice } from "../ui/states";
import { Mark, Verdict } from "../ui/verdicts";
import { RetireButton } from "./RetireButton";

const FLIPS_SHOWN = 100;

/** The golden cases for which a change of playbook was refused. They may be of several sheets, which share routines. */
export default function Rejection({ flips }: { flips: Api["Flip"][] }) {
  const { t, say } = useWords();
  const sheets = useQuery(projectsQuery).data?.flatMap((project) => project.sheets) ?? [];
  const sheetOf = (flip?: Api["Flip"]) => sheets.find(({ id }) => id === flip?.sheet);
  const first = sheetOf(flips[0]);
  // On a phone it covers the form that is to be corrected.
  const [closed, setClosed] = useState<Api["Flip"][]>();
  if (closed === flips) return null;
  return (
    <div className="stack tight">
      <Notice
        tone="fail"
        action={
          <>
            {first && (
              <LinkButton small to={paths.golden(first)}>
                {t("views.golden")}
              </LinkButton>
            )}
            <Button small tone="quiet" icon={X} aria-label={t("common.close")} onClick={() => setClosed(flips)} />
          </>
        }
      >
        {t("golden.rejected", { count: flips.length })}
      </Notice>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <ul className="panel divided flips" tabIndex={0} aria-label={t("golden.flips")}>
        {flips.slice(0, FLIPS_SHOWN).map((flip) => {
          const sheet = sheetOf(flip);
          return (
            <li key={flip.golden} className="cell row">
              <div className="flip">
                <CaseName heading={flip.heading} />
                <p className="row small">
                  <Verdict verdict={flip.was} /> →{" "}
                  {flip.becomes ? <Verdict verdict={flip.becomes} /> : <Mark tone="idle">{t("golden.gone")}</Mark>}
                  {sheet && !location.pathname.startsWith(`${paths.cases(sheet)}/`) && (
                    <Link className="muted underlined" to={paths.golden(sheet)}>
                      {t("routines.fromSheet", { name: sheet.name })}
                    </Link>
                  )}
                </p>
                {flip.reason && <p className="small muted">{say(flip.reason)}</p>}
              </div>
              <RetireButton {...flip} />
            </li>
          );
        })}
        {flips.length > FLIPS_SHOWN && (
          <li className="cell muted">{t("common.more", { count: flips.length - FLIPS_SHOWN })}</li>
        )}
      </ul>
    </div>
  );
}
