//! Terrain kinds and their movement rules.

/// The kind of one map cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// `.`, `G`, or `E` (an emitter in the League of Robot Runners): passable.
    Ground,
    /// `S`: passable from ground.
    Swamp,
    /// `W`: traversable, but not passable from ground or swamp.
    Water,
    /// `T`: impassable.
    Trees,
    /// `@`, `O` or `#`: impassable.
    OutOfBounds,
}

impl Terrain {
    /// Whether a land agent may occupy the cell: true for ground and swamp.
    #[inline]
    pub fn is_passable(self) -> bool {
        matches!(self, Self::Ground | Self::Swamp)
    }

    /// Whether an agent may move between adjacent cells of `self` and `other`: both are passable,
    /// or both are water.
    #[inline]
    pub fn is_connected_to(self, other: Self) -> bool {
        (self.is_passable() && other.is_passable()) || (self, other) == (Self::Water, Self::Water)
    }

    /// Decodes a map character. Branch-free, so that loops over a row are vectorized.
    #[inline]
    pub(crate) fn from_byte(byte: u8) -> Option<Self> {
        let select = |symbol, terrain, other| {
            std::hint::select_unpredictable(byte == symbol, Some(terrain), other)
        };
        let terrain = select(b'.', Self::Ground, None);
        let terrain = select(b'G', Self::Ground, terrain);
        let terrain = select(b'E', Self::Ground, terrain);
        let terrain = select(b'S', Self::Swamp, terrain);
        let terrain = select(b'W', Self::Water, terrain);
        let terrain = select(b'T', Self::Trees, terrain);
        let terrain = select(b'@', Self::OutOfBounds, terrain);
        let terrain = select(b'#', Self::OutOfBounds, terrain);
        select(b'O', Self::OutOfBounds, terrain)
    }
}
