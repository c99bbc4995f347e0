//! The lines above a grid that give its width and height, as game tutorials' files have them.

use super::form::Form;
use super::table::Table;
use crate::map::diagnostic::Diagnostic;
use crate::map::legend::{Glyphs, Legend};
use crate::map::text::{Line, Lines};

/// How many of `lines` come before the grid: one or two numbers that are its size.
pub(super) fn count<'a>(lines: impl Lines<'a>, legend: &Legend) -> Result<usize, Diagnostic> {
    let leading: Vec<_> =
        lines.clone().map_while(|line| Some((line, numbers(line)?))).take(2).collect();
    let mut mismatch = None;
    for count in (1..=leading.len()).rev().filter(|_| legend.width.is_none()) {
        let given: Vec<usize> =
            leading[..count].iter().flat_map(|(_, numbers)| numbers.clone()).collect();
        let rest = lines.clone().skip(count);
        let form = Form::of(rest.clone(), legend, false);
        // In a narrow grid, such lines are rows.
        let Some((width, height)) = measure(rest, form, legend).filter(|&(width, _)| width > 2)
        else {
            continue;
        };
        let is_size = match given[..] {
            [one, other] => [one, other] == [width, height] || [other, one] == [width, height],
            // Among glyphs, a lone digit is more likely to be a tile.
            [one] => (one == width || one == height) && (one > 9 || form != Form::Glyphs),
            _ => continue,
        };
        if is_size {
            return Ok(count);
        }
        let (line, _) = leading[0];
        if form != Form::Glyphs && !line.text.ends_with(['\t', ',', ';']) && mismatch.is_none() {
            let message =
                format!("this reads as a size line, but the grid below is {width}x{height}");
            let advice = "correct or remove it; if it is a row, fill it out with sky";
            mismatch = Some(line.error(line.text.trim(), message).suggest(advice));
        }
    }
    mismatch.map_or(Ok(0), Err)
}

/// The one or two numbers that are all there is on `line`.
fn numbers(line: Line<'_>) -> Option<Vec<usize>> {
    line.text.starts_with(|first| matches!(first, '1'..='9')).then_some(())?;
    let cells = line.text.trim_end_matches([' ', '\t', ',', ';']).split(['\t', ',', ';', 'x']);
    // An empty cell is sky, so it stays to spoil the count.
    let words = cells.flat_map(|cell| cell.split_whitespace().chain(cell.is_empty().then_some("")));
    let numbers: Vec<_> = words.take(3).map(|word| word.parse().ok().filter(|&n| n > 0)).collect();
    numbers.into_iter().collect::<Option<Vec<_>>>().filter(|numbers| numbers.len() < 3)
}

/// The grid's width and height, unless it is a table whose rows differ in length.
fn measure<'a>(lines: impl Lines<'a>, form: Form, legend: &Legend) -> Option<(usize, usize)> {
    match form {
        Form::Glyphs => {
            let lengths = lines.map(|line| line.text.trim_end().chars().count());
            let lengths = lengths.filter(|&length| length > 0);
            Some((lengths.clone().max()?, lengths.count()))
        }
        Form::Table(syntax) => Table::survey(lines, syntax, Glyphs::new(legend), None).ok()?.size(),
    }
}
