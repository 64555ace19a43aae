//! Every point of a field as a table, at full precision and in constant memory.

use std::io::Write;

use super::block::Block;
use super::plan::Plan;
use crate::progress::{Outcome, Progress};

const HEADER: &str = "row,kind,lod,x,y,z,red,green,blue,brightness,size,rotation\n";
const DIGITS: i32 = 9;

pub fn write_csv(plan: &Plan, out: &mut dyn Write, progress: &Progress) -> Outcome<()> {
    let mut walk = plan.walk()?;
    let total = plan.totals().points() as usize;
    let (mut block, mut text, mut row) = (Block::new(), Vec::new(), 0);
    out.write_all(HEADER.as_bytes())?;
    while let Some(run) = walk.draw(&mut block) {
        progress.report(row, total)?;
        run.place(&mut block);
        let kind = match run.lod {
            Some(lod) => format!("star,{},", lod.number()),
            None => "dust,,".to_owned(),
        };
        text.clear();
        for index in block.indices() {
            push_decimal(&mut text, row as i64, 0);
            text.extend(kind.as_bytes());
            for coordinate in [block.x[index], block.y[index], block.z[index]] {
                push_real(&mut text, coordinate)?;
            }
            for channel in run.point_type(block.type_index[index]).rgb {
                push_decimal(&mut text, channel.into(), 0);
            }
            push_decimal(&mut text, block.brightness[index].into(), 0);
            let size = f64::from(block.size[index]) * run.size_factor(block.first + index);
            push_real(&mut text, size)?;
            push_real(&mut text, block.rotation_radians[index])?;
            text.pop();
            text.push(b'\n');
            row += 1;
        }
        out.write_all(&text)?;
    }
    Ok(())
}

/// Nine significant digits and a comma. The standard formatter is ten times slower, so it is left
/// the rare magnitudes.
fn push_real(text: &mut Vec<u8>, value: f64) -> std::io::Result<()> {
    match value.abs() {
        0.0 => text.extend(b"0,"),
        magnitude @ 1e-9..1e9 => {
            let decimals = (DIGITS - 1 - magnitude.log10().floor() as i32).max(0);
            let scaled = value * 10_i64.pow(decimals as u32) as f64;
            push_decimal(text, (scaled + 0.5_f64.copysign(value)) as i64, decimals);
        }
        f64::INFINITY if value < 0.0 => text.extend(b"-Infinity,"),
        f64::INFINITY => text.extend(b"Infinity,"),
        _ => write!(text, "{value:.8e},")?,
    }
    Ok(())
}

/// `scaled` divided by ten to the power of `decimals`, without trailing zeros, and a comma.
fn push_decimal(text: &mut Vec<u8>, scaled: i64, mut decimals: i32) {
    let mut left = scaled.unsigned_abs();
    while decimals > 0 && left.is_multiple_of(10) {
        (left, decimals) = (left / 10, decimals - 1);
    }
    let mut cell = [b','; 24];
    let mut start = cell.len() - 1;
    let mut prepend = |byte| {
        start -= 1;
        cell[start] = byte;
    };
    while left > 0 || decimals >= 0 {
        prepend(b'0' + (left % 10) as u8);
        (left, decimals) = (left / 10, decimals - 1);
        if decimals == 0 {
            prepend(b'.');
        }
    }
    if scaled < 0 {
        prepend(b'-');
    }
    text.extend(&cell[start..]);
}
