import { useState } from "react";
import { client, unwrap } from "../api/client";
import { runsOf } from "../api/lists";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { LinkButton } from "../ui/Button";
import { DeleteDialog } from "../ui/DeleteDialog";
import { LongList } from "../ui/LongList";
import { Page } from "../ui/Page";
import { NeverRun } from "./NeverRun";
import { RunRow } from "./RunRow";
import { useFollowingSheet } from "./useFollowingSheet";

export function HistoryView({ sheet }: { sheet: Api["Sheet"] }) {
  const { t } = useWords();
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
            <RunRow sheet={sheet} run={run} title={t("run.title", { id: run.id })} />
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
