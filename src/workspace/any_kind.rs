//! A `Kind` without its types, so that kinds can share a list.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use super::{About, AnyStarter, Flags, Format, Kind, Request};
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::scene::Picture;
use crate::base::schema::{Preset, PresetWithFiles};
use crate::base::syntax::{Diagnostic, Edit, Literal, Node, Pointer, Problems};
use crate::base::writers::Sink;
use crate::formats::links::Links;

pub type AnyModel = Arc<dyn Any + Send + Sync>;
pub type AnyOptions = Arc<dyn Any + Send + Sync>;

pub trait AnyKind: Send + Sync {
    fn about(&self) -> &'static About;
    fn starter(&self) -> Option<&'static dyn AnyStarter>;
    fn preset_with_files(&self, preset: &Preset, links: &Links) -> Option<PresetWithFiles>;
    fn read(&self, root: Node, links: &Links, problems: &mut Problems) -> AnyModel;
    fn examine(&self, model: &AnyModel, progress: &Progress) -> Vec<Diagnostic>;
    fn picture_within(
        &self,
        model: &AnyModel,
        request: &Request<AnyOptions>,
        side: u32,
    ) -> Outcome<Picture>;
    fn thumbnail(&self, model: &AnyModel, request: &Request<AnyOptions>) -> Outcome<Picture>;
    fn export(
        &self,
        model: &AnyModel,
        format: &Format,
        request: &Request<AnyOptions>,
        sink: &mut dyn Sink,
    ) -> Outcome<()>;
    fn file_name_suffix(&self, format: Option<&Format>, options: &AnyOptions) -> Option<String>;
    fn refusal(&self, root: Node) -> Option<Diagnostic>;
    fn relocation(&self, root: Node, from: Option<&Path>, to: &Path) -> Vec<Edit>;
    fn edits_for_set(&self, root: Node, pointer: &Pointer, plain: Vec<Edit>) -> Outcome<Vec<Edit>>;
    fn implied(&self, pointer: &Pointer) -> Option<Literal>;
    fn picture_flags(&self) -> Flags;
    fn label_flags(&self) -> &'static [&'static str];
    fn default_options(&self) -> AnyOptions;
    fn add_flags(&self, command: clap::Command) -> clap::Command;
    fn options_from(&self, flags: &clap::ArgMatches) -> Result<AnyOptions, clap::Error>;
}

impl<K: Kind> AnyKind for K {
    fn about(&self) -> &'static About {
        Kind::about(self)
    }

    fn starter(&self) -> Option<&'static dyn AnyStarter> {
        Kind::starter(self)
    }

    fn preset_with_files(&self, preset: &Preset, links: &Links) -> Option<PresetWithFiles> {
        Kind::preset_with_files(self, preset, links)
    }

    fn read(&self, root: Node, links: &Links, problems: &mut Problems) -> AnyModel {
        Arc::new(Kind::read(self, root, links, problems))
    }

    fn examine(&self, model: &AnyModel, progress: &Progress) -> Vec<Diagnostic> {
        typed(model)
            .map(|model| Kind::examine(self, model, progress))
            .unwrap_or_default()
    }

    fn picture_within(
        &self,
        model: &AnyModel,
        request: &Request<AnyOptions>,
        side: u32,
    ) -> Outcome<Picture> {
        Kind::picture_within(self, typed(model)?, &request.typed()?, side)
    }

    fn thumbnail(&self, model: &AnyModel, request: &Request<AnyOptions>) -> Outcome<Picture> {
        Kind::thumbnail(self, typed(model)?, &request.typed()?)
    }

    fn export(
        &self,
        model: &AnyModel,
        format: &Format,
        request: &Request<AnyOptions>,
        sink: &mut dyn Sink,
    ) -> Outcome<()> {
        Kind::export(self, typed(model)?, format, &request.typed()?, sink)
    }

    fn file_name_suffix(&self, format: Option<&Format>, options: &AnyOptions) -> Option<String> {
        Kind::file_name_suffix(self, format, options.downcast_ref()?)
    }

    fn refusal(&self, root: Node) -> Option<Diagnostic> {
        Kind::refusal(self, root)
    }

    fn relocation(&self, root: Node, from: Option<&Path>, to: &Path) -> Vec<Edit> {
        Kind::relocation(self, root, from, to)
    }

    fn edits_for_set(&self, root: Node, pointer: &Pointer, plain: Vec<Edit>) -> Outcome<Vec<Edit>> {
        Kind::edits_for_set(self, root, pointer, plain)
    }

    fn implied(&self, pointer: &Pointer) -> Option<Literal> {
        Kind::implied(self, pointer)
    }

    fn picture_flags(&self) -> Flags {
        Kind::picture_flags(self)
    }

    fn label_flags(&self) -> &'static [&'static str] {
        Kind::label_flags(self)
    }

    fn default_options(&self) -> AnyOptions {
        Arc::new(K::Options::default())
    }

    fn add_flags(&self, command: clap::Command) -> clap::Command {
        <K::Options as clap::Args>::augment_args(command)
    }

    fn options_from(&self, flags: &clap::ArgMatches) -> Result<AnyOptions, clap::Error> {
        Ok(Arc::new(
            <K::Options as clap::FromArgMatches>::from_arg_matches(flags)?,
        ))
    }
}

fn typed<T: Any>(value: &AnyModel) -> Outcome<&T> {
    value
        .downcast_ref()
        .ok_or_else(|| Failure::Refused("The document has changed its kind".to_owned()))
}

impl<'a> Request<'a, AnyOptions> {
    fn typed<Options: Any>(&self) -> Outcome<Request<'a, Options>> {
        Ok(Request {
            options: typed(self.options)?,
            links: self.links,
            progress: self.progress,
            name: self.name,
        })
    }
}
