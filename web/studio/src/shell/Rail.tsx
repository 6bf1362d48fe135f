import {
  BookOpen,
  CirclePlay,
  ClipboardCheck,
  FileSpreadsheet,
  Gauge,
  History,
  LayoutGrid,
  ListChecks,
  type LucideIcon,
  Settings2,
} from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Link, useLocation } from "wouter";
import { isLive } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { paths } from "./paths";

/** The sheet last opened in each project, whose views stay within reach from the project's own. */
const lastOpened = new Map<number, number>();

/** A phone's dock has room for six views. The others are reached from those. */
type Extras = { current?: boolean; docked?: boolean; sign?: ReactNode };

export function Rail({ project, sheet: open }: { project: Api["Project"]; sheet?: Api["Sheet"] }) {
  const { t, number } = useWords();
  const [path] = useLocation();
  useEffect(() => {
    if (open) lastOpened.set(open.project, open.id);
  }, [open]);
  const sheet = open ?? project.sheets.find(({ id }) => id === lastOpened.get(project.id)) ?? project.sheets[0];

  const item = (
    to: string,
    Icon: LucideIcon,
    name: string,
    { current = path.startsWith(to), docked = true, sign }: Extras = {},
  ) => (
    <Link to={to} className={docked ? "rail-item" : "rail-item undocked"} aria-current={current ? "page" : undefined}>
      <Icon aria-hidden />
      {name}
      {sign}
    </Link>
  );
  const home = paths.project(project.id);
  const held = sheet?.standing.needs_review ?? 0;

  return (
    <nav className="rail" aria-label={t("shell.views")}>
      {item(home, LayoutGrid, t("views.project"), { current: path === home || path === paths.addSheet(project.id) })}
      {item(paths.settings(project.id), Settings2, t("views.settings"), { docked: !sheet })}
      {sheet && (
        <>
          <p className="rail-group small muted clip">{sheet.name}</p>
          {item(paths.dashboard(sheet), Gauge, t("views.dashboard"))}
          {item(paths.cases(sheet), ListChecks, t("views.cases"), { current: path === paths.cases(sheet) })}
          {item(paths.latestRun(sheet), CirclePlay, t("views.run"), {
            sign: isLive(sheet.last_run) && (
              <span className="rail-live" role="img" aria-label={t("runState.running")} />
            ),
          })}
          {item(paths.queue(sheet), ClipboardCheck, t("views.review"), {
            sign: held > 0 && (
              <span className="rail-count" role="img" aria-label={t("shell.toReview", { count: held })}>
                {number(held)}
              </span>
            ),
          })}
          {item(paths.history(sheet), History, t("views.history"))}
          {item(paths.playbook(sheet), BookOpen, t("views.playbook"), { docked: false })}
          {item(paths.source(sheet), FileSpreadsheet, t("views.source"), { docked: false })}
        </>
      )}
    </nav>
  );
}
