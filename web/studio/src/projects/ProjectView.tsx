import { useMutation } from "@tanstack/react-query";
import { Play, Plus } from "lucide-react";
import { Link } from "wouter";
import { isLive, refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { startRun, useStartRun } from "../runs/useStartRun";
import { ReadinessCounts } from "../sheets/ReadinessCounts";
import { paths } from "../shell/paths";
import { Button, LinkButton } from "../ui/Button";
import { Page, Section } from "../ui/Page";
import { Empty, Problem } from "../ui/states";
import { ProgressBar, RunSummary } from "../ui/verdicts";

export function ProjectView({ project }: { project: Api["Project"] }) {
  const { t } = useWords();
  const idle = project.sheets.filter((sheet) => !isLive(sheet.last_run));
  const runAll = useMutation({
    mutationFn: async () => {
      // A sheet that cannot start must not hold back the ones after it.
      const refusals: unknown[] = [];
      for (const sheet of idle) await startRun(sheet).catch((error) => refusals.push(error));
      if (refusals.length > 0) throw refusals[0];
    },
    onSettled: refreshAll,
  });
  const addSheet = (tone?: "primary") => (
    <LinkButton tone={tone} icon={Plus} to={paths.addSheet(project.id)}>
      {t("project.addSheet")}
    </LinkButton>
  );

  return (
    <Page
      title={project.name}
      about={project.demo && t("project.demo")}
      actions={
        project.sheets.length > 0 && (
          <>
            {addSheet()}
            {project.sheets.length > 1 && (
              <Button
                tone="primary"
                icon={Play}
                busy={runAll.isPending || idle.length === 0}
                onClick={() => runAll.mutate()}
              >
                {t("project.runAll")}
              </Button>
            )}
          </>
        )
      }
    >
      <Problem error={runAll.error} />
      <Section title={t("project.sheets")}>
        {project.sheets.length === 0 ? (
          <Empty title={t("project.noSheets")} hint={t("project.noSheetsHint")}>
            {addSheet("primary")}
          </Empty>
        ) : (
          <ul className="panel divided">
            {project.sheets.map((sheet) => (
              <SheetRow key={sheet.id} sheet={sheet} only={project.sheets.length === 1} />
            ))}
          </ul>
        )}
      </Section>
      <Target project={project} />
    </Page>
  );
}

function SheetRow({ sheet, only }: { sheet: Api["Sheet"]; only: boolean }) {
  const { t, moment } = useWords();
  const start = useStartRun(sheet);
  const run = sheet.last_run;
  return (
    <li className="padded stack tight">
      <div className="sheet-row">
        <div>
          <Link to={paths.cases(sheet)} className="strong link">
            {sheet.name}
          </Link>
          <p className="facts small muted">
            <ReadinessCounts counts={sheet.counts} />
          </p>
        </div>
        {run ? (
          <Link to={paths.run(sheet, run.id)} className="last-run">
            <RunSummary run={run} sheet={sheet} />
            <ProgressBar run={run} />
            <span className="small muted">{moment(run.created_at)}</span>
          </Link>
        ) : (
          <p className="muted">{t("project.neverRun")}</p>
        )}
        {run && isLive(run) ? (
          <LinkButton to={paths.run(sheet, run.id)}>{t("run.watch")}</LinkButton>
        ) : (
          <Button tone={only ? "primary" : "plain"} icon={Play} busy={start.isPending} onClick={() => start.run()}>
            {t("run.start")}
          </Button>
        )}
      </div>
      <Problem error={start.error} />
    </li>
  );
}

function Target({ project }: { project: Api["Project"] }) {
  const { t } = useWords();
  const accounts = project.accounts.map(({ role, user }) => (role && role !== user ? `${role} (${user})` : user));
  const listed = (names: string[]) => names.join(", ") || <span className="muted">{t("common.none")}</span>;
  return (
    <Section title={t("settings.target")}>
      <div className="panel padded spread">
        <dl className="pairs">
          <dt>{t("settings.url")}</dt>
          <dd>
            <a className="link underlined" href={project.url} target="_blank" rel="noreferrer">
              {project.url}
            </a>
          </dd>
          <dt>{t("settings.locale")}</dt>
          <dd>{project.locale}</dd>
          <dt>{t("settings.accounts")}</dt>
          <dd>{listed(accounts)}</dd>
          <dt>{t("settings.values")}</dt>
          <dd>{listed(Object.keys(project.values))}</dd>
        </dl>
        <LinkButton small to={paths.settings(project.id)}>
          {t("project.edit")}
        </LinkButton>
      </div>
    </Section>
  );
}
