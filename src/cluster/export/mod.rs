//! A cluster as data, as tables, and as content for the two games.

pub mod addon;
pub mod constellation;
pub mod json;
mod surfaces;
pub mod tables;

use std::io::{self, Write};

use rayon::prelude::*;

use crate::progress::{Outcome, Progress};

/// Writes the text of each item in order. Batches are formatted in parallel, a few at a time, so
/// the whole text is never held.
fn stream<T: Sync>(
    items: &[T],
    out: &mut dyn Write,
    progress: &Progress,
    format: impl Fn(&[T], &mut Vec<u8>) -> io::Result<()> + Sync,
) -> Outcome<()> {
    const BATCH: usize = 128;
    let mut buffers = vec![Vec::new(); rayon::current_num_threads().min(8) * 2];
    let round = BATCH * buffers.len();
    for (rounds_done, items_now) in items.chunks(round).enumerate() {
        progress.report(rounds_done * round, items.len())?;
        (items_now.par_chunks(BATCH).zip(&mut buffers))
            .try_for_each(|(batch, buffer)| format(batch, buffer))?;
        for buffer in &mut buffers {
            out.write_all(buffer)?;
            buffer.clear();
        }
    }
    Ok(())
}

/// An item of a JSON list, on a line of its own.
fn write_item(index: usize, item: &impl serde::Serialize, mut out: impl Write) -> io::Result<()> {
    out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
    Ok(serde_json::to_writer(out, item)?)
}
