//! What one cell of a table means. An error continues a sentence about the cell.

use crate::formats::cluster::Position;

/// Reads the numbers of one table.
///
/// "1,250" is one and a quarter in half the world, and over a thousand in the other half. It is
/// read as a fraction if the table's other numbers show that mark to be its decimal one.
#[derive(Clone, Copy)]
pub struct NumberReader {
    /// `None` if the table does not tell.
    decimal_mark: Option<char>,
}

impl NumberReader {
    pub fn for_table<'a>(numbers: impl Iterator<Item = &'a str>, separator: u8) -> Self {
        let mut has_points = false;
        let mut has_commas = false;
        for number in numbers.filter(|number| !may_have_thousands(number)) {
            has_points |= last_mark(number) == Some('.');
            has_commas |= last_mark(number) == Some(',');
        }
        let decimal_mark = match (has_points, has_commas) {
            (true, true) => None,
            (true, false) => Some('.'),
            (false, true) => Some(','),
            // Spreadsheets separate with semicolons just where the decimal mark is a comma.
            (false, false) if separator == b';' => Some(','),
            (false, false) => Some('.'),
        };
        Self { decimal_mark }
    }

    pub fn coordinate(self, cell: &str) -> Result<f64, String> {
        if may_have_thousands(cell) && last_mark(cell) != self.decimal_mark {
            return Err(format!(
                "can be read in two ways. Write {} or {cell}0",
                cell.replace(['.', ','], "")
            ));
        }
        let number = number(cell).ok_or("is not a number of light years")?;
        let most = Position::MAX_COORDINATE;
        if number.abs() > most {
            return Err(format!("is past the limit of {most} ly from the centre"));
        }
        Ok(number)
    }
}

fn last_mark(cell: &str) -> Option<char> {
    cell.chars().rfind(|letter| matches!(letter, '.' | ','))
}

/// Whether it is one to three digits, a mark, and three digits.
fn may_have_thousands(cell: &str) -> bool {
    let digits = cell.trim_start_matches(['-', '+', '−']);
    let Some((before, after)) = digits.split_once(['.', ',']) else {
        return false;
    };
    (1..=3).contains(&before.len())
        && !before.starts_with('0')
        && after.len() == 3
        && before
            .chars()
            .chain(after.chars())
            .all(|letter| letter.is_ascii_digit())
}

/// The last point or comma is the decimal mark. The digits before it may be in groups of three.
fn number(cell: &str) -> Option<f64> {
    let cell = cell.replace('−', "-");
    let (whole, fraction) = match cell.rsplit_once(['.', ',']) {
        Some((whole, fraction)) => (whole, format!(".{fraction}")),
        None => (cell.as_str(), String::new()),
    };
    if last_mark(whole).is_some() && last_mark(whole) == last_mark(&cell) {
        return None;
    }

    let is_between_groups = |letter: char| letter.is_whitespace() || ".,'’".contains(letter);
    let groups: Vec<_> = whole.split(is_between_groups).collect();
    if groups[1..].iter().any(|group| group.len() != 3) {
        return None;
    }
    let number: f64 = (groups.concat() + &fraction).parse().ok()?;
    number.is_finite().then_some(number)
}

/// A whole number from 1, or nothing.
pub fn count(cell: &str, most: usize) -> Result<Option<usize>, String> {
    if cell.is_empty() {
        return Ok(None);
    }
    match number(cell) {
        Some(count) if count.fract() == 0.0 && (1.0..=most as f64).contains(&count) => {
            Ok(Some(count as usize))
        }
        _ => Err(format!("is not a whole number from 1 to {most}")),
    }
}

pub fn flag(cell: &str) -> Result<bool, &'static str> {
    match cell.to_lowercase().as_str() {
        "yes" | "y" | "true" | "1" | "x" => Ok(true),
        "" | "no" | "n" | "false" | "0" => Ok(false),
        _ => Err("is neither yes nor no"),
    }
}

/// Whether a spreadsheet might run this text. Our tables write an apostrophe before it.
pub fn may_start_a_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r'])
}

/// Without the apostrophe that keeps a spreadsheet from running text as a formula.
pub fn text(cell: &str) -> String {
    match cell.strip_prefix('\'') {
        Some(rest) if may_start_a_formula(rest) => rest.to_owned(),
        _ => cell.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::number;

    #[test]
    fn numbers_are_read_as_any_locale_writes_them() {
        for cell in [
            "-1234.5",
            "−1234,5",
            "-1,234.5",
            "-1.234,5",
            "-1 234,5",
            "-1.2345E+3",
        ] {
            assert_eq!(number(cell), Some(-1234.5), "{cell}");
        }
        for cell in ["", "1 2", "1.234.567", "1,2,3", "NaN", "inf", "4 ly"] {
            assert_eq!(number(cell), None, "{cell}");
        }
    }
}
