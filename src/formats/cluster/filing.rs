//! The order of names in every list of systems: the order in which a reader looks for them.

use deunicode::deunicode;

/// Numbers are padded to this many digits, so that they sort by their value.
const NUMBER_WIDTH: usize = 20;

/// A name is filed as it is spelt in Latin letters, without case or accents, and a number in it by
/// its value, so that Wolf 9 comes before Wolf 10.
pub fn filing_key(name: &str) -> String {
    let mut spelling = deunicode(name);
    spelling.make_ascii_uppercase();
    let mut rest = spelling.trim_start_matches(|letter: char| !letter.is_ascii_alphanumeric());
    let mut key = String::with_capacity(rest.len());
    while let Some(start) = rest.find(|letter: char| letter.is_ascii_digit()) {
        let (letters, from_number) = rest.split_at(start);
        let digit_count = from_number.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, after) = from_number.split_at(digit_count);
        key += &format!("{letters}{digits:0>NUMBER_WIDTH$}");
        rest = after;
    }
    key + rest
}

/// The letter that a name is filed under, or `#` if it starts with none.
pub fn initial(name: &str) -> char {
    match filing_key(name).chars().next() {
        Some(letter) if letter.is_ascii_alphabetic() => letter,
        _ => '#',
    }
}

#[cfg(test)]
mod tests {
    use super::{filing_key, initial};

    #[test]
    fn names_are_filed_as_a_reader_looks_for_them() {
        let filed = [
            "61 Cygni", "alba", "Éden", "Fomal", "Wolf 9", "Wolf 10", "'Zed'",
        ];
        let mut sorted = filed;
        sorted.reverse();
        sorted.sort_by_key(|name| filing_key(name));
        assert_eq!(sorted, filed);
        assert_eq!(String::from_iter(filed.map(initial)), "#AEFWWZ");
    }
}
