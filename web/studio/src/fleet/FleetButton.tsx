import { Network } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";

const FleetDialog = lazy(() => import("./FleetDialog"));

/** It asks for nothing until it is opened, since a broker that is down would slow every view. */
export function FleetButton() {
  const { t } = useWords();
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button small tone="quiet" icon={Network} aria-label={t("fleet.title")} onClick={() => setOpen(true)}>
        <span className="wide-only">{t("fleet.title")}</span>
      </Button>
      <Suspense>{open && <FleetDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
