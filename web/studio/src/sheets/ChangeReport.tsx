import { X } from "lucide-react";
import type { Api } from "../api/types";
import { CaseName } from "../cases/CaseName";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";
import { Section } from "../ui/Page";
import { useDraft } from "../ui/useDraft";

/** What the latest import or new mapping did to the sheet, until the user dismisses it. */
export const useLastChange = (sheet: Api["Sheet"]) =>
  useDraft<Api["SheetChange"] | undefined>(`change ${sheet.id}`, undefined);

const KINDS = ["added", "changed", "removed"] as const;
type Lists = Record<(typeof KINDS)[number], Api["CaseList"]>;
export const kindsIn = (change: Lists) => KINDS.filter((kind) => change[kind].total > 0);

export function ChangeReport({ change, onDismiss }: { change: Api["SheetChange"]; onDismiss: () => void }) {
  const { t } = useWords();
  const kinds = kindsIn(change);
  return (
    <Section title={t("change.title")}>
      <div className="panel divided">
        <div className="cell spread">
          <p className="facts" role="status">
            {kinds.map((kind) => (
              <span key={kind}>{t(`change.${kind}`, { count: change[kind].total })}</span>
            ))}
            <span>{t(kinds.length > 0 ? "change.unchanged" : "change.nothing", { count: change.unchanged })}</span>
          </p>
          <Button small tone="quiet" icon={X} aria-label={t("common.close")} onClick={onDismiss} />
        </div>
        <ChangedCases change={change} />
      </div>
    </Section>
  );
}

export function ChangedCases({ change }: { change: Lists }) {
  const { t } = useWords();
  return kindsIn(change).map((kind) => {
    const { total, cases } = change[kind];
    return (
      <details key={kind} open={total <= 10}>
        <summary>{t(`change.${kind}`, { count: total })}</summary>
        <ul className="cell stack tight">
          {cases.map((heading) => (
            <li key={heading.key}>
              <CaseName heading={heading} />
            </li>
          ))}
          {total > cases.length && <li className="muted">{t("common.more", { count: total - cases.length })}</li>}
        </ul>
      </details>
    );
  });
}
