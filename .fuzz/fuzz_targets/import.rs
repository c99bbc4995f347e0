//! A grid is the same map in every form that other tools keep it in, or an error that says it is
//! ambiguous. With a few bytes of that text spoilt, it is still read without a panic.

#![no_main]

use skyhop::map::Map;

/// A larger grid is only slower, and takes no other path.
const CELLS: usize = 24;

/// At a place in the text, so many bytes give way to others.
type Damage = (u16, u8, Vec<u8>);

libfuzzer_sys::fuzz_target!(|input: (u8, u8, u8, [u8; CELLS], Vec<Damage>)| {
    let (form, width, count, cells, spoilt) = input;
    let cells = &cells[..usize::from(count) % (CELLS + 1)];
    let width = usize::from(width % 8) + 2;
    let digit = |cell: &u8| (cell % 4).to_string();
    // A floor under all gives the map a start, and two rows at least.
    let mut rows: Vec<Vec<String>> =
        cells.chunks_exact(width).map(|row| row.iter().map(digit).collect()).collect();
    rows.extend(["0", "1"].map(|cell| vec![cell.to_owned(); width]));
    let join = |between: &str, before: &str, after: &str| -> String {
        rows.iter().map(|row| format!("{before}{}{after}\n", row.join(between))).collect()
    };
    let size = format!(r#"width="{width}" height="{}""#, rows.len());
    let flat = rows.concat().join(",");

    let text = match form % 10 {
        0 => join(",", "", ""),
        1 => join("\t", "", ""),
        2 => join("  ", " ", ""),
        3 => join(".0;", "", ".0"),
        4 => format!("grid = [ # rows\n{}]", join(", ", "  [", "], // a row")),
        5 => format!("const level = [\n{}];", join("", "\"", "\",")),
        6 => format!("Mine:\n```js\nlet level = `\n{}`\n```", join("", "", "")),
        7 => format!("width: {width}\n{{{flat}}};"),
        8 => format!(r#"<map {size}><layer {size}><data encoding="csv">{flat}</data></layer></map>"#),
        _ => {
            let size = format!(r#""width":{width},"height":{}"#, rows.len());
            format!(r#"{{{size},"layers":[{{{size},"data":[{flat}]}}]}}"#)
        }
    };
    let plain: Map = format!("width: {width}\n{}", join("", "", "")).parse().unwrap();
    match text.parse::<Map>() {
        Ok(map) => assert_eq!(map.fingerprint(), plain.fingerprint(), "{text}"),
        Err(error) => assert!(error.to_string().contains("or terrain"), "{text}\n{error}"),
    }

    let mut bytes = text.into_bytes();
    for (at, length, others) in spoilt.into_iter().take(6) {
        let at = usize::from(at) % (bytes.len() + 1);
        let end = bytes.len().min(at + usize::from(length % 8));
        bytes.splice(at..end, others.into_iter().take(24));
    }
    if let Err(error) = String::from_utf8_lossy(&bytes).parse::<Map>() {
        assert!(error.render(false).lines().all(|line| !line.contains(char::is_control)));
    }
});
