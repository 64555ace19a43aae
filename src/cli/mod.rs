//! The command line: arguments in, workspace calls, results and messages out.

mod arguments;
mod check;
mod exports;
mod flags;
mod new_sky;
mod packs;
mod report;
mod set;
mod sky;
mod tasks;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use arguments::{Arguments, Task};

use crate::base::file_error::InputFault;
use crate::base::progress::{Failure, Progress};
use crate::base::syntax::{EditError, Severity};
use crate::formats::resource_pack::version::GameVersion;
use crate::kinds;
use crate::render::RenderError;
use crate::render::lettering::Typeface;
use crate::workspace::disk;
use crate::workspace::{
    AnyKind, DocumentId, Refusal, Report, Subject, UNKNOWN_KIND, Workspace, recognise,
};

/// What `run` leaves for its caller to do.
pub enum Next {
    Exit(ExitCode),
    OpenWindow {
        paths: Vec<PathBuf>,
        base_packs: Vec<PathBuf>,
    },
}

/// Why a task ended early.
enum Stop {
    /// The input has errors or is past a limit.
    Input(String),
    /// Wrong usage, or a failure to read or write.
    Trouble(String),
    Clap(clap::Error),
    /// Whoever read the output has had enough.
    PipeClosed,
}

type Done<T = ()> = Result<T, Stop>;

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            _ if InputFault::of(&error).is_some() => Self::Input(error.to_string()),
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::Trouble(error.to_string()),
        }
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Io(error) => error.into(),
            Failure::Cancelled => Self::Trouble("Cancelled; nothing was written".to_owned()),
            Failure::Refused(cause) => Self::Input(cause),
            Failure::NeedsConsent { .. } => {
                Self::Trouble(format!("{failure}; give --force to write there"))
            }
            Failure::NeedlessFlag(_) | Failure::ReplacesInput(_) => {
                Self::Trouble(failure.to_string())
            }
        }
    }
}

impl From<RenderError> for Stop {
    fn from(error: RenderError) -> Self {
        Self::Trouble(error.to_string())
    }
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Edit(EditError::TooLarge) => Self::Input(refusal.to_string()),
            other => Self::Trouble(other.to_string()),
        }
    }
}

/// A message for the user. There is nowhere to report a failure to print it.
fn say(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}

impl Stop {
    /// Tells the user, and returns the exit status.
    fn report(self) -> u8 {
        match self {
            Self::Input(message) => {
                say(format_args!("starwright: {message}"));
                1
            }
            Self::Trouble(message) => {
                say(format_args!("starwright: {message}"));
                2
            }
            Self::PipeClosed => 2,
            Self::Clap(error) => {
                _ = error.print();
                error.exit_code() as u8
            }
        }
    }
}

/// `typefaces` are what labels on pictures are lettered in.
pub fn run(words: &[OsString], typefaces: &[Typeface]) -> Next {
    try_run(words, typefaces).unwrap_or_else(|stop| Next::Exit(ExitCode::from(stop.report())))
}

fn try_run(words: &[OsString], typefaces: &[Typeface]) -> Done<Next> {
    let Arguments {
        paths,
        base_packs,
        task,
    } = Arguments::from_words(words).map_err(Stop::Clap)?;
    let Some(task) = task else {
        for path in &paths {
            if !disk::exists(disk::archive_of(path).unwrap_or(path)) {
                return Err(Stop::Trouble(format!(
                    "{} is neither a file nor a command; see --help",
                    path.display()
                )));
            }
        }
        return Ok(Next::OpenWindow { paths, base_packs });
    };

    if !paths.is_empty() {
        return Err(Stop::Trouble("A command comes before its paths".to_owned()));
    }
    Session::new(words, typefaces, base_packs, task.pack_version())?.perform(task)?;
    Ok(Next::Exit(ExitCode::SUCCESS))
}

struct Session<'a> {
    /// All that was typed. It is read again once the input's kind is known.
    words: &'a [OsString],
    typefaces: &'a [Typeface],
    workspace: Workspace,
    progress: Progress,
}

impl<'a> Session<'a> {
    fn new(
        words: &'a [OsString],
        typefaces: &'a [Typeface],
        base_packs: Vec<PathBuf>,
        pack_version: Option<GameVersion>,
    ) -> Done<Self> {
        let mut workspace = Workspace::new(kinds::all(), base_packs).with_home(disk::home());
        workspace.choose_version(pack_version);
        // Elsewhere a base pack that cannot be read is merely empty.
        for pack in workspace.library().base_packs() {
            workspace.library().base_pack(pack)?;
        }
        Ok(Self {
            words,
            typefaces,
            workspace,
            progress: Progress::default(),
        })
    }

    fn perform(&mut self, task: Task) -> Done {
        match task {
            Task::New {
                kind,
                output,
                preset,
            } => {
                self.refuse_base_packs("`new`")?;
                if kind == new_sky::SKY {
                    self.new_sky(&output, preset.as_deref())
                } else {
                    self.new_document(&kind, &output, preset.as_deref())
                }
            }
            Task::Check { paths, json, .. } => self.check(&paths, json),
            Task::Odds { info, json } => {
                self.refuse_base_packs("`odds`")?;
                self.odds(&info, json)
            }
            Task::Set {
                file,
                pointer,
                value,
                force,
            } => {
                if !self.is_for_packs(&file)? {
                    self.refuse_base_packs_unless_for(None)?;
                }
                self.set(&file, pointer, &value, force)
            }
            Task::Export(arguments) => self.export(&arguments),
            Task::Render(arguments) => self.render(&arguments),
            Task::Completions { shell } => {
                self.refuse_base_packs("`completions`")?;
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut flags::command(), "starwright", &mut script);
                Ok(io::stdout().write_all(&script)?)
            }
        }
    }

    fn kind_of(&self, file: &Path) -> Done<Option<&'static dyn AnyKind>> {
        let path = disk::absolute(file);
        let source = self.workspace.library().read_once(&path)?;
        Ok(recognise(self.workspace.kinds(), &source, Some(&path)))
    }

    /// Prints a document's errors and warnings, and returns how many errors it has.
    fn print_problems(&mut self, id: DocumentId, given: &Path, is_thorough: bool) -> Done<usize> {
        let document = self.workspace.read(id).ok_or(Refusal::Closed)?;
        let mut reading = document.reading().clone();
        if is_thorough {
            reading = reading.examined(&self.progress);
        }
        let report = Report::new(&disk::absolute(given), &reading, document.source());
        report::print_to_stderr(&report, given);
        Ok(reading.count(Severity::Error))
    }

    fn open_without_errors(&mut self, path: &Path) -> Done<(DocumentId, Subject)> {
        let id = self.workspace.open(path)?;
        let errors = self.print_problems(id, path, true)?;
        if errors > 0 {
            let errors = Severity::Error.counted(errors);
            return Err(Stop::Input(format!("{} has {errors}", path.display())));
        }
        Ok((id, self.subject(id, path)?))
    }

    fn subject(&self, id: DocumentId, given: &Path) -> Done<Subject> {
        let document = self.workspace.get(id).ok_or(Refusal::Closed)?;
        let Some(subject) = self.workspace.subject(document) else {
            let reading = document.reading();
            let cause = match (&reading.refusal, reading.kind) {
                (Some(refusal), _) => refusal,
                (None, Some(_)) => "Its syntax is broken",
                (None, None) => UNKNOWN_KIND,
            };
            return Err(Stop::Input(format!("{}: {cause}", given.display())));
        };
        Ok(subject)
    }
}
