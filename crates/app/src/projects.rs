//! Creating, editing and deleting projects.

pub mod demo;
pub mod environments;
pub mod login;
pub mod one_off;
pub mod settings;
pub mod sign_in;
pub mod uploads;

use rowcall_store::ProjectRow;

use crate::projects::demo::DEMO;
use crate::projects::environments::origin;
use crate::projects::login::Login;
use crate::projects::settings::Settings;
use crate::view::{Project, ProjectInput, Session};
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
        let settings = self.edit_settings(id, |settings| settings.edited(input)).await?;
        self.store.forget_environments(id, &settings.environment_ids()).await?;
        self.project(id).await
    }

    pub async fn set_google_key(&self, id: i64, key: Option<String>) -> Result<Project> {
        self.edit_settings(id, |settings| {
            let settings = Settings { google_key: key, ..settings };
            settings.service_account().map(|_| settings)
        })
        .await?;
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

    pub(crate) async fn edit_settings(
        &self,
        project: i64,
        edit: impl FnOnce(Settings) -> Result<Settings>,
    ) -> Result<Settings> {
        let _editing = self.editing.lock().await;
        let settings = edit(self.settings(project).await?)?;
        self.store.update_project(project, &settings).await?;
        Ok(settings)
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
        let environments = settings.environment_ids().into_iter().filter_map(|id| settings.environment(id));
        let sessions = environments.flat_map(|environment| {
            let here = settings.sessions.iter().filter(move |kept| kept.origin == origin(&environment.url));
            here.map(move |kept| Session { environment: environment.id, user: kept.user.clone(), at: kept.at.clone() })
        });
        Ok(Project {
            sessions: sessions.collect(),
            secrets: settings.secret_values.keys().cloned().collect(),
            keep_runs: settings.kept_runs(),
            id: row.id,
            accounts: settings.accounts.iter().map(Login::view).collect(),
            values: settings.secrets().mask(settings.values.clone()),
            basic_auth: settings.basic_auth.as_ref().map(Login::view),
            google_account: settings.service_account()?.map(|account| account.email().to_owned()),
            name: settings.name,
            url: settings.url,
            locale: settings.locale,
            conditions: settings.conditions,
            environments: settings.environments,
            any_order: settings.any_order,
            trusted_origins: settings.trusted_origins,
            accept_self_signed: settings.accept_self_signed,
            demo: row.handle.as_deref() == Some(DEMO),
            created_at: row.created_at,
            sheets,
        })
    }
}
