//! What a case has done so far, which tells namesakes apart.

use std::sync::Arc;

use rowcall_core::NodeId;

use crate::{Element, Screen};

#[derive(Clone, Default)]
pub struct Focus {
    /// The elements acted on, each with its document, the latest last.
    touched: Vec<(u64, NodeId)>,
    /// Text of the record last worked with.
    pub record: Option<String>,
    /// The screens before the present one, the latest last.
    pub earlier: Vec<Arc<Screen>>,
}

impl Focus {
    pub fn note(&mut self, element: Element) {
        let screen = element.screen;
        self.touched.push((screen.observation().document, element.id()));
        if let Some(row) = screen
            .record_of(element)
            .filter(|row| !row.key().is_empty() && (row.list.has_headers() || !element.is_navigation()))
        {
            self.record = Some(row.key().to_owned());
        }
    }

    /// The elements acted on that are still on the screen, the latest first.
    pub fn touched<'s>(&self, screen: &'s Screen) -> impl Iterator<Item = Element<'s>> {
        let here = self.touched.iter().rev().filter(|(document, _)| *document == screen.observation().document);
        here.filter_map(|&(_, id)| screen.element(id)).filter(|element| element.is_usable())
    }

    pub fn has_touched(&self, element: Element) -> bool {
        self.touched.contains(&(element.screen.observation().document, element.id()))
    }

    pub fn last_field<'s>(&self, screen: &'s Screen) -> Option<Element<'s>> {
        self.touched(screen).find(|element| element.role().is_field())
    }
}
