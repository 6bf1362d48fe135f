import { ChevronRight } from "lucide-react";
import { Link } from "wouter";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { ModelName } from "../model/Usage";
import { paths } from "../shell/paths";
import { ProgressBar, RunSummary } from "../ui/verdicts";
import { RunLength } from "./RunProgress";

export function RunRow({ sheet, run, title }: { sheet: Api["Sheet"]; run: Api["Run"]; title: string }) {
  const { moment } = useWords();
  return (
    <Link to={paths.run(sheet, run.id)} className="history-row linked">
      <div>
        <p className="strong">{title}</p>
        <p className="facts small muted">
          <span>{moment(run.created_at)}</span>
          <RunLength run={run} />
          {run.environment_name && run.environment_name !== title && <span>{run.environment_name}</span>}
          <span>{run.url}</span>
          {run.model && <ModelName model={run.model} />}
        </p>
      </div>
      <div className="last-run">
        <RunSummary run={run} sheet={sheet} />
        <ProgressBar run={run} />
      </div>
      <ChevronRight aria-hidden className="history-open muted" />
    </Link>
  );
}
