import { useMutation } from "@tanstack/react-query";
import { Play, Plus } from "lucide-react";
import { client, unwrap } from "../api/client";
import { isLive, refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { Button, LinkButton } from "../ui/Button";
import { Page, Section } from "../ui/Page";
import { Empty, Problem } from "../ui/states";
import { Accounts } from "./Accounts";
import { EnvironmentPicker, useEnvironment } from "./EnvironmentPicker";
import { Files } from "./Files";
import { SheetList } from "./SheetList";

export function ProjectView({ project }: { project: Api["Project"] }) {
  const { t } = useWords();
  const body = { environment: useEnvironment(project.id).chosen };
  const runAll = useMutation({
    mutationFn: () =>
      unwrap(client.POST("/api/projects/{project}/runs", { params: { path: { project: project.id } }, body })),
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
            <EnvironmentPicker project={project.id} />
            {addSheet()}
            {project.sheets.length > 1 && (
              <Button
                tone="primary"
                icon={Play}
                busy={runAll.isPending}
                unready={project.sheets.every((sheet) => isLive(sheet.last_run))}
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
          <SheetList sheets={project.sheets} starts={runAll.data} />
        )}
      </Section>
      <div className="columns">
        <div className="loose">
          <Target project={project} />
          <Files project={project.id} />
        </div>
        <Accounts project={project} />
      </div>
    </Page>
  );
}

function Target({ project }: { project: Api["Project"] }) {
  const { t } = useWords();
  const { nameOf } = useEnvironment(project.id);
  return (
    <Section title={t("settings.target")}>
      <div className="panel divided">
        {[{ ...project, id: 0 }, ...project.environments].map(
          ({ id, url, locale, conditions: { time_zone, viewport, read_only } }) => (
            <div key={id} className="cell spread">
              <div>
                <p className="facts">
                  {project.environments.length > 0 && <span>{nameOf(id)}</span>}
                  <span>
                    <a className="underlined" href={url} target="_blank" rel="noreferrer">
                      {url}
                    </a>
                  </span>
                </p>
                <p className="facts small muted">
                  <span>{locale}</span>
                  {time_zone && <span>{time_zone}</span>}
                  <span>
                    {t(viewport.phone ? "environment.phone" : "environment.desktop")} {viewport.width} ×{" "}
                    {viewport.height}
                  </span>
                  {read_only && <span>{t("environment.readOnlyTag")}</span>}
                </p>
              </div>
              {id === 0 && (
                <LinkButton small to={paths.settings(project.id)}>
                  {t("project.edit")}
                </LinkButton>
              )}
            </div>
          ),
        )}
      </div>
    </Section>
  );
}
