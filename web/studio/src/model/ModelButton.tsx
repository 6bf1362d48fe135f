import "./model.css";
import { useQuery } from "@tanstack/react-query";
import { Sparkles } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { modelQuery } from "../api/queries";
import { useWords } from "../i18n";

const ModelDialog = lazy(async () => ({ default: (await import("./ModelDialog")).ModelDialog }));

/** The top bar keeps it fresh. Each row of a list asks, and must not fetch it again as it scrolls into view. */
export const useHasModel = () => Boolean(useQuery({ ...modelQuery, refetchOnMount: false }).data?.settings);

/** Says in the top bar which model is connected, and opens its settings. */
export function ModelButton() {
  const { t } = useWords();
  const [open, setOpen] = useState(false);
  const status = useQuery(modelQuery).data;
  const name = status?.settings?.model ?? t("model.none");
  return (
    <div className="model-status">
      {status && (
        <button
          type="button"
          className="button quiet small"
          data-connected={Boolean(status.settings)}
          aria-label={`${t("model.title")}: ${name}`}
          onClick={() => setOpen(true)}
        >
          <Sparkles aria-hidden />
          <span className="clip">{name}</span>
        </button>
      )}
      <Suspense>{open && status && <ModelDialog status={status} onClose={() => setOpen(false)} />}</Suspense>
    </div>
  );
}
