import { CirclePlay, FileSpreadsheet, History, LayoutGrid, ListChecks, type LucideIcon, Settings2 } from "lucide-react";
import { useEffect } from "react";
import { Link, useLocation } from "wouter";
import { isLive } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { paths } from "./paths";

/** The sheet last opened in each project, whose views stay within reach from the project's own. */
const lastOpened = new Map<number, number>();

export function Rail({ project, sheet: open }: { project: Api["Project"]; sheet?: Api["Sheet"] }) {
  const { t } = useWords();
  const [path] = useLocation();
  useEffect(() => {
    if (open) lastOpened.set(open.project, open.id);
  }, [open]);
  const sheet = open ?? project.sheets.find(({ id }) => id === lastOpened.get(project.id)) ?? project.sheets[0];

  const item = (to: string, Icon: LucideIcon, name: string, current = path.startsWith(to), live = false) => (
    <Link to={to} className="rail-item" aria-current={current ? "page" : undefined}>
      <Icon aria-hidden />
      {name}
      {live && <span className="rail-live" role="img" aria-label={t("runState.running")} />}
    </Link>
  );
  const home = paths.project(project.id);

  return (
    <nav className="rail" aria-label={t("shell.views")}>
      {item(home, LayoutGrid, t("views.project"), path === home || path === paths.addSheet(project.id))}
      {item(paths.settings(project.id), Settings2, t("views.settings"))}
      {sheet && (
        <>
          <p className="rail-group small muted clip">{sheet.name}</p>
          {item(paths.cases(sheet), ListChecks, t("views.cases"), path === paths.cases(sheet))}
          {item(paths.latestRun(sheet), CirclePlay, t("views.run"), undefined, isLive(sheet.last_run))}
          {item(paths.history(sheet), History, t("views.history"))}
          {item(paths.source(sheet), FileSpreadsheet, t("views.source"))}
        </>
      )}
    </nav>
  );
}
