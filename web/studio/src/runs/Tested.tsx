import { Link } from "wouter";
import { isLive } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { countDone, Mark } from "../ui/verdicts";

const HASH_SHOWN = 12;

export function ContentFacts({ content, version }: Pick<Api["Tested"], "content" | "version">) {
  const { t } = useWords();
  return (
    <>
      <span title={content}>{t("tested.content", { hash: content.slice(0, HASH_SHOWN) })}</span>
      <span>{t("tested.version", { version })}</span>
    </>
  );
}

function Coverage({ run, className }: { run: Api["Run"]; className?: string }) {
  const { t } = useWords();
  const [count, all] = [isLive(run) ? run.cases : countDone(run.totals), run.tested?.sheet_cases ?? 0];
  return count < all && <span className={className}>{t("tested.part", { count, all })}</span>;
}

const isForRelease = ({ sign_off, trial }: Api["Tested"]) => Boolean(sign_off || trial);

/** What a run ran with, in small print. */
export function TestedFacts({ run }: { run: Api["Run"] }) {
  const { t } = useWords();
  return (
    <p className="facts">
      {run.tested && <ContentFacts {...run.tested} />}
      {run.tested?.on_fleet && <span>{t("tested.onFleet")}</span>}
      {run.tested && !isForRelease(run.tested) && <Coverage run={run} />}
    </p>
  );
}

/** A release may rest on this run, so it says plainly whether it is the signed sheet, and the whole of it. */
export function SignOffMatch({ sheet, run }: { sheet: Api["Sheet"]; run: Api["Run"] }) {
  const { t, moment } = useWords();
  if (!run.tested || !isForRelease(run.tested)) return null;
  const { sign_off, trial, matches_sign_off: matches } = run.tested;
  return (
    <Link className="panel cell marks linked" to={trial ? paths.versions(sheet) : paths.release(sheet)}>
      {sign_off && (
        <Mark tone={matches ? "pass" : "needs_review"}>{t(matches ? "tested.matches" : "tested.differs")}</Mark>
      )}
      {trial && <Mark tone="live">{t("tested.trial", { version: trial })}</Mark>}
      <Coverage run={run} className="warn" />
      {sign_off && (
        <span className="facts small muted">
          <span>{t("signOff.at", { time: moment(sign_off.at) })}</span>
          {sign_off.note && <span>{sign_off.note}</span>}
        </span>
      )}
    </Link>
  );
}
