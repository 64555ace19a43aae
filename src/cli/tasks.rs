//! `new` and `odds`.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::arguments::Output;
use super::report::print_json;
use super::{Done, Session, Stop, flags};
use crate::base::schema::{Preset, PresetWithFiles};
use crate::formats::stellar_view::info::Lod;
use crate::kinds;
use crate::kinds::stellar_view::info::InfoModel;
use crate::workspace::{NewDocument, disk};

/// Without a name, it is the first.
pub(super) fn find_preset(
    kind_name: &str,
    presets: &'static [Preset],
    name: Option<&str>,
) -> Done<&'static Preset> {
    let found = presets
        .iter()
        .find(|preset| name.is_none_or(|name| preset.name == name));
    found.ok_or_else(|| {
        let names: Vec<_> = presets.iter().map(|preset| preset.name).collect();
        Stop::Trouble(format!(
            "There is no {kind_name} preset called {}; there are {}",
            name.unwrap_or_default(),
            names.join(", ")
        ))
    })
}

impl Session<'_> {
    pub(super) fn new_document(
        &self,
        kind_name: &str,
        output: &Output,
        preset: Option<&str>,
    ) -> Done {
        let Some(&kind) = kinds::all()
            .iter()
            .find(|kind| kind.about().name == kind_name)
        else {
            return Err(Stop::Trouble(format!(
                "There is no kind called {kind_name}"
            )));
        };
        let preset = find_preset(kind_name, kind.about().presets, preset)?;
        let flags = flags::for_new(kind, self.words)?;
        let path = disk::absolute(&output.out);
        if disk::exists(&path) && !output.force {
            return Err(Stop::Trouble(format!(
                "{} already exists; give --force to replace it",
                output.out.display()
            )));
        }

        let new = NewDocument {
            preset,
            links: &self.workspace.library().links(Some(&path)),
            seed: rand::random(),
            progress: &self.progress,
        };
        let PresetWithFiles { text, files } = new.make(kind, flags.as_ref())?;

        // The document comes last, so that it never refers to a file that is not there.
        for (file, bytes) in files.into_iter().chain([(path, text)]) {
            disk::create_folder(file.parent().unwrap_or(&file))?;
            disk::save(&file, &bytes)?;
        }
        Ok(())
    }

    pub(super) fn odds(&mut self, info: &Path, json: bool) -> Done {
        let (_, subject) = self.open_without_errors(info)?;
        let Some(model) = subject.model.downcast_ref::<InfoModel>() else {
            return Err(Stop::Trouble(format!(
                "{} is not a Star Info or a Dust Cloud Info, so it has no odds",
                info.display()
            )));
        };

        if json {
            let types = model.odds().iter().map(|odds| {
                let lod = odds.lod.map(Lod::number);
                serde_json::json!({ "designed": odds.designed, "in_game": odds.in_game, "lod": lod })
            });
            return Ok(print_json(
                &serde_json::json!({ "types": Vec::from_iter(types) }),
            )?);
        }

        let mut out = BufWriter::new(io::stdout().lock());
        writeln!(out, " type   designed    in game  LOD")?;
        for (index, odds) in model.odds().iter().enumerate() {
            let lod = odds
                .lod
                .map_or("-".to_owned(), |lod| lod.number().to_string());
            writeln!(
                out,
                "{:>5} {:>9.2}% {:>9.2}% {lod:>4}",
                index + 1,
                odds.designed * 100.0,
                odds.in_game * 100.0
            )?;
        }
        Ok(out.flush()?)
    }
}
