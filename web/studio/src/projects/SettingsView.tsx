import { useLocation } from "wouter";
import { client, unwrap } from "../api/client";
import type { Api } from "../api/types";
import { ProjectWebhook } from "../automation/ProjectWebhook";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { DeleteDialog } from "../ui/DeleteDialog";
import { Page, Section } from "../ui/Page";
import { GoogleKey } from "./GoogleKey";
import { ProjectForm } from "./ProjectForm";

export function NewProjectView() {
  const { t } = useWords();
  const [, navigate] = useLocation();
  return (
    <div className="narrow centred">
      <Page title={t("welcome.create")}>
        <ProjectForm
          save={(body) => unwrap(client.POST("/api/projects", { body }))}
          onSaved={({ id }) => navigate(paths.addSheet(id), { replace: true })}
        />
      </Page>
    </div>
  );
}

export function SettingsView({ project }: { project: Api["Project"] }) {
  const { t } = useWords();
  const params = { path: { project: project.id } };
  return (
    <div className="narrow">
      <Page title={t("views.settings")}>
        <ProjectForm
          project={project}
          save={(body) => unwrap(client.PUT("/api/projects/{project}", { params, body }))}
        />
        <ProjectWebhook project={project} />
        <GoogleKey project={project} />
        <Section title={t("settings.delete")} hint={t("settings.deleteHint")}>
          <div>
            <DeleteDialog
              label={t("settings.delete")}
              name={project.name}
              whatGoes={t("settings.whatGoes", { count: project.sheets.length })}
              remove={() => unwrap(client.DELETE("/api/projects/{project}", { params }))}
              thenTo="/"
            />
          </div>
        </Section>
      </Page>
    </div>
  );
}
