//! An export to a folder, which is written aside and put in place only once it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;
use xxhash_rust::xxh3::Xxh3;

use super::output::BUFFER_BYTES;
use super::{create_folder, exists};
use crate::base::file_error::with_path_context;
use crate::base::writers::Sink;

pub fn is_occupied_folder(path: &Path) -> bool {
    path.read_dir()
        .is_ok_and(|mut entries| entries.next().is_some())
}

/// The files of an export, in a hidden folder that vanishes when this is dropped.
pub struct StagedFolder {
    destination: PathBuf,
    staging: TempDir,
    names: Vec<String>,
    hashes: Vec<u64>,
    open: Option<BufWriter<HashedFile>>,
}

/// Hashing what is written spares the export's log from reading it all back.
struct HashedFile {
    file: File,
    hasher: Xxh3,
}

impl Write for HashedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl StagedFolder {
    pub fn new(destination: &Path) -> io::Result<Self> {
        if exists(destination) && !destination.is_dir() {
            let error = io::ErrorKind::NotADirectory.into();
            return Err(with_path_context(destination)(error));
        }
        // It is on the same file system, so that putting a file in place is a rename.
        let nearby = match destination.parent() {
            Some(parent) if !destination.is_dir() => parent,
            _ => destination,
        };
        let staging = tempfile::Builder::new()
            .prefix(".starwright-")
            .tempdir_in(nearby)
            .map_err(with_path_context(nearby))?;
        Ok(Self {
            destination: destination.to_owned(),
            staging,
            names: Vec::new(),
            hashes: Vec::new(),
            open: None,
        })
    }

    /// Where the files are for now. The temporary folder itself will not do, since only its owner
    /// may enter it.
    fn root(&self) -> PathBuf {
        self.staging.path().join("export")
    }

    pub fn destination(&self) -> &Path {
        &self.destination
    }

    /// Relative to the folder, with `/` between their parts.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Of each file that is finished, in the order of `names`.
    pub(super) fn hashes(&self) -> &[u64] {
        &self.hashes
    }

    /// Ends the last stream, and checks that every file can go where it belongs.
    pub fn finish(&mut self) -> io::Result<()> {
        self.close_stream()?;
        for name in &self.names {
            let target = self.destination.join(name);
            let mut folders = target.ancestors().skip(1);
            if target.is_dir() || folders.any(|folder| exists(folder) && !folder.is_dir()) {
                let error = io::Error::other("a file and a folder would have the same name");
                return Err(with_path_context(&target)(error));
            }
        }
        Ok(())
    }

    /// Replaces files of the same names, and leaves all others alone.
    pub fn put_in_place(self) -> io::Result<()> {
        let root = self.root();
        if !exists(&self.destination) {
            return fs::rename(root, &self.destination)
                .map_err(with_path_context(&self.destination));
        }
        for name in &self.names {
            let target = self.destination.join(name);
            create_folder(target.parent().unwrap_or(&self.destination))?;
            fs::rename(root.join(name), &target).map_err(with_path_context(&target))?;
        }
        Ok(())
    }

    fn close_stream(&mut self) -> io::Result<()> {
        if let Some(mut stream) = self.open.take() {
            stream.flush()?;
            self.hashes.push(stream.get_ref().hasher.digest());
        }
        Ok(())
    }
}

impl Sink for StagedFolder {
    fn file(&mut self, name: &str) -> io::Result<&mut dyn Write> {
        self.close_stream()?;
        let in_context = with_path_context(Path::new(name));
        if !stays_inside(name) {
            return Err(in_context(io::ErrorKind::InvalidFilename.into()));
        }

        let path = self.root().join(name);
        create_folder(path.parent().unwrap_or(&path))?;
        let file = File::create_new(&path).map_err(in_context)?;
        self.names.push(name.to_owned());
        let hasher = Xxh3::new();
        let stream = BufWriter::with_capacity(BUFFER_BYTES, HashedFile { file, hasher });
        Ok(self.open.insert(stream))
    }
}

/// Whether a relative name cannot lead out of the folder that it is joined to.
pub(super) fn stays_inside(name: &str) -> bool {
    let mut parts = Path::new(name).components();
    parts.all(|part| matches!(part, Component::Normal(_)))
}
