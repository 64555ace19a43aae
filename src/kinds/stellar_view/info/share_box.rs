//! A type's share as a percentage, to read or to type.

use egui::Ui;

use super::rows::Rows;
use crate::base::schema::Field;
use crate::ui::number_ui;

pub const SHARE: Field<f64> = Field::required("", "Share")
    .range(0.0, 100.0)
    .slider(0.0, 100.0)
    .help("In per cent. The unlocked types share the rest, and the weights are written so that the game follows.");

pub fn percent(share: f64) -> String {
    match 100.0 * share {
        0.0 => "0%".to_owned(),
        99.95.. => "100%".to_owned(),
        ..0.005 => "<.01%".to_owned(),
        percent @ ..0.095 => format!("{percent:.2}%"),
        percent => format!("{percent:.1}%"),
    }
}

pub fn share_box_ui(ui: &mut Ui, field: &Field<f64>, row: usize, rows: &mut Rows) {
    let exact = 100.0 * rows.model.odds[row].designed;
    let steps = if exact < 0.095 { 100.0 } else { 10.0 };
    let mut shown = (exact * steps).round() / steps;
    if !number_ui(ui, field, &mut shown) {
        return;
    }
    // A typed share is meant, even for a locked type: the lock then holds it at the new one.
    let was_locked = rows.marks.locked.remove(&row);
    let name = SHARE.in_row(row).change();
    if !rows.set_shares(&name, rows.info(), &[(row, shown / 100.0)]) {
        rows.notify("No share can change, since every other type is locked");
    }
    if was_locked {
        rows.marks.locked.insert(row);
    }
}
