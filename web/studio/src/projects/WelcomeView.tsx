import "./projects.css";
import { useMutation } from "@tanstack/react-query";
import { Play, Plus } from "lucide-react";
import { Link, useLocation } from "wouter";
import { client, unwrap } from "../api/client";
import { refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { Button, LinkButton } from "../ui/Button";
import { Page } from "../ui/Page";
import { Problem } from "../ui/states";
import { Mark } from "../ui/verdicts";
import { SheetStanding, troubleFirst } from "./SheetList";

const SHEETS_SHOWN = 4;

export function WelcomeView({ projects }: { projects: Api["Project"][] }) {
  const { t } = useWords();
  const [, navigate] = useLocation();
  const demo = useMutation({ mutationFn: () => unwrap(client.POST("/api/demo")), onSuccess: refreshAll });
  const isFirstVisit = projects.length === 0;

  const actions = (
    <>
      <Button
        tone={isFirstVisit ? "primary" : "plain"}
        icon={Play}
        busy={demo.isPending}
        onClick={() => demo.mutate(undefined, { onSuccess: ({ id }) => navigate(paths.project(id)) })}
      >
        {t("welcome.demo")}
      </Button>
      <LinkButton tone={isFirstVisit ? "plain" : "primary"} icon={Plus} to={paths.newProject}>
        {t("welcome.create")}
      </LinkButton>
    </>
  );

  if (isFirstVisit) {
    return (
      <div className="first-visit">
        <Page title={t("welcome.firstTitle")} about={t("welcome.firstHint")}>
          <ol className="panel divided">
            {(["project", "sheet", "run"] as const).map((step, index) => (
              <li key={step} className="first-step">
                <span className="muted">{index + 1}</span>
                <div>
                  <p className="strong">{t(`welcome.steps.${step}`)}</p>
                  <p className="muted">{t(`welcome.steps.${step}Hint`)}</p>
                </div>
              </li>
            ))}
          </ol>
          <Problem error={demo.error} />
          <div className="row">{actions}</div>
        </Page>
      </div>
    );
  }

  return (
    <Page title={t("welcome.title")} actions={actions}>
      <Problem error={demo.error} />
      <ul className="project-cards">
        {projects.map((project) => (
          <ProjectCard key={project.id} project={project} />
        ))}
      </ul>
    </Page>
  );
}

function ProjectCard({ project }: { project: Api["Project"] }) {
  const { t } = useWords();
  const sheets = troubleFirst(project.sheets);
  // However many there are, a sheet that failed to load is shown.
  const shown = sheets.filter(({ problem }, index) => problem || index < SHEETS_SHOWN);
  return (
    <li className="panel padded stack tight linked">
      <div>
        <h2>
          <Link to={paths.project(project.id)} className="cover">
            {project.name}
          </Link>
        </h2>
        <p className="small muted clip">{project.url}</p>
      </div>
      {sheets.length === 0 && <p className="muted">{t("project.noSheets")}</p>}
      {shown.map((sheet) => (
        <div key={sheet.id} className="card-sheet">
          <p className="clip">{sheet.name}</p>
          <p className="small">
            {sheet.problem ? <Mark tone="fail">{t("project.notLoaded")}</Mark> : <SheetStanding sheet={sheet} />}
          </p>
        </div>
      ))}
      {sheets.length > shown.length && (
        <p className="small muted">{t("common.more", { count: sheets.length - shown.length })}</p>
      )}
    </li>
  );
}
