//! Seeded case generators, for tests, benchmarks and stress testing.

use std::ops::RangeInclusive;

use rand::SeedableRng;

/// The traits that give an [`Rng`] its methods, such as `random_range`, `shuffle` and `choose`.
pub mod prelude {
    pub use rand::RngExt;
    pub use rand::seq::{IndexedRandom, SliceRandom};
}

/// A pseudorandom number generator whose output is the same on every platform.
pub type Rng = rand_pcg::Pcg64Mcg;

/// Creates the random number generator for `seed`.
pub fn seeded(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// A case type that can be generated and shrunk.
pub trait Generate: Sized + 'static {
    /// The families. The first is the default, and satisfies the statement's constraints.
    const FAMILIES: &[Family<Self>];

    /// The names of the families that take a typical solution far longer than a judge's cases do.
    const HARD_FAMILIES: &[&str] = &[];

    /// Returns boundary cases on which programs often fail. All satisfy the statement's constraints.
    fn edge_cases() -> Vec<Self>;

    /// Returns cases that maximize a quantity by which solutions size arrays, each after a
    /// description such as `111 corridor cells`. All satisfy the statement's constraints, but may be
    /// far harder than a judge's.
    fn extreme_cases() -> Vec<(&'static str, Self)> {
        Vec::new()
    }

    /// Returns shrink candidates for this case, the largest reductions first. Repeated shrinking
    /// terminates. A candidate may violate the statement's constraints.
    #[doc(alias = "shrink")]
    fn smaller(&self) -> Vec<Self>;
}

/// A named distribution of cases.
#[derive(Debug)]
pub struct Family<C> {
    /// The identifier: one lowercase word.
    pub name: &'static str,
    /// A short description of the cases.
    #[doc(alias = "description")]
    pub about: &'static str,
    /// Whether the cases satisfy the statement's constraints at sizes up to `default_size`.
    pub keeps_promises: bool,
    /// The supported sizes.
    pub sizes: RangeInclusive<usize>,
    /// The maximum size that the statement allows, or a typical size if the family exceeds that.
    pub default_size: usize,
    /// Generates one case of the given size. It may panic if the size is not in `sizes`.
    #[doc(alias = "generator")]
    pub make: fn(&mut Rng, usize) -> C,
}

impl<C> Family<C> {
    /// Generates `count` cases of `size` from `seed`, or returns `None` if `size` is not in `sizes`.
    pub fn cases(
        &self,
        seed: u64,
        size: usize,
        count: usize,
    ) -> Option<impl ExactSizeIterator<Item = C> + use<C>> {
        let (generate_case, mut rng) = (self.make, seeded(seed));
        self.sizes.contains(&size).then(|| (0..count).map(move |_| generate_case(&mut rng, size)))
    }
}
