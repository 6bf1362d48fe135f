//! Creating, editing and deleting projects.

use rowcall_store::ProjectRow;

use crate::settings::{Login, Settings};
use crate::standing::DEMO;
use crate::view::{Project, ProjectInput};
use crate::{App, Missing, Result};

impl App {
    pub async fn projects(&self) -> Result<Vec<Project>> {
        let mut projects = Vec::new();
        for id in self.store.project_ids().await? {
            // Another process may have deleted it since.
            if let Some(row) = self.store.project(id).await? {
                projects.push(self.project_view(row).await?);
            }
        }
        Ok(projects)
    }

    pub async fn project(&self, id: i64) -> Result<Project> {
        self.project_view(self.project_row(id).await?).await
    }

    pub async fn create_project(&self, input: ProjectInput) -> Result<Project> {
        let id = self.store.add_project(None, &Settings::default().edited(input)?).await?;
        self.project(id).await
    }

    pub async fn update_project(&self, id: i64, input: ProjectInput) -> Result<Project> {
        self.store.update_project(id, &self.settings(id).await?.edited(input)?).await?;
        self.project(id).await
    }

    pub async fn set_google_key(&self, id: i64, key: Option<String>) -> Result<Project> {
        let settings = Settings { google_key: key, ..self.settings(id).await? };
        settings.service_account()?;
        self.store.update_project(id, &settings).await?;
        self.project(id).await
    }

    pub async fn delete_project(&self, id: i64) -> Result<()> {
        self.project_row(id).await?;
        self.mark_interrupted().await?;
        Ok(self.store.delete_project(id).await?)
    }

    pub(crate) async fn settings(&self, project: i64) -> Result<Settings> {
        Ok(self.project_row(project).await?.settings)
    }

    async fn project_row(&self, id: i64) -> Result<ProjectRow<Settings>> {
        Ok(self.store.project(id).await?.ok_or(Missing::Project)?)
    }

    async fn project_view(&self, row: ProjectRow<Settings>) -> Result<Project> {
        let mut sheets = Vec::new();
        for sheet in self.store.sheets(row.id).await? {
            sheets.push(self.sheet_view(&sheet).await?);
        }
        let settings = row.settings;
        Ok(Project {
            id: row.id,
            accounts: settings.accounts.iter().map(Login::view).collect(),
            values: settings.shown_values(),
            basic_auth: settings.basic_auth.as_ref().map(Login::view),
            google_account: settings.service_account()?.map(|account| account.email().to_owned()),
            name: settings.name,
            url: settings.url,
            locale: settings.locale,
            any_order: settings.any_order,
            accept_self_signed: settings.accept_self_signed,
            demo: row.handle.as_deref() == Some(DEMO),
            created_at: row.created_at,
            sheets,
        })
    }
}
