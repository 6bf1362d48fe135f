import type { Api } from "../api/types";
import { useWords } from "../i18n";

export function ReadinessCounts({ counts }: { counts: Api["Counts"] }) {
  const { t } = useWords();
  return (["cases", "ready", "unread", "manual", "flagged"] as const)
    .filter((kind) => kind === "cases" || counts[kind] > 0)
    .map((kind) => <span key={kind}>{t(`counts.${kind}`, { count: counts[kind] })}</span>);
}
