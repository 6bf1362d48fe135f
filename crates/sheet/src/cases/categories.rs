//! The categories in force at each row: from section rows, from columns filled down, and from folder paths.

use std::collections::{HashMap, HashSet};

use rowcall_core::Case;

use crate::grid::{Cell, Line};
use crate::layout::{Block, Field, Kind};
use crate::{ColumnRole, words};

/// Deeper than any real tree. It ends a chain of parents that loops.
const DEEPEST: usize = 12;

pub(super) struct Categories<'t, 'a> {
    levels: Vec<Level<'t, 'a>>,
    sections: Vec<&'a str>,
    /// The section rows since the last case.
    fresh: Vec<&'a str>,
    suites: Option<Suites<'a>>,
}

struct Level<'t, 'a> {
    field: &'t Field<'a>,
    value: Option<&'a str>,
    /// An author who merges to share a value means a blank to be blank.
    is_merged: bool,
}

/// An export that lists its suites as rows, each naming its parent.
struct Suites<'a> {
    id: u32,
    parent: u32,
    known: HashMap<&'a str, (&'a str, Option<&'a str>)>,
}

impl<'t, 'a> Categories<'t, 'a> {
    pub fn new(block: &'t Block<'a>) -> Self {
        let merged = |line: &Line<'a>| {
            let number = line.number;
            line.cells.iter().filter(move |cell| cell.row != number).map(|cell| cell.column)
        };
        let merged: HashSet<_> = block.body.iter().flat_map(merged).collect();
        let fields = block.fields.iter().filter(|field| field.role == ColumnRole::Category).take(DEEPEST);
        let column = |kind| block.fields.iter().find(|field| field.kind() == Some(kind)).map(|field| field.column);
        Self {
            levels: fields
                .map(|field| Level { field, value: None, is_merged: merged.contains(&field.column) })
                .collect(),
            sections: Vec::new(),
            fresh: Vec::new(),
            suites: (column(Kind::SuiteId).zip(column(Kind::SuiteParent))).map(|(id, parent)| Suites {
                id,
                parent,
                known: HashMap::new(),
            }),
        }
    }

    /// The outermost depth is 1.
    pub fn section(&mut self, cell: &'a Cell, depth: Option<usize>) {
        if let Some(depth) = depth {
            self.settle_sections();
            self.sections.truncate(depth.clamp(1, DEEPEST) - 1);
            self.sections.push(cell.first_line());
        } else if self.fresh.len() < DEEPEST {
            self.fresh.push(cell.first_line());
        }
        self.levels.iter_mut().for_each(|level| level.value = None);
    }

    /// A run of section rows replaces as many of the innermost levels.
    fn settle_sections(&mut self) {
        self.sections.truncate(self.sections.len().saturating_sub(self.fresh.len()));
        self.sections.append(&mut self.fresh);
    }

    pub fn follow(&mut self, line: Line<'a>) {
        let mut outer_is_new = false;
        for level in &mut self.levels {
            let cell = line.at(level.field.column);
            if cell.is_some() || outer_is_new || level.is_merged {
                level.value = cell.map(|cell| &*cell.text).filter(|text| !words::is_placeholder(text));
            }
            outer_is_new |= line.own(level.field.column).is_some();
        }
        let name = self.levels.last().and_then(|level| level.value);
        if let Some(suites) = &mut self.suites
            && let (Some(id), Some(name)) = (line.at(suites.id), name)
        {
            suites.known.entry(&id.text).or_insert((name, line.at(suites.parent).map(|parent| &*parent.text)));
        }
    }

    /// Outermost first, for the case that starts at this row.
    pub fn of(&mut self, line: Line<'a>) -> Vec<String> {
        self.follow(line);
        self.settle_sections();
        let mut names = self.sections.clone();
        if let Some(suites) = &self.suites {
            let parent = line.at(suites.parent).and_then(|parent| suites.known.get(&*parent.text));
            let parents = std::iter::successors(parent, |(_, parent)| suites.known.get((*parent)?)).take(DEEPEST);
            names.extend(parents.map(|(name, _)| *name).collect::<Vec<_>>().iter().rev());
        }
        for level in &self.levels {
            let Some(value) = level.value else { continue };
            let is_folder = level.field.kind() == Some(Kind::Folder) && !value.contains(" > ");
            if is_folder {
                names.extend(value.split(['/', '\\']).take(DEEPEST))
            } else {
                names.extend(value.split(" > ").take(DEEPEST))
            }
        }
        names.into_iter().map(super::one_line).filter(|name| !name.is_empty()).collect()
    }
}

/// Where nothing else sorts the cases and most titles start like `[Cart] `, that is their category.
pub(super) fn take_from_titles(cases: &mut [Case]) {
    fn prefixes(case: &Case) -> impl Iterator<Item = &str> {
        let mut rest = case.title.as_deref().unwrap_or_default();
        std::iter::from_fn(move || {
            let (prefix, after) = rest.trim_start().strip_prefix('[')?.split_once(']')?;
            rest = after;
            Some(prefix.trim()).filter(|_| !after.is_empty())
        })
        .take(DEEPEST)
    }
    let prefixed = cases.iter().filter(|case| prefixes(case).next().is_some()).count();
    if prefixed * 2 > cases.len() && cases.iter().all(|case| case.category.is_empty()) {
        for case in cases {
            case.category = prefixes(case).map(str::to_owned).collect();
        }
    }
}
