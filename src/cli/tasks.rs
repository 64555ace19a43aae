//! `new`, `check`, `odds` and `set`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::arguments::Output;
use super::{Done, Session, Stop, report, say};
use crate::syntax::{
    Command, Diagnostic, Dialect, Edit, Literal, Pointer, Severity, Shape, Source, Step,
};
use crate::text::counted;
use crate::workspace::{Document, Odds, Refusal, Survey};
use crate::{disk, kinds};

pub fn new(kind: &str, output: &Output, preset: Option<&str>) -> Done {
    let presets = kinds::all()
        .iter()
        .find(|known| known.about().name == kind)
        .map_or(&[][..], |kind| kind.about().presets);
    let chosen = presets
        .iter()
        .find(|known| preset.is_none_or(|name| known.name == name))
        .ok_or_else(|| {
            let names: Vec<_> = presets.iter().map(|preset| preset.name).collect();
            Stop::Trouble(format!(
                "There is no {kind} preset called {}; there are {}",
                preset.unwrap_or_default(),
                names.join(", ")
            ))
        })?;
    let path = disk::absolute(&output.out);
    if disk::exists(&path) && !output.force {
        return Err(Stop::Trouble(format!(
            "{} already exists; give --force to replace it",
            output.out.display()
        )));
    }
    disk::create_folder(path.parent().unwrap_or(&path))?;
    Ok(disk::save(&path, chosen.text.as_bytes())?)
}

fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    serde_json::to_writer_pretty(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}

impl Session<'_> {
    pub(super) fn check(&self, paths: &[PathBuf], json: bool) -> Done {
        let (mut surveys, mut unreadable) = (Vec::new(), 0);
        for path in paths {
            match Survey::of(self.workspace.kinds(), self.workspace.library(), path, &self.progress)
            {
                Ok(survey) => surveys.push((path, survey)),
                Err(failure) => {
                    say(format_args!("starwright: {failure}"));
                    unreadable += 1;
                }
            }
        }
        let reports = || {
            surveys
                .iter()
                .flat_map(|(given, survey)| survey.reports().map(move |report| (report, given)))
        };
        if json {
            #[derive(serde::Serialize)]
            struct Listed<'a> {
                problems: Vec<report::JsonProblem<'a>>,
            }
            print_json(&Listed {
                problems: reports()
                    .flat_map(|(report, given)| report::as_json(report, given))
                    .collect(),
            })?;
        } else {
            let (renderer, mut out) =
                (report::renderer_for(&io::stdout()), BufWriter::new(io::stdout().lock()));
            reports().try_for_each(|(report, given)| {
                report::print(&mut out, &renderer, report, given)
            })?;
            out.flush()?;
        }

        let count = |severity| surveys.iter().map(|(_, survey)| survey.count(severity)).sum();
        let documents =
            counted(reports().filter(|(report, _)| report.kind.is_some()).count(), "document");
        let tally =
            [(Severity::Error, "error"), (Severity::Warning, "warning"), (Severity::Hint, "hint")]
                .map(|(severity, noun)| counted(count(severity), noun));
        let summary = format!("{documents} checked: {}", tally.join(", "));
        if unreadable > 0 {
            return Err(Stop::Trouble(format!(
                "{summary}; {} could not be read",
                counted(unreadable, "path")
            )));
        }
        if count(Severity::Error) > 0 {
            return Err(Stop::Input(summary));
        }
        say(summary);
        Ok(())
    }

    pub(super) fn odds(&mut self, info: &Path, json: bool) -> Done {
        let (_, subject) = self.open_sound(info)?;
        let wrong_kind = || {
            Stop::Trouble(format!(
                "{} is a {}; only a Star Info or a Dust Cloud Info has odds",
                info.display(),
                subject.kind.about().title
            ))
        };
        let types = subject.kind.odds(&subject.model).ok_or_else(wrong_kind)?;
        if json {
            return Ok(print_json(&serde_json::json!({ "types": types }))?);
        }
        let mut out = BufWriter::new(io::stdout().lock());
        writeln!(out, " type   designed    in game  LOD")?;
        for (index, Odds { designed, in_game, lod }) in types.into_iter().enumerate() {
            let lod = lod.map_or("-".to_owned(), |lod| lod.to_string());
            writeln!(
                out,
                "{:>5} {:>9.2}% {:>9.2}% {lod:>4}",
                index + 1,
                designed * 100.0,
                in_game * 100.0
            )?;
        }
        Ok(out.flush()?)
    }

    /// Errors that the file already has are no obstacle, but a value that adds one is refused.
    pub(super) fn set(&mut self, file: &Path, pointer: Pointer, value: &str, force: bool) -> Done {
        let id = self.workspace.open(file)?;
        let document = self.workspace.read(id).ok_or(Refusal::Closed)?;
        let Some(root) = document.source().root().filter(|_| document.reading().refusal.is_none())
        else {
            self.print_problems(id, file, false)?;
            return Err(Stop::Input(format!(
                "{} cannot be edited, and is unchanged",
                file.display()
            )));
        };
        let omitted_parent = pointer
            .split_last()
            .map(|(parent, _)| parent)
            .filter(|parent| root.at(parent).is_none());
        let implied = omitted_parent.and_then(|parent| {
            Some(Edit::Set(parent.clone(), document.reading().kind?.implied(&parent)?))
        });
        let value =
            literal(value, root.tree().dialect(), root.at(&pointer).map(|old| old.shape()))?;
        let (errors_before, is_new) =
            (document.reading().count(Severity::Error), root.at(&pointer).is_none());

        let edits = implied.into_iter().chain([Edit::Set(pointer.clone(), value)]);
        self.workspace.apply(id, Command::edit("Set", edits), None)?;
        let errors = self.print_problems(id, file, false)?;
        let is_misspelt = is_new
            && self.workspace.get(id).is_some_and(|document| has_suspect_key(document, &pointer));
        if (errors > errors_before || is_misspelt) && !force {
            let file = file.display();
            return Err(Stop::Input(format!(
                "That would add a problem, so {file} is unchanged; give --force to write it anyway"
            )));
        }
        Ok(self.workspace.save(id)?)
    }
}

/// Whether a key on the way to this value has a warning, as a misspelt one does.
fn has_suspect_key(document: &Document, pointer: &Pointer) -> bool {
    let Some((parent, step)) = pointer.split_last() else {
        return false;
    };
    let key = match step {
        Step::Key(key) => document.source().root().and_then(|root| root.at(&parent)?.member(key)),
        Step::Index(_) => None,
    };
    let is_about_key =
        |problem: &Diagnostic| key.is_some_and(|member| member.key.span() == problem.span);
    let mut problems = document.reading().problems.iter();
    problems.any(|problem| problem.severity != Severity::Hint && is_about_key(problem))
        || has_suspect_key(document, &parent)
}

/// A value as the user spelt it. Words that are no value are text, which spares quoting them twice.
fn literal(typed: &str, dialect: Dialect, replaces: Option<Shape>) -> Done<Literal> {
    let holder = match dialect {
        Dialect::Json => format!("[{typed}\n]"),
        Dialect::Celestia => format!("SphereDisplacementMesh {{ Value {typed}\n}}"),
    };
    let source = Source::in_dialect(holder.into_bytes(), dialect);
    let value = source.root().and_then(|root| root.item(0).or(root.get("Value")));
    match value.filter(|value| {
        value.raw() == typed.trim().as_bytes() && source.problems().iter().next().is_none()
    }) {
        Some(value) => Ok(value.into()),
        None if dialect == Dialect::Json
            && !typed.starts_with(['[', '{', '"'])
            && replaces != Some(Shape::Number) =>
        {
            Ok(typed.into())
        }
        None => {
            Err(Stop::Trouble(format!("`{typed}` is not a value that this file can hold here")))
        }
    }
}
