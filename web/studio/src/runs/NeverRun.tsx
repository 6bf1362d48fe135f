import { Play } from "lucide-react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { EnvironmentPicker } from "../projects/EnvironmentPicker";
import { Button } from "../ui/Button";
import { Empty, Problem } from "../ui/states";
import { useStartRun } from "./useStartRun";

export function NeverRun({ sheet }: { sheet: Api["Sheet"] }) {
  const { t } = useWords();
  const start = useStartRun(sheet);
  return (
    <Empty title={t("run.never")} hint={t("run.neverHint")}>
      <Problem error={start.error} />
      <EnvironmentPicker project={sheet.project} />
      <Button tone="primary" icon={Play} busy={start.isPending} onClick={() => start.run()}>
        {t("run.all")}
      </Button>
    </Empty>
  );
}
