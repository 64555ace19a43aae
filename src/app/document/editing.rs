//! The way from an editor to its document: the editor proposes commands, and these are applied.

use std::sync::Arc;

use egui::Context;

use super::DocumentView;
use crate::app::action::Action;
use crate::base::syntax::Command;
use crate::kinds::{EditorCall, EditorContext, EditorRequest};
use crate::ui::Form;

impl DocumentView<'_> {
    /// Lets the document's editor do one thing, and carries out what it proposes.
    pub fn call_editor(&mut self, ctx: &Context, call: EditorCall) {
        let links = self.workspace.links(self.id);
        let Some(document) = self.workspace.read(self.id) else {
            return;
        };
        // A document that was only just started has not been shown, and so has no editor yet.
        self.tab.update_editor(document);
        let Some(tab_editor) = &mut self.tab.editor else {
            return;
        };

        // The editor sees the saved version while that is compared, and the last readable version
        // while the syntax is broken. Edits made to either would not fit the text, and are dropped.
        let is_comparing = self.tab.comparison.is_some();
        let reading = match &self.tab.comparison {
            Some(comparison) => &comparison.reading,
            None => document.reading(),
        };
        let is_readable = reading.model.is_some();
        let Some((model, tree)) = reading.model.as_ref().or(document.last_good()) else {
            return;
        };
        let problems = if is_readable {
            &reading.problems[..]
        } else {
            &[]
        };

        let saved = document.earlier_source().and_then(|source| source.tree());
        let name = document.name();
        let mut selection = document.selection.clone();
        let mut requests = Vec::new();
        let mut cx = EditorContext {
            form: Form::new(tree, saved.map(Arc::as_ref), problems),
            links: &links,
            name: &name,
            gpu: self.gpu,
            selection: &mut selection,
            is_comparing,
            kept_choices: &self.settings.editor_choices,
            requests: &mut requests,
            shown: &mut self.tab.shown,
        };
        tab_editor.editor.run(call, model, &mut cx);

        let commands = cx.form.into_commands();
        if is_readable && !is_comparing {
            for command in commands {
                self.apply(ctx, command);
            }
        }
        if let Some(document) = self.workspace.get_mut(self.id)
            && document.selection != selection
        {
            document.selection = selection;
            ctx.request_repaint();
        }
        for request in requests {
            self.pass_on(request);
        }
    }

    pub(super) fn apply(&mut self, ctx: &Context, command: Command) {
        let gesture = self.gestures.note_edit(ctx);
        let applied = self.workspace.apply(self.id, command, Some(gesture));
        self.toasts.report(applied);
        // The form was drawn before its own edit, so it needs another frame.
        ctx.request_repaint();
    }

    fn pass_on(&mut self, request: EditorRequest) {
        match request {
            EditorRequest::Open(path) => self.actions.push(Action::OpenPath(path)),
            EditorRequest::PickFile(wanted) => self.actions.push(Action::PickFile(self.id, wanted)),
            EditorRequest::AddBasePack(None) => self.actions.push(Action::AddBasePack),
            EditorRequest::AddBasePack(Some(path)) => {
                self.actions.push(Action::AddBasePackAt(path));
            }
            EditorRequest::Export {
                format,
                as_zip,
                options,
            } => self.actions.push(Action::Export {
                format,
                as_zip,
                options: Some(options),
            }),
            EditorRequest::KeepChoice(name, choice) => {
                self.actions.push(Action::KeepChoice(name, choice));
            }
            EditorRequest::Notify(text) => self.toasts.hint(text),
        }
    }
}
