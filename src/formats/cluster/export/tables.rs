//! CSV tables of systems, and of planets with their deposits.

use std::borrow::Cow;
use std::io::Write;

use csv::{QuoteStyle, Writer, WriterBuilder};

use super::Coordinate;
use crate::base::progress::{Outcome, Progress};
use crate::formats::cluster::table::may_start_a_formula;
use crate::formats::cluster::{Edition, Planet, System, star_letter};

/// Without this, Excel reads a CSV file in the computer's old code page and garbles accents.
const BYTE_ORDER_MARK: &str = "\u{feff}";

type Rows<'a> = Writer<&'a mut Vec<u8>>;

/// A column of the table of systems that is there only if some system has something in it.
struct OptionalColumn {
    heading: &'static str,
    text: for<'a> fn(&Edition<'a>, &System) -> &'a str,
}

const OPTIONAL_COLUMNS: [OptionalColumn; 3] = [
    OptionalColumn {
        heading: "faction",
        text: |edition, system| edition.faction(system).map_or("", |faction| &faction.name),
    },
    OptionalColumn {
        heading: "description",
        text: |edition, system| edition.description(system),
    },
    OptionalColumn {
        heading: "secret",
        text: |edition, system| if edition.is_secret(system) { "yes" } else { "" },
    },
];

/// Writes one row for each system.
pub fn write_systems(edition: &Edition, out: &mut dyn Write, progress: &Progress) -> Outcome<()> {
    let systems: Vec<_> = edition.systems().collect();
    let mut is_ascii = systems
        .iter()
        .all(|system| system.name.is_ascii() && edition.note(system).is_ascii());
    let mut header = String::from(if edition.audience.sees_secrets() {
        "name,x,y,z,stars,home,planets,habitable_planets,note"
    } else {
        "name,x,y,z,home"
    });

    let mut columns = Vec::new();
    for column in &OPTIONAL_COLUMNS {
        let mut texts = systems.iter().map(|system| (column.text)(edition, system));
        if texts.clone().any(|text| !text.is_empty()) {
            is_ascii &= texts.all(str::is_ascii);
            header += &format!(",{}", column.heading);
            columns.push(column);
        }
    }
    write_header(&header, is_ascii, out)?;
    write_rows(&systems, out, progress, |system, rows| {
        let texts = columns.iter().map(|column| (column.text)(edition, system));
        let optional_cells: Vec<_> = texts.map(text_cell).collect();
        system_row(edition, system, &optional_cells, rows)
    })
}

/// Writes one row for each deposit, and one with no deposit for a barren planet. A player gets one
/// row for each planet of their home.
pub fn write_planets(edition: &Edition, out: &mut dyn Write, progress: &Progress) -> Outcome<()> {
    let systems: Vec<_> = edition
        .systems()
        .filter(|system| edition.audience.knows_planets(system))
        .collect();
    let planet_names = planet_names(edition, &systems);
    let is_ascii = systems.iter().all(|system| system.name.is_ascii())
        && planet_names.iter().all(|name| name.is_ascii());
    let header = if edition.audience.sees_secrets() {
        "system,x,y,z,star,orbit,kind,habitability,resource,quantity,yield_percent"
    } else {
        "system,x,y,z,star,orbit,kind,habitability"
    };
    let has_names = !planet_names.is_empty();
    let name_heading = if has_names { ",planet_name" } else { "" };
    write_header(&format!("{header}{name_heading}"), is_ascii, out)?;
    write_rows(&systems, out, progress, |system, rows| {
        planet_rows(edition, system, has_names, rows)
    })
}

/// Only a locked system can have a planet with a name.
fn planet_names(edition: &Edition, systems: &[&System]) -> Vec<String> {
    let locked = systems.iter().filter(|system| system.lock.is_some());
    let planets = locked
        .flat_map(|system| edition.orbits(system))
        .flatten()
        .flatten();
    let names = planets.map(|planet| planet.name);
    names.filter(|name| !name.is_empty()).collect()
}

fn write_header(header: &str, is_table_ascii: bool, out: &mut dyn Write) -> Outcome<()> {
    // Scripts that read a plain table should not have to skip a mark that it does not need.
    let mark = if is_table_ascii { "" } else { BYTE_ORDER_MARK };
    Ok(writeln!(out, "{mark}{header}")?)
}

fn write_rows(
    systems: &[&System],
    out: &mut dyn Write,
    progress: &Progress,
    rows_of: impl Fn(&System, &mut Rows) -> csv::Result<()> + Sync,
) -> Outcome<()> {
    super::write_in_batches(systems, out, progress, |batch, _, text| {
        // `text_cell` does the quoting, since the library knows of only one separator.
        let mut rows = WriterBuilder::new()
            .has_headers(false)
            .quote_style(QuoteStyle::Never)
            .from_writer(text);
        for system in batch {
            rows_of(system, &mut rows)?;
        }
        rows.flush()
    })
}

fn system_row(
    edition: &Edition,
    system: &System,
    optional_cells: &[Cow<str>],
    rows: &mut Rows,
) -> csv::Result<()> {
    let name = text_cell(&system.name);
    let position = Coordinate::all_of(system.position);
    let home = edition.home(system);
    if !edition.audience.sees_secrets() {
        return rows.serialize((name, position, home, optional_cells));
    }

    let orbits = edition.orbits(system);
    let planets: Vec<&Planet> = orbits.iter().flatten().flatten().collect();
    let habitable = planets.iter().filter(|planet| planet.is_habitable());
    rows.serialize((
        name,
        position,
        edition.star_count(system),
        home,
        planets.len(),
        habitable.count(),
        text_cell(edition.note(system)),
        optional_cells,
    ))
}

fn planet_rows(
    edition: &Edition,
    system: &System,
    has_names: bool,
    rows: &mut Rows,
) -> csv::Result<()> {
    let name = text_cell(&system.name);
    for (star_index, star) in edition.stars(system).iter().enumerate() {
        for (orbit, planet) in star.planets() {
            let planet_cells = (
                &name,
                Coordinate::all_of(system.position),
                star_letter(star_index),
                orbit,
                planet.kind.key(),
                planet.habitability,
            );
            let name_cell = has_names.then(|| text_cell(&planet.name));
            let name_cell = name_cell.as_slice();
            if !edition.audience.sees_secrets() {
                rows.serialize((planet_cells, name_cell))?;
            } else if planet.deposits.is_empty() {
                rows.serialize((planet_cells, [""; 3], name_cell))?;
            }
            for deposit in &planet.deposits {
                rows.serialize((
                    planet_cells,
                    deposit.resource.key(),
                    deposit.quantity,
                    deposit.yield_percent,
                    name_cell,
                ))?;
            }
        }
    }
    Ok(())
}

/// A user's text as one cell that a spreadsheet will not run.
///
/// An apostrophe goes before what would start a formula. Text is quoted if it holds any character
/// that spreadsheets split cells at, which in much of the world is the semicolon.
fn text_cell(text: &str) -> Cow<'_, str> {
    let mut cell = Cow::Borrowed(text);
    if may_start_a_formula(text) {
        cell = format!("'{cell}").into();
    }
    if text.contains([',', ';', '\t', '"', '\r', '\n']) {
        cell = format!("\"{}\"", cell.replace('"', "\"\"")).into();
    }
    cell
}

#[cfg(test)]
mod tests {
    use super::text_cell;

    #[test]
    fn text_is_quoted_for_every_separator_and_never_starts_a_formula() {
        for (text, cell) in [
            ("Haven", "Haven"),
            ("a,b", "\"a,b\""),
            ("x;=1+1;y", "\"x;=1+1;y\""),
            ("a\tb", "\"a\tb\""),
            ("say \"no\"", "\"say \"\"no\"\"\""),
            ("=1", "'=1"),
            ("=1;2", "\"'=1;2\""),
        ] {
            assert_eq!(text_cell(text), cell);
        }
    }
}
