//! `skyhop check` on the largest maps, in a process that is refused more than 300 MB.
#![cfg(target_os = "linux")]

use crate::common::Scratch;

#[track_caller]
fn finishes_in_300_mb(map: &str, options: &str) {
    let script = format!("ulimit -d 300000 && exec \"$0\" check big.map {options}");
    let output = Scratch::with(&[("big.map", map)]).shell(&script).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
#[ignore = "takes several seconds"]
fn the_tallest_tower() {
    finishes_in_300_mb(&format!("D\n{}X@..X\nXXXXX", "X...X\n".repeat(65_532)), "");
}

#[test]
#[ignore = "takes several seconds"]
fn thirty_thousand_coins() {
    let map = format!("@{}D\n{}", "o".repeat(30_000), "#".repeat(30_002));
    finishes_in_300_mb(&map, "--all-coins");
}
