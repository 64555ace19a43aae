//! `export`, where it zips a resource pack.

use std::path::Path;

use super::arguments::ExportArguments;
use super::exports::showing;
use super::{Done, Session, Stop, report, say};
use crate::base::syntax::Severity;
use crate::formats::resource_pack::ids::PackPath;
use crate::formats::resource_pack::version::GameVersion;
use crate::workspace::{Flags, PackContents, Refusal, disk, export_lone_document};

const PRODUCT: &str = "a pack's zip";

impl Session<'_> {
    /// Whether the file lies in a pack, or is of a kind that belongs in one.
    pub(super) fn is_for_packs(&self, file: &Path) -> Done<bool> {
        Ok(match self.kind_of(file)? {
            Some(kind) => kind.about().pack_folder.is_some(),
            None => PackPath::of(&disk::absolute(file)).is_some(),
        })
    }

    /// Zips the pack that the input lies in, or else a pack of the input alone.
    pub(super) fn zip_pack_of_document(&mut self, arguments: &ExportArguments) -> Done {
        let input = &arguments.input;
        if let Some(place) = PackPath::of(&disk::absolute(input)) {
            return self.zip_pack(&place.root, arguments);
        }

        self.refuse_flags_of_kinds(Flags::Only(&[]), PRODUCT)?;
        let id = self.workspace.open(input)?;
        let errors = self.print_problems(id, input, true)?;
        refuse_errors(errors, arguments)?;

        let subject = self.subject(id, input)?;
        let source = self.workspace.get(id).ok_or(Refusal::Closed)?.source();
        let version = arguments.pack_version.unwrap_or_default();
        let to = self.destination(&arguments.output);
        Ok(export_lone_document(&subject, source, version, &to)?)
    }

    pub(super) fn zip_pack(&self, folder: &Path, arguments: &ExportArguments) -> Done {
        self.refuse_flags_of_kinds(Flags::Only(&[]), PRODUCT)?;
        let library = self.workspace.library();
        let contents = PackContents::of(self.workspace.kinds(), library, folder)?;
        if let Some(version) = arguments.pack_version
            && let Some(meta) = library.pack_meta(&contents.root)
            && !meta.supports(version)
        {
            return Err(other_version(version));
        }

        let survey = contents.survey(&self.progress)?;
        for file in survey.reports() {
            report::print_to_stderr(file, folder);
        }
        refuse_errors(survey.count(Severity::Error), arguments)?;

        let version = arguments.pack_version.unwrap_or_default();
        let to = self.destination(&arguments.output);
        showing(&self.progress, || {
            contents.zip(version, &to, &self.progress)
        })?;

        for skipped in contents.left_out.iter().filter(|it| it.path != to.path) {
            let file = report::printable(&report::as_given(&skipped.path, folder));
            say(format_args!("{file}: warning: {}", skipped.reason));
        }
        if !contents.has_mcmeta() {
            say(format_args!(
                "Added a pack.mcmeta for Minecraft {}",
                version.name
            ));
        }
        say(survey.summary());
        Ok(())
    }
}

fn refuse_errors(errors: usize, arguments: &ExportArguments) -> Done {
    if errors == 0 || arguments.allow_errors {
        return Ok(());
    }
    Err(Stop::Input(format!(
        "The pack has {}, so nothing was written; give --allow-errors to zip it anyway",
        Severity::Error.counted(errors)
    )))
}

fn other_version(version: GameVersion) -> Stop {
    Stop::Trouble(format!(
        "The pack's own pack.mcmeta is not for Minecraft {}, and is never rewritten; set its \
         pack_format to {}, or leave --pack-version out",
        version.name, version.pack_format
    ))
}
