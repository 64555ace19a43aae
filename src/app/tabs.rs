//! Which document is in front, and what the window keeps for each one that it has shown.

use std::collections::HashMap;

use super::document::Tab;
use crate::workspace::{Document, DocumentId, Workspace};

#[derive(Default)]
pub struct OpenTabs {
    /// `None` shows the start screen.
    pub active: Option<DocumentId>,
    tabs: HashMap<DocumentId, Tab>,
}

impl OpenTabs {
    pub fn get(&self, id: DocumentId) -> Option<&Tab> {
        self.tabs.get(&id)
    }

    pub fn active_tab(&self) -> Option<&Tab> {
        self.get(self.active?)
    }

    pub fn change_active_tab(&mut self, change: impl FnOnce(&mut Tab)) {
        if let Some(tab) = self.active.and_then(|id| self.tabs.get_mut(&id)) {
            change(tab);
        }
    }

    /// The document's tab, which is made when it is first asked for.
    pub fn tab_of(&mut self, document: &Document) -> &mut Tab {
        self.tabs
            .entry(document.id())
            .or_insert_with(|| Tab::new(document))
    }

    pub fn is_showing_source(&self) -> bool {
        self.active_tab().is_some_and(|tab| tab.shows_source)
    }

    pub fn activate_next(&mut self, workspace: &Workspace) {
        self.active = next_in_cycle(&tab_order(workspace), self.active);
    }

    pub fn activate_previous(&mut self, workspace: &Workspace) {
        let mut order = tab_order(workspace);
        order.reverse();
        self.active = next_in_cycle(&order, self.active);
    }

    /// Closes the document, and drops any edits that it has.
    pub fn close(&mut self, workspace: &mut Workspace, id: DocumentId) {
        if self.active == Some(id) {
            self.active = neighbour(&tab_order(workspace), id);
        }
        workspace.close(id);
        self.tabs.remove(&id);
    }
}

pub fn tab_order(workspace: &Workspace) -> Vec<DocumentId> {
    workspace.documents().map(Document::id).collect()
}

fn next_in_cycle<T: Copy + PartialEq>(order: &[T], current: Option<T>) -> Option<T> {
    let following = order.iter().skip_while(|tab| Some(**tab) != current).nth(1);
    following.or(order.first()).copied()
}

/// The tab on the right, or else the one on the left.
fn neighbour<T: Copy + PartialEq>(order: &[T], tab: T) -> Option<T> {
    let index = order.iter().position(|other| *other == tab)?;
    order.get(index + 1).or(order[..index].last()).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stepping_wraps_round_and_starts_at_the_first_tab() {
        assert_eq!(next_in_cycle(&['a', 'b'], Some('a')), Some('b'));
        assert_eq!(next_in_cycle(&['a', 'b'], Some('b')), Some('a'));
        assert_eq!(next_in_cycle(&['a', 'b'], None), Some('a'));
        assert_eq!(next_in_cycle::<char>(&[], None), None);
    }

    #[test]
    fn a_closed_tab_gives_way_to_its_right_neighbour_before_its_left() {
        assert_eq!(neighbour(&['a', 'b', 'c'], 'b'), Some('c'));
        assert_eq!(neighbour(&['a', 'b', 'c'], 'c'), Some('b'));
        assert_eq!(neighbour(&['a'], 'a'), None);
    }
}
