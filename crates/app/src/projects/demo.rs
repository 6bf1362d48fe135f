//! The demo project, which is found again by a handle.

use crate::projects::settings::Settings;
use crate::sheets::draft::Details;
use crate::view::{Project, ProjectInput};
use crate::{App, Result, SheetInput};

pub const DEMO: &str = "demo";

impl App {
    pub async fn has_demo(&self) -> Result<bool> {
        Ok(self.store.find_project(DEMO).await?.is_some())
    }

    /// Creates the demo project, or points the existing one at the demo app's new address.
    pub async fn open_demo(&self, input: ProjectInput, sheets: Vec<SheetInput>) -> Result<Project> {
        let fresh = Settings::default().edited(input)?;
        let id = self.store.add_project(Some(DEMO), &fresh).await?;
        self.edit_settings(id, |settings| Ok(Settings { url: fresh.url, demo: true, ..settings })).await?;
        if self.store.sheets::<Details>(id).await?.is_empty() {
            for sheet in sheets {
                self.add_sheet(id, sheet).await?;
            }
        }
        self.project(id).await
    }
}
