//! Looking at a sheet's data rows, giving it more, and suggesting some.

use std::collections::BTreeMap;

use rowcall_store::blocking;

use crate::error::TeachingError;
use crate::sheets::draft::Lens;
use crate::sheets::repeats::{Data, Repeated, has_the_columns, read_file};
use crate::view::{BoundaryRow, DataOptions, DataRows, DataTable, Text};
use crate::{App, Result};

const SHOWN_ROWS: usize = 200;

type Row = BTreeMap<String, String>;

impl App {
    pub async fn data_rows(&self, sheet: i64) -> Result<DataRows> {
        let (open, data): (_, Data) = (self.open_sheet(sheet).await?, self.store.data_rows(sheet).await?);
        let view = |Repeated { table, is_a_file, added, cases }: &Repeated| DataTable {
            name: table.name.clone(),
            is_a_file: *is_a_file,
            columns: table.columns.clone(),
            rows: open.settings.secrets().mask(table.rows.iter().take(SHOWN_ROWS).cloned().collect()),
            total: table.rows.len() as u32,
            added: *added as u32,
            cases: *cases as u32,
        };
        Ok(DataRows { tables: open.catalog.data.iter().map(view).collect(), options: data.options })
    }

    pub async fn set_data_options(&self, sheet: i64, options: DataOptions) -> Result<DataRows> {
        self.edit_data(sheet, |data| data.options = options).await
    }

    /// Without its rows, a routine has nothing to be run for.
    pub async fn set_data_file(&self, sheet: i64, file: Option<(String, Vec<u8>)>) -> Result<DataRows> {
        let file = match file {
            Some((name, bytes)) => Some(read_file(name, bytes).await?),
            None => None,
        };
        self.edit_data(sheet, |data| {
            data.options.routine.take_if(|_| file.is_none());
            data.file = file;
        })
        .await
    }

    pub async fn add_data_rows(&self, sheet: i64, rows: Vec<Row>) -> Result<DataRows> {
        let tables = &self.open_sheet(sheet).await?.catalog.data;
        if !rows.iter().all(|row| tables.iter().any(|repeated| has_the_columns(&repeated.table, row))) {
            return Err(TeachingError::OtherColumns.into());
        }
        self.edit_data(sheet, |data| data.added.extend(rows)).await
    }

    pub async fn remove_added_rows(&self, sheet: i64) -> Result<DataRows> {
        self.edit_data(sheet, |data| data.added.clear()).await
    }

    /// From the newest result of each case's first data row.
    pub async fn boundary_rows(&self, sheet: i64) -> Result<Vec<BoundaryRow>> {
        let open = self.open_sheet(sheet).await?;
        let (catalog, secrets) = (&open.catalog, open.settings.secrets());
        let firsts: Vec<_> = (0..catalog.cases().len())
            .filter(|index| catalog.cases()[*index].data_row == Some(1))
            .map(|index| catalog.key(index))
            .collect();
        let mut suggestions: Vec<BoundaryRow> = Vec::new();
        for result in self.store.last_results(sheet, &firsts).await? {
            let Some((record, _)) = self.open_result(result.run, result.position).await?.record else { continue };
            let Some(first) = catalog
                .find(&result.key)
                .map(|index| &catalog.cases()[index].values)
                .filter(|values| !secrets.are_in(values))
            else {
                continue;
            };
            for boundary in blocking(move || rowcall_teach::boundaries(&record.case, &record.trace)).await {
                let mut values = first.clone();
                values.insert(boundary.column.clone(), boundary.value.clone());
                if !catalog.cases().iter().any(|case| case.values == values)
                    && !suggestions.iter().any(|known| known.values == values)
                {
                    suggestions.push(BoundaryRow { values, why: Text::of(&boundary), column: boundary.column });
                }
            }
        }
        Ok(suggestions)
    }

    async fn edit_data(&self, sheet: i64, edit: impl FnOnce(&mut Data)) -> Result<DataRows> {
        let edited = |mut lens: Lens| {
            edit(&mut lens.data);
            lens.checked()
        };
        self.revise(sheet, None, edited).await?;
        self.data_rows(sheet).await
    }
}
