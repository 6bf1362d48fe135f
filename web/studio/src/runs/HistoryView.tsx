import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { client, unwrap } from "../api/client";
import { runsOf } from "../api/lists";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { ModelName } from "../model/Usage";
import { paths } from "../shell/paths";
import { LinkButton } from "../ui/Button";
import { DeleteDialog } from "../ui/DeleteDialog";
import { LongList } from "../ui/LongList";
import { Page } from "../ui/Page";
import { ProgressBar, RunSummary } from "../ui/verdicts";
import { NeverRun } from "./NeverRun";
import { RunLength } from "./RunProgress";
import { useFollowingSheet } from "./useFollowingSheet";

export function HistoryView({ sheet }: { sheet: Api["Sheet"] }) {
  const { t, moment } = useWords();
  useFollowingSheet(sheet);
  const [picked, setPicked] = useState<number[]>([]);
  const toggle = (id: number) =>
    setPicked(picked.includes(id) ? picked.filter((other) => other !== id) : [...picked.slice(-1), id]);
  const clear = (
    <DeleteDialog
      label={t("history.clear")}
      name={t("history.cleared", { name: sheet.name })}
      whatGoes={t("history.whatGoes")}
      remove={() =>
        unwrap(client.DELETE("/api/sheets/{sheet}/runs", { params: { path: { sheet: sheet.id } } })).then(() =>
          setPicked([]),
        )
      }
    />
  );
  return (
    <Page title={t("views.history")} about={sheet.last_run && t("history.pickTwo")} actions={sheet.last_run && clear}>
      <LongList list={runsOf(sheet.id)} label={t("views.history")} rowHeight={72} empty={<NeverRun sheet={sheet} />}>
        {(run) => (
          <div className="pickable">
            <label>
              <input
                type="checkbox"
                aria-label={t("history.pick", { id: run.id })}
                checked={picked.includes(run.id)}
                onChange={() => toggle(run.id)}
              />
            </label>
            <Link to={paths.run(sheet, run.id)} className="history-row linked">
              <div>
                <p className="strong">{t("run.title", { id: run.id })}</p>
                <p className="facts small muted">
                  <span>{moment(run.created_at)}</span>
                  <RunLength run={run} />
                  {run.environment_name && <span>{run.environment_name}</span>}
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
          </div>
        )}
      </LongList>
      {picked.length === 2 && (
        <div className="action-bar">
          <div>
            <LinkButton tone="primary" to={paths.comparison(sheet, Math.min(...picked), Math.max(...picked))}>
              {t("history.compare")}
            </LinkButton>
          </div>
        </div>
      )}
    </Page>
  );
}
