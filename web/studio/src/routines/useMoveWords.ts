import type { Api } from "../api/types";
import { useWords } from "../i18n";

/** Recorded steps and their elements, as a person would say them. */
export function useMoveWords() {
  const { t } = useWords();
  const nameOf = (element?: Api["Fingerprint"] | null) => {
    if (!element) return t("element.page");
    const { role, name, nearby: [near] = [], row, twins, order = 0 } = element;
    const part = t(`part.${role}`);
    const own = name ? `“${name}”` : near ? t("element.near", { part, near }) : part;
    if (row) return t("element.inRow", { own, row });
    return name && twins ? t("element.nth", { own, position: order + 1, all: twins + 1 }) : own;
  };
  const actOf = ({ act, element, onto }: Api["Move"]) =>
    t(`act.${act}`, { element: nameOf(element), onto: nameOf(onto) });
  return { nameOf, actOf };
}
