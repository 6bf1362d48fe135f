import type { Api } from "../api/types";
import { useWords } from "../i18n";

type Props = { heading: Api["CaseHeading"] };

export function CaseName({ heading }: Props) {
  return (
    <span className="case-name">
      {heading.id && <span className="muted">{heading.id}</span>}
      <span className="case-title">{heading.title}</span>
      <span className="facts small muted">
        <CasePlace heading={heading} />
      </span>
    </span>
  );
}

/** Where the tester finds the case in the sheet. */
export function CasePlace({ heading: { tab, category, row } }: Props) {
  const { t } = useWords();
  const trail = [...new Set([tab, ...category].filter(Boolean))].join(" › ");
  return (
    <>
      {trail && <span>{trail}</span>}
      {row > 0 && <span>{t("common.row", { row })}</span>}
    </>
  );
}
