//! Seeded maps and inputs of any size.

use fastrand::Rng;
use skyhop::replay::Inputs;
use skyhop::sim::{Buttons, Ticks};

/// The size of a usual level, in tiles.
const WIDTH: usize = 200;
const HEIGHT: usize = 14;

struct Grid(Vec<Vec<u8>>);

/// A level `times` as long as usual, of pits, walls, islands, spikes, coins and walkers.
pub fn level(times: usize) -> String {
    let (mut grid, mut random) = (Grid::new(WIDTH * times, HEIGHT), Rng::with_seed(1));
    let ground = HEIGHT - 2;
    grid.fill(b'#', 0, ground, WIDTH * times, 2);
    for x in (10..WIDTH * times - 10).step_by(10) {
        let size = random.usize(1..=3);
        match random.u8(..6) {
            0 => grid.fill(b' ', x + 2, ground, size + 1, 2),
            1 => grid.fill(b'X', x + 2, ground - size, 2, size),
            2 => grid.fill(b'=', x + 1, ground - 3, size + 2, 1),
            3 => grid.fill(b'^', x + 3, ground - 1, size, 1),
            4 => grid.fill(b'o', x + 2, ground - size, 4, 1),
            _ => grid.fill(b'W', x + 5, ground - 1, 1, 1),
        }
    }
    grid.finish((2, ground - 1), (WIDTH * times - 3, ground - 1))
}

/// A usual level stood on end.
pub fn climb() -> String {
    let (mut grid, mut random, mut x) = (Grid::new(HEIGHT, WIDTH), Rng::with_seed(2), 5);
    grid.fill(b'#', 0, WIDTH - 1, HEIGHT, 1);
    for y in (1..WIDTH - 1).step_by(3).rev() {
        x = random.usize(usize::saturating_sub(x, 4)..=(x + 4).min(HEIGHT - 2));
        grid.fill(b'=', x, y, 2, 1);
    }
    grid.finish((1, WIDTH - 2), (x, 0))
}

/// Shafts and corridors of crates, with one way through.
pub fn maze() -> String {
    const CELL: usize = 4;
    let (columns, rows) = (22, 8);
    let (mut grid, mut random) =
        (Grid::new(columns * CELL + 1, rows * CELL + 1), Rng::with_seed(3));
    grid.fill(b'X', 0, 0, columns * CELL + 1, rows * CELL + 1);
    let (mut path, mut seen) = (vec![(0_usize, 0_usize)], vec![(0, 0)]);
    while let Some(&(x, y)) = path.last() {
        let around = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
        let is_new =
            |cell: &(usize, usize)| cell.0 < columns && cell.1 < rows && !seen.contains(cell);
        let Some(next) = random.choice(around.into_iter().filter(is_new).collect::<Vec<_>>())
        else {
            path.pop();
            continue;
        };
        let (left, top) = (x.min(next.0) * CELL + 1, y.min(next.1) * CELL + 1);
        let span = |from: usize, to: usize| (from.abs_diff(to) + 1) * CELL - 1;
        grid.fill(b' ', left, top, span(x, next.0), span(y, next.1));
        path.push(next);
        seen.push(next);
    }
    grid.finish((2, rows * CELL - 1), (columns * CELL - 2, rows * CELL - 1))
}

/// The door is just above the start, behind a ceiling that ends at the far side of the level.
pub fn detour() -> String {
    let mut grid = Grid::new(WIDTH, HEIGHT);
    grid.fill(b'#', 0, HEIGHT - 1, WIDTH, 1);
    grid.fill(b'X', 0, 7, WIDTH - 6, 1);
    grid.fill(b'=', WIDTH - 4, 10, 3, 1);
    (12..WIDTH - 12).step_by(9).for_each(|x| grid.fill(b'X', x, 5 + x % 2 * 6, 1, 2));
    grid.finish((2, HEIGHT - 2), (2, 6))
}

/// A closed room, and beyond its wall `things` coins and baddies.
pub fn room(things: usize) -> String {
    let far = things / 5 * 2;
    let mut grid = Grid::new(80 + far, HEIGHT);
    grid.fill(b'X', 0, 0, 40, HEIGHT);
    grid.fill(b' ', 1, 1, 38, HEIGHT - 2);
    for (row, glyph) in b"oFoCW".iter().enumerate() {
        (0..far).step_by(2).for_each(|x| grid.fill(*glyph, 80 + x, 4 + 2 * row, 1, 1));
    }
    grid.fill(b'#', 40, HEIGHT - 1, 40 + far, 1);
    grid.finish((20, HEIGHT - 2), (60, HEIGHT - 2))
}

/// Adds running and jumping to and fro, until `inputs` last `length`.
pub fn roam(inputs: &mut Inputs, length: Ticks) {
    let (mut random, mut ticks) = (Rng::with_seed(4), inputs.length());
    while ticks < length {
        let (running, jumping) = (Ticks(random.u32(10..60)), Ticks(random.u32(5..30)));
        for way in [Buttons::LEFT, Buttons::RIGHT] {
            inputs.push(running, way);
            inputs.push(jumping, way | Buttons::JUMP);
            ticks += running + jumping;
        }
    }
}

impl Grid {
    fn new(width: usize, height: usize) -> Grid {
        Grid(vec![vec![b' '; width]; height])
    }

    fn fill(&mut self, glyph: u8, x: usize, y: usize, width: usize, height: usize) {
        self.0[y..y + height].iter_mut().for_each(|row| row[x..x + width].fill(glyph));
    }

    fn finish(mut self, start: (usize, usize), door: (usize, usize)) -> String {
        (self.0[start.1][start.0], self.0[door.1][door.0]) = (b'@', b'D');
        String::from_utf8(self.0.join(&b'\n')).unwrap().replace(' ', ".")
    }
}
