//! A map in a Markdown fence, as a chat, an issue or a README has it.

use crate::map::diagnostic::Diagnostic;
use crate::map::legend::Legend;
use crate::map::parse::has_key;
use crate::map::text::{Line, Lines};

/// What is in the fence, and any header lines above it. With no fence, all of `lines`.
pub(super) fn unfenced<'a, L: Lines<'a>>(
    lines: L,
    legend: &Legend,
) -> Result<impl Lines<'a> + use<'a, L>, Diagnostic> {
    let fence = find(lines.clone(), legend)?;
    Ok(lines.filter_map(move |line| match fence {
        None => Some(line),
        Some((open, _)) if line.number < open.number => has_key(line.text).then_some(line),
        Some((open, close)) => (open.number + 1..close)
            .contains(&line.number)
            .then(|| line.without_indent(open.indent())),
    }))
}

/// The line that opens the fence, and the number of the one that closes it.
fn find<'a>(lines: impl Lines<'a>, legend: &Legend) -> Result<Option<(Line<'a>, u32)>, Diagnostic> {
    let is_fence = |line: &Line<'_>| line.text.trim_start().starts_with("```");
    let mut fences = lines.clone().filter(is_fence);
    let Some(open) = (!legend.gives('`')).then(|| fences.next()).flatten() else {
        return Ok(tildes(lines, legend));
    };
    let close = fences.next().map_or(u32::MAX, |line| line.number);
    match fences.next() {
        None => Ok(Some((open, close))),
        Some(second) => {
            let message = format!("the file holds {} fenced blocks", 2 + fences.count() / 2);
            Err(second.error(second.text.trim(), message).suggest("keep one map in a file"))
        }
    }
}

/// Tildes are also water, so they are a fence only around all of a map that is wider than they are.
fn tildes<'a>(lines: impl Lines<'a>, legend: &Legend) -> Option<(Line<'a>, u32)> {
    let mut written = lines.filter(|line| !line.text.trim().is_empty());
    let open = written.next().filter(|_| !legend.gives('~'))?;
    let language = open.text.trim_end().strip_prefix("~~~")?;
    language.bytes().all(|byte| byte.is_ascii_lowercase()).then_some(())?;
    let close = written.clone().last().filter(|line| line.text.trim_end() == "~~~")?;
    written.any(|line| line.text.trim_end().len() > 3).then_some((open, close.number))
}
