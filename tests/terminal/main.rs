//! The real binary in a real terminal.

#[path = "../common/mod.rs"]
mod common;

use common::Pty;

#[test]
fn a_level_is_played_to_its_door() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.map"), "name: Short Walk\n@ o D\n#####\n").unwrap();
    let mut command = common::command(common::SKYHOP, folder.path());
    command.args(["play", "a.map", "--data-dir", "data"]);
    let mut game = Pty::spawn(command);
    game.wait_for("Short Walk");
    game.hold_until("d", "Level complete");
    game.send("\x03");
    assert!(game.wait_for_exit().success());
    game.assert_restored();
}
