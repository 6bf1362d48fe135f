import type { Api } from "../api/types";
import { CaseName } from "../cases/CaseName";
import { useWords } from "../i18n";
import { Section } from "../ui/Page";
import { Notice } from "../ui/states";

/** What saving the vocabulary would do. */
export function Changes({ added, removed, warnings, affected, cases }: Api["VocabularyPreview"]) {
  const { t, say } = useWords();
  const lines = [
    ...removed.map(({ word, meaning }) => `− ${word} → ${meaning}`),
    ...added.map(({ word, meaning }) => `+ ${word} → ${meaning}`),
  ];
  return (
    <Section title={t("playbook.changes")} hint={t("playbook.affected", { count: affected })}>
      {warnings.map(({ text, blocks }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two terms may earn the same warning.
        <Notice key={index} tone={blocks ? "fail" : "warn"}>
          {say(text)}
        </Notice>
      ))}
      <ul className="panel divided">
        {lines.length > 0 && <li className="cell written">{lines.join("\n")}</li>}
        {cases.map(({ heading, before, after }) => (
          <li key={heading.key} className="cell spread">
            <div className="case-name">
              <CaseName heading={heading} />
            </div>
            <span className="small muted">
              {[...new Set([before, after])].map((readiness) => t(`playbook.readiness.${readiness}`)).join(" → ")}
            </span>
          </li>
        ))}
        {affected > cases.length && (
          <li className="cell small muted">{t("common.more", { count: affected - cases.length })}</li>
        )}
      </ul>
    </Section>
  );
}
