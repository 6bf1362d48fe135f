import { ChevronRight } from "lucide-react";
import { Link } from "wouter";
import { runsOf } from "../api/lists";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { LongList } from "../ui/LongList";
import { Page } from "../ui/Page";
import { ProgressBar, RunSummary } from "../ui/verdicts";
import { NeverRun } from "./NeverRun";
import { RunLength } from "./RunProgress";
import { useFollowingSheet } from "./useFollowingSheet";

export function HistoryView({ sheet }: { sheet: Api["Sheet"] }) {
  const { t, moment } = useWords();
  useFollowingSheet(sheet);
  return (
    <Page title={t("views.history")}>
      <LongList list={runsOf(sheet.id)} label={t("views.history")} rowHeight={72} empty={<NeverRun sheet={sheet} />}>
        {(run) => (
          <Link to={paths.run(sheet, run.id)} className="history-row linked">
            <div>
              <p className="strong">{t("run.title", { id: run.id })}</p>
              <p className="facts small muted">
                <span>{moment(run.created_at)}</span>
                <RunLength run={run} />
                <span>{run.url}</span>
              </p>
            </div>
            <div className="last-run">
              <RunSummary run={run} sheet={sheet} />
              <ProgressBar run={run} />
            </div>
            <ChevronRight aria-hidden className="history-open muted" />
          </Link>
        )}
      </LongList>
    </Page>
  );
}
