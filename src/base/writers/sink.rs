//! The destination of an export: named streams, written one after another.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Seek, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

pub trait Sink {
    /// Ends the previous stream and starts a buffered one.
    ///
    /// `name` is a relative path with `/` between its parts. When the export is a single file, the
    /// first stream is that file, which the user names. Any later ones are put beside it.
    fn file(&mut self, name: &str) -> io::Result<&mut dyn Write>;

    /// An export calls this when it has nothing left to refuse, but has long work to do before its
    /// first stream. A rehearsal stops it here.
    fn begin(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// The name that the user gave to a single file, without its extension. The files beside it
    /// are called after that.
    fn chosen_stem(&self) -> Option<String> {
        None
    }
}

/// Keeps every stream, by name.
#[derive(Debug, Default)]
pub struct MemorySink(pub BTreeMap<String, Vec<u8>>);

impl Sink for MemorySink {
    fn file(&mut self, name: &str) -> io::Result<&mut dyn Write> {
        Ok(self.0.entry(name.to_owned()).or_default())
    }
}

/// Makes each stream an entry of a zip.
pub struct ZipSink<W: Write + Seek>(BufWriter<ZipWriter<W>>);

impl<W: Write + Seek> ZipSink<W> {
    pub fn new(writer: W) -> Self {
        let zip = ZipWriter::new(writer).set_auto_large_file();
        Self(BufWriter::with_capacity(1 << 16, zip))
    }

    pub fn finish(self) -> io::Result<W> {
        Ok(self.0.into_inner()?.finish()?)
    }
}

impl<W: Write + Seek> Sink for ZipSink<W> {
    fn file(&mut self, name: &str) -> io::Result<&mut dyn Write> {
        self.0.flush()?;

        let options = if is_already_compressed(name) {
            SimpleFileOptions::default().compression_method(CompressionMethod::Stored)
        } else {
            // Higher levels take several times as long, and gain little on meshes.
            SimpleFileOptions::default().compression_level(Some(1))
        };
        self.0.get_mut().start_file(name, options)?;
        Ok(&mut self.0)
    }
}

fn is_already_compressed(name: &str) -> bool {
    [".png", ".jpg", ".jpeg", ".ogg", ".zip", ".jar"]
        .iter()
        .any(|ending| name.ends_with(ending))
}
