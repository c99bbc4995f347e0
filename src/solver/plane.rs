//! One bit for each tile, read and written 64 columns at a time.

use std::ops::BitOr;

use crate::map::{Map, TileArea, TilePos};
use crate::sim::tuning::RISE_GRAVITY;
use crate::sim::{Launch, Length};

/// The highest row that the solver tells apart: above all that a spring and a wall jump reach.
pub(super) const TOP_ROW: i32 = -4
    - (Launch::Spring.speed().0.pow(2) + Launch::WallJump.speed().0.pow(2))
        / (2 * RISE_GRAVITY.0 * Length::TILE.0);

/// The columns in a [`Strip`].
pub(super) const STRIP: i32 = u64::BITS as i32;

/// A set of tiles, from [`TOP_ROW`] down to the first row of the pit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Plane {
    /// Each row has a spare word at either end, so a strip may hang over the map's sides.
    words: Vec<u64>,
    words_in_row: usize,
    width: i32,
}

/// A set of tiles within one row and [`STRIP`] columns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strip {
    pub first: TilePos,
    /// The lowest bit stands for `first`.
    pub bits: u64,
}

impl Plane {
    pub fn new(map: &Map) -> Self {
        let words_in_row = (map.width() / STRIP) as usize + 3;
        let rows = (map.height() + 1 - TOP_ROW) as usize;
        Plane { words: vec![0; words_in_row * rows], words_in_row, width: map.width() }
    }

    /// All the tiles from the top of `map` down to the first row of its pit.
    pub fn strips(map: &Map) -> impl Iterator<Item = Strip> {
        let width = map.width();
        (0..=map.height()).flat_map(move |row| Strip::covering(row, 0, width - 1))
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn contains(&self, at: TilePos) -> bool {
        self.bits_from(at) & 1 != 0
    }

    pub fn insert(&mut self, at: TilePos) {
        self.add(Strip { first: at, bits: 1 });
    }

    /// Adds those tiles of `area` that are between the map's sides.
    pub fn fill(&mut self, TileArea { first, last }: TileArea) {
        let (left, right) = (first.column.max(0), last.column.min(self.width - 1));
        for strip in (first.row..=last.row).flat_map(|row| Strip::covering(row, left, right)) {
            self.add(strip);
        }
    }

    /// Adds the tiles of `other`.
    pub fn join(&mut self, other: &Plane) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word |= other);
    }

    /// Removes the tiles that `other` lacks.
    pub fn keep(&mut self, other: &Plane) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word &= other);
    }

    /// Whether any tile is in both.
    pub fn meets(&self, other: &Plane) -> bool {
        self.words.iter().zip(&other.words).any(|(word, other)| word & other != 0)
    }

    /// Adds the tiles of `strip`, and gives those that are new.
    #[inline]
    pub fn add(&mut self, strip: Strip) -> Strip {
        let new = strip.without(self, 0, 0);
        let (word, shift) = self.place(strip.first);
        if let Some([low, high]) = self.words.get_mut(word..word.wrapping_add(2)) {
            let bits = u128::from(strip.bits) << shift;
            *low |= bits as u64;
            *high |= (bits >> STRIP) as u64;
        }
        new
    }

    /// The bits of the columns from `first` on. Rows outside the plane are empty.
    #[inline]
    pub fn bits_from(&self, first: TilePos) -> u64 {
        let (word, shift) = self.place(first);
        match self.words.get(word..word.wrapping_add(2)) {
            Some(&[low, high]) => ((u128::from(high) << STRIP | u128::from(low)) >> shift) as u64,
            _ => 0,
        }
    }

    #[inline]
    fn place(&self, at: TilePos) -> (usize, u32) {
        let column = (at.column + STRIP) as u32;
        let row_start = ((at.row - TOP_ROW) as usize).wrapping_mul(self.words_in_row);
        (row_start.wrapping_add((column / u64::BITS) as usize), column % u64::BITS)
    }

    /// Every tile of the set, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = TilePos> {
        self.words.chunks(self.words_in_row).zip(TOP_ROW..).flat_map(|(words, row)| {
            words.iter().zip(-1..).flat_map(move |(&bits, word)| {
                Strip { first: TilePos::new(word * STRIP, row), bits }.tiles()
            })
        })
    }
}

impl BitOr for Strip {
    type Output = Strip;

    /// The tiles of both, which must begin at the same tile.
    fn bitor(self, other: Strip) -> Strip {
        Strip { bits: self.bits | other.bits, ..self }
    }
}

impl Strip {
    /// The tiles of `row` from column `first` to column `last`.
    #[inline]
    pub fn between(row: i32, first: i32, last: i32) -> Self {
        assert!((0..STRIP).contains(&(last - first)), "a flight is cut before it grows this wide");
        Strip { first: TilePos::new(first, row), bits: u64::MAX >> (STRIP - 1 - (last - first)) }
    }

    /// As [`Strip::between`], in as many strips as that takes.
    #[inline]
    pub fn covering(row: i32, first: i32, last: i32) -> impl Iterator<Item = Strip> {
        let firsts = std::iter::successors(Some(first), |first| Some(first + STRIP));
        let firsts = firsts.take_while(move |&first| first <= last);
        firsts.map(move |first| Strip::between(row, first, last.min(first + STRIP - 1)))
    }

    /// Keeps the tiles for which `plane` holds the tile so many `columns` and `rows` away.
    #[inline]
    pub fn with(self, plane: &Plane, columns: i32, rows: i32) -> Self {
        Strip { bits: self.bits & plane.bits_from(self.first.offset(columns, rows)), ..self }
    }

    /// Keeps the tiles that [`Strip::with`] does not.
    #[inline]
    pub fn without(self, plane: &Plane, columns: i32, rows: i32) -> Self {
        Strip { bits: self.bits & !plane.bits_from(self.first.offset(columns, rows)), ..self }
    }

    /// Keeps the tiles that are in `plane`.
    #[inline]
    pub fn within(self, plane: &Plane) -> Self {
        self.with(plane, 0, 0)
    }

    /// The same columns, so many rows lower.
    pub fn lowered(self, rows: i32) -> Self {
        Strip { first: self.first.offset(0, rows), ..self }
    }

    pub fn is_empty(self) -> bool {
        self.bits == 0
    }

    /// Each tile, from left to right.
    #[inline]
    pub fn tiles(mut self) -> impl Iterator<Item = TilePos> {
        std::iter::from_fn(move || {
            let at = self.first.offset(self.bits.trailing_zeros() as i32, 0);
            self.bits &= self.bits.checked_sub(1)?;
            Some(at)
        })
    }

    /// The first and the last column of each unbroken stretch.
    #[inline]
    pub fn stretches(self) -> impl Iterator<Item = (i32, i32)> {
        let ends = |inner: u64| Strip { bits: self.bits & !inner, ..self }.tiles();
        ends(self.bits << 1).zip(ends(self.bits >> 1)).map(|(from, to)| (from.column, to.column))
    }
}
