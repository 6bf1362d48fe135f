import { Sparkles } from "lucide-react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";

/** Marks a step or a check that a model wrote. */
export function ByModel({ mark }: { mark?: Api["ByModel"] | null }) {
  const { t } = useWords();
  if (!mark) return null;
  return (
    <span className="tag by-model" data-accepted={mark.accepted}>
      <Sparkles aria-hidden />
      {t(mark.accepted ? "occasion.accepted" : `occasion.${mark.occasion}`)}
    </span>
  );
}
