import { ChevronRight } from "lucide-react";
import { Link } from "wouter";
import type { Api } from "../api/types";
import { CaseName } from "../cases/CaseName";
import { useWords } from "../i18n";
import { Verdict } from "../ui/verdicts";

export function VerdictRow({ row, to }: { row: Api["RunCase"]; to: string }) {
  const { t, say, duration, moment } = useWords();
  const needsWords = row.verdict !== "pass" || row.decision?.kind === "manual";
  return (
    <Link to={to} className="verdict-row linked">
      {row.verdict && <Verdict verdict={row.verdict} decision={row.decision} />}
      <div className="verdict-case">
        <CaseName heading={row.heading} />
        {needsWords && row.reason && <p className="small muted">{say(row.reason)}</p>}
        {needsWords && row.since && <p className="small muted">{t("result.since", { time: moment(row.since) })}</p>}
      </div>
      <span className="verdict-time small muted">
        {row.millis ? duration(row.millis) : null}
        <ChevronRight aria-hidden />
      </span>
    </Link>
  );
}
