//! A path as a polyline, and the agent's progress along it.

use std::fmt;

use crate::Cell;

/// The part of a path that is drawn. An agent has constant speed between two keyframes.
pub(super) struct Route<'a> {
    /// Never empty. Consecutive cells are equal or adjacent.
    pub(super) cells: &'a [Cell],
    /// The first and last time steps, and those at which a wait begins or ends.
    pub(super) keyframes: Vec<Keyframe>,
    /// The number of moves.
    pub(super) length: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Keyframe {
    pub(super) time: usize,
    /// The number of moves up to `time`.
    pub(super) distance: usize,
}

impl<'a> Route<'a> {
    /// Cuts `path` at `end_time`, or before a move to a non-adjacent cell. `None` if it is empty.
    pub(super) fn new(path: &'a [Cell], end_time: usize) -> Option<Self> {
        let is_adjacent = |&[from, to]: &[Cell; 2]| {
            from.row.abs_diff(to.row).saturating_add(from.column.abs_diff(to.column)) <= 1
        };
        let step_count = path.array_windows().take(end_time).take_while(|s| is_adjacent(s)).count();
        let cells = path.get(..=step_count)?;
        let (mut keyframes, mut length, mut was_move) = (Vec::new(), 0, None);
        for (time, [from, to]) in cells.array_windows().enumerate() {
            let is_move = from != to;
            if was_move.replace(is_move) != Some(is_move) {
                keyframes.push(Keyframe { time, distance: length });
            }
            length += usize::from(is_move);
        }
        keyframes.push(Keyframe { time: step_count, distance: length });
        Some(Self { cells, keyframes, length })
    }

    /// Formats each straight segment as a relative SVG path command.
    pub(super) fn format_segments(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            let moves = self.cells.array_windows().filter(|[from, to]| from != to);
            let mut moves = moves.map(|[from, to]| get_direction(*from, *to)).peekable();
            while let Some(direction @ (command, sign)) = moves.next() {
                let mut offset = sign;
                while moves.next_if_eq(&direction).is_some() {
                    offset += sign;
                }
                write!(f, "{command}{offset}")?;
            }
            Ok(())
        })
    }

    /// Formats the value of each keyframe and of each end of the loop, given the distance there.
    pub(super) fn format_values<T: fmt::Display>(
        &self,
        get_value: impl Fn(usize) -> T,
    ) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            write!(f, "{};", get_value(0))?;
            for keyframe in &self.keyframes {
                write!(f, "{};", get_value(keyframe.distance))?;
            }
            write!(f, "{}", get_value(self.length))
        })
    }

    /// Formats `distance` as a fraction of the nonzero length, to a hundredth of a cell.
    pub(super) fn format_fraction(&self, distance: usize) -> impl fmt::Display {
        let (length, precision) = (self.length as u64, self.length.ilog10() as usize + 3);
        fmt::from_fn(move |f| match distance as u64 {
            0 => f.write_str("0"),
            distance if distance == length => f.write_str("1"),
            distance => {
                write!(f, ".{:0precision$}", distance * 10_u64.pow(precision as u32) / length)
            }
        })
    }
}

/// Returns the SVG path command for the move between two adjacent cells, and its sign.
fn get_direction(from: Cell, to: Cell) -> (char, i32) {
    if from.row == to.row {
        ('h', i32::from(to.column) - i32::from(from.column))
    } else {
        ('v', i32::from(to.row) - i32::from(from.row))
    }
}
