//! Reads a table of systems, as spreadsheets save it.
//!
//! The separator is whichever one gives a row of headings. Anything above that row is a title. What
//! could be read in two ways is refused with its row, and never guessed.

mod cells;
mod columns;

use std::collections::HashMap;

use cells::NumberReader;
pub(super) use cells::may_start_a_formula;
use columns::{Column, Columns};
use csv::{ReaderBuilder, StringRecord};

use super::{Lock, MAX_PLAYERS, MAX_STARS, Position};
use crate::base::text::{abridged, grouped};

const SEPARATORS: [u8; 3] = *b",;\t";
/// The headings must be among this many rows that are not empty.
const MOST_TITLE_ROWS: usize = 30;

/// Why a table cannot be imported.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum TableError {
    #[error("Row {row}: {cause}")]
    InRow { row: usize, cause: String },
    #[error("No row has the headings `name`, `x`, `y` and `z`")]
    NoHeadings,
    #[error("The table has no systems beneath its headings")]
    NoSystems,
}

struct Row {
    /// As a spreadsheet numbers it.
    number: usize,
    cells: StringRecord,
    /// Whether a quotation mark is never closed, so that one cell has swallowed all later rows.
    has_open_quote: bool,
}

impl Row {
    fn error(&self, cause: impl Into<String>) -> TableError {
        TableError::InRow {
            row: self.number,
            cause: cause.into(),
        }
    }
}

/// Each system has a name and a place, and whatever else the table gives it.
pub fn read(bytes: &[u8]) -> Result<Vec<Lock>, TableError> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (separator, headings) = find_headings(&text)?;
    let columns = Columns::new(&headings.cells).map_err(|cause| headings.error(cause))?;

    let body = rows(&text, separator).skip_while(|row| row.number <= headings.number);
    let body: Vec<Row> = body.take(MAX_STARS + 1).collect();
    if let Some(row) = body.get(MAX_STARS) {
        let limit = grouped(MAX_STARS);
        return Err(row.error(format!("the table is past the limit of {limit} rows")));
    }
    let has_lost_letters = |row: &&Row| row.cells.as_slice().contains(char::REPLACEMENT_CHARACTER);
    if is_damaged && let Some(row) = [&headings].into_iter().chain(&body).find(has_lost_letters) {
        return Err(row.error("the text is not UTF-8. Save the table as \"CSV UTF-8\""));
    }

    let coordinates = body
        .iter()
        .flat_map(|row| Column::AXES.map(|axis| columns.cell(&row.cells, axis)));
    let numbers = NumberReader::for_table(coordinates, separator);
    let mut earlier = EarlierRows::default();
    let mut systems = Vec::new();
    for row in &body {
        let system = read_system(row, &columns, numbers).map_err(|cause| row.error(cause))?;
        earlier
            .add(&system, row.number)
            .map_err(|cause| row.error(cause))?;
        systems.push(system);
    }
    if systems.is_empty() {
        return Err(TableError::NoSystems);
    }
    Ok(systems)
}

fn find_headings(text: &str) -> Result<(u8, Row), TableError> {
    let mut nearest_miss = None;
    for separator in SEPARATORS {
        for row in rows(text, separator).take(MOST_TITLE_ROWS) {
            match Columns::missing_from(&row.cells)[..] {
                [] => return Ok((separator, row)),
                [missing] if nearest_miss.is_none() => {
                    let cause = format!("there is no column `{}`", missing.heading());
                    nearest_miss = Some(row.error(cause));
                }
                _ => {}
            }
        }
    }
    Err(nearest_miss.unwrap_or(TableError::NoHeadings))
}

/// The rows that are not empty. Lines must end in a bare line feed.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut number = 0;
    let all_rows = std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        let mut cells = StringRecord::new();
        // A flexible reader of text in memory has no way to fail.
        if !reader.read_record(&mut cells).ok()? {
            return None;
        }

        // The reader passes over empty lines, but a spreadsheet counts them.
        let raw = &text.as_bytes()[start..reader.position().byte() as usize];
        number += 1 + raw.iter().take_while(|&&byte| byte == b'\n').count();
        let quotes = raw.iter().filter(|&&byte| byte == b'"').count();
        Some(Row {
            number,
            has_open_quote: quotes % 2 == 1 && cells.as_slice().trim_end().contains('\n'),
            cells,
        })
    });
    all_rows.filter(|row| !row.cells.as_slice().trim().is_empty())
}

fn read_system(row: &Row, columns: &Columns, numbers: NumberReader) -> Result<Lock, String> {
    if row.has_open_quote {
        return Err("a quotation mark is never closed".into());
    }
    columns.check_width(&row.cells)?;
    let cell = |column| columns.cell(&row.cells, column);

    // A cell may be wrapped by hand, but a name is one line.
    let name = cells::text(cell(Column::Name)).replace(['\n', '\t'], " ");
    if name.eq_ignore_ascii_case("total") {
        return Err("this looks like a row of totals. Delete it".into());
    }
    if name.is_empty() {
        return Err("`name` is empty".into());
    }
    if name.chars().count() > Lock::MAX_NAME_LENGTH {
        let most = Lock::MAX_NAME_LENGTH;
        return Err(format!("the name is past the limit of {most} characters"));
    }

    let [x, y, z] = Column::AXES.map(|axis| {
        let coordinate = numbers.coordinate(cell(axis));
        coordinate.map_err(|cause| axis.fault(cell(axis), &cause))
    });
    let count = |column: Column, most| {
        cells::count(cell(column), most).map_err(|cause| column.fault(cell(column), &cause))
    };
    let position = Position::new(x?, y?, z?);
    let star_count = count(Column::Stars, Lock::MAX_STARS)?;
    let is_secret = cells::flag(cell(Column::Secret))
        .map_err(|cause| Column::Secret.fault(cell(Column::Secret), cause))?;
    Ok(Lock {
        star_count: star_count.filter(|&count| count > 1),
        home: match cell(Column::Home) {
            "0" => None,
            _ => count(Column::Home, MAX_PLAYERS)?,
        },
        is_secret,
        faction: cells::text(cell(Column::Faction)),
        description: cells::text(cell(Column::Description)),
        note: columns.note(&row.cells),
        ..Lock::new(name, position)
    })
}

/// The row that first had each name, place and home.
#[derive(Default)]
struct EarlierRows {
    names: HashMap<String, usize>,
    positions: HashMap<Position, usize>,
    homes: HashMap<usize, usize>,
    stars: usize,
}

impl EarlierRows {
    fn add(&mut self, system: &Lock, row: usize) -> Result<(), String> {
        let name = abridged(&system.name);
        if let Some(other) = self.names.insert(system.name.to_lowercase(), row) {
            return Err(format!("\"{name}\" is also the name in row {other}"));
        }
        if let Some(other) = self.positions.insert(system.position, row) {
            return Err(format!(
                "\"{name}\" is in the same place as the system in row {other}. For a double star, \
                 give one row with 2 under `stars`"
            ));
        }
        if let Some(player) = system.home
            && let Some(other) = self.homes.insert(player, row)
        {
            return Err(format!("player {player} already has a home in row {other}"));
        }
        self.stars += system.star_count.unwrap_or(1);
        if self.stars > MAX_STARS {
            let limit = grouped(MAX_STARS);
            return Err(format!("the table is past the limit of {limit} stars"));
        }
        Ok(())
    }
}
