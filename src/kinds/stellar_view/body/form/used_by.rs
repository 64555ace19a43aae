//! The bodies and view centres that name this body, each a link to its tab.

use egui::Ui;

use crate::base::text::grouped;
use crate::formats::resource_pack::ids::Category;
use crate::formats::stellar_view::reference::{User, users};
use crate::kinds::stellar_view::placing::short_id;
use crate::kinds::{EditorContext, EditorRequest};
use crate::ui::{Described, Job, widgets};

const MOST_LINKS: usize = 40;

pub struct UsedBy {
    search: Job<u64, Vec<User>>,
}

impl Default for UsedBy {
    fn default() -> Self {
        Self {
            search: Job::in_background(),
        }
    }
}

impl UsedBy {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditorContext) {
        let links = cx.links.clone();
        let found = self
            .search
            .request_at_rest(ui.ctx(), links.revision(), move |_| Ok(users(&links)));
        let Some(users) = found.filter(|users| !users.is_empty()) else {
            return;
        };

        if !widgets::section(ui, "Used by") {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            for user in users.iter().take(MOST_LINKS) {
                let id = user.id.to_string();
                let label = match user.category {
                    Category::ViewCenter => format!("dimension {id}"),
                    _ => short_id(&id),
                };
                if ui.button(label).tip(&format!("Open {id}")).clicked() {
                    cx.request(EditorRequest::Open(user.path.clone()));
                }
            }
            if users.len() > MOST_LINKS {
                ui.weak(format!("and {} more", grouped(users.len() - MOST_LINKS)));
            }
        });
    }
}
