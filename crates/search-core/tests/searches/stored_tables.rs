//! Pattern databases and landmarks, to and from bytes.

use search_core::{
    Abstraction, Flow, Indexed, Landmarks, Limits, PatternDatabase, Problem, TableError, Visitor,
};

/// A directed cycle with a chord from every state.
#[derive(Debug, Clone, Copy)]
struct Ring {
    len: usize,
    goal: usize,
    /// The state whose chord costs 2 rather than 3.
    discounted: usize,
}

const RING: Ring = Ring { len: 11, goal: 0, discounted: 4 };

impl Problem for Ring {
    type State = usize;
    type Move = ();

    fn is_goal(&self, &state: &usize) -> bool {
        state == self.goal
    }

    fn expand(&self, &state: &usize, search: &mut impl Visitor<Self>) -> Flow {
        search.visit((), 1, (state + 1) % self.len)?;
        search.visit((), 3 - u32::from(state == self.discounted), (state + 4) % self.len)
    }
}

impl Indexed for Ring {
    fn state_count(&self) -> usize {
        self.len
    }

    fn index(&self, &state: &usize) -> usize {
        state
    }
}

impl Abstraction for Ring {
    type Concrete = usize;

    fn project(&self, &state: &usize) -> usize {
        state
    }

    fn goals(&self) -> impl IntoIterator<Item = usize> {
        [self.goal]
    }
}

/// A binary tree over the states of a ring, whose distances fit in a byte. The move into the
/// discounted state costs 2 rather than 3.
struct Tree(Ring);

impl Problem for Tree {
    type State = usize;
    type Move = ();

    fn is_goal(&self, &state: &usize) -> bool {
        state == 0
    }

    fn expand(&self, &state: &usize, search: &mut impl Visitor<Self>) -> Flow {
        let mut children = (2 * state + 1..self.0.len).take(2);
        children.try_for_each(|child| {
            search.visit((), 3 - u32::from(child == self.0.discounted), child)
        })
    }
}

impl Indexed for Tree {
    fn state_count(&self) -> usize {
        self.0.len
    }

    fn index(&self, &state: &usize) -> usize {
        state
    }
}

impl Abstraction for Tree {
    type Concrete = usize;

    fn project(&self, &state: &usize) -> usize {
        state
    }

    fn goals(&self) -> impl IntoIterator<Item = usize> {
        [0]
    }
}

type Load = fn(Ring, &[u8]) -> Result<Vec<u8>, TableError>;

/// Each kind of table for [`RING`], with a function that loads it and serializes it again.
fn build_tables() -> [(Vec<u8>, Load); 2] {
    [
        (PatternDatabase::build(RING).to_bytes(), |ring, bytes| {
            Ok(PatternDatabase::from_bytes(ring, bytes)?.to_bytes())
        }),
        (Landmarks::build(&RING, [0], 2).unwrap().to_bytes(), |ring, bytes| {
            Ok(Landmarks::from_bytes(&ring, [0], bytes)?.to_bytes())
        }),
    ]
}

#[test]
fn a_loaded_table_equals_the_original() {
    for limits in [Limits::NONE, Limits { nodes: Some(3), ..Limits::NONE }] {
        let database = PatternDatabase::build_within(RING, &limits);
        assert_eq!(
            PatternDatabase::from_bytes(RING, &database.to_bytes()).unwrap().table(),
            database.table()
        );
    }
    let original = Landmarks::build(&RING, [0], 2).unwrap();
    let loaded = Landmarks::from_bytes(&RING, [0], &original.to_bytes()).unwrap();
    for (source, target) in (0..RING.len.pow(2)).map(|pair| (pair / RING.len, pair % RING.len)) {
        assert_eq!(loaded.lower_bound(source, target), original.lower_bound(source, target));
    }
}

#[test]
fn every_truncation_and_bit_flip_is_an_error() {
    for (bytes, load) in build_tables() {
        assert_eq!(load(RING, &bytes).as_ref(), Ok(&bytes));
        assert!((0..bytes.len()).all(|len| load(RING, &bytes[..len]).is_err()));
        assert_eq!(load(RING, &[&bytes[..], &[0]].concat()), Err(TableError::Corrupt));
        for bit in 0..8 * bytes.len() {
            let mut corrupt = bytes.clone();
            corrupt[bit / 8] ^= 1 << (bit % 8);
            let expected = match bit / 64 {
                0 => TableError::UnknownFormat,
                1 => TableError::UnsupportedVersion(1 ^ (1 << (bit % 64))),
                _ => TableError::Corrupt,
            };
            assert_eq!(load(RING, &corrupt), Err(expected));
        }
    }
}

#[test]
fn a_table_of_another_problem_or_kind_is_an_error() {
    let [(database, load_database), (landmarks, load_landmarks)] = build_tables();
    for ring in [Ring { len: 12, ..RING }, Ring { discounted: 0, ..RING }] {
        assert_eq!(load_database(ring, &database), Err(TableError::ProblemMismatch));
        assert_eq!(load_landmarks(ring, &landmarks), Err(TableError::ProblemMismatch));
    }
    assert_eq!(
        load_database(Ring { goal: 1, ..RING }, &database),
        Err(TableError::ProblemMismatch)
    );
    assert_eq!(load_database(RING, &landmarks), Err(TableError::UnknownFormat));
}

#[test]
fn one_changed_move_in_a_large_problem_is_detected() {
    let ring = Ring { len: 200_000, discounted: usize::MAX, ..RING };
    let (database, landmarks) = (
        PatternDatabase::build(Tree(ring)).to_bytes(),
        Landmarks::build(&ring, [0], 1).unwrap().to_bytes(),
    );
    assert!(PatternDatabase::from_bytes(Tree(ring), &database).is_ok());
    for discounted in [70_001, 123_456, 199_999] {
        let changed = Ring { discounted, ..ring };
        let errors = [
            PatternDatabase::from_bytes(Tree(changed), &database).err(),
            Landmarks::from_bytes(&changed, [0], &landmarks).err(),
        ];
        assert_eq!(errors, [Some(TableError::ProblemMismatch); 2]);
    }
}

#[test]
fn an_incomplete_database_is_verified_within_its_radius() {
    let ring = Ring { len: 100, discounted: usize::MAX, ..RING };
    let limits = Limits { cost: Some(9), ..Limits::NONE };
    let bytes = PatternDatabase::build_within(Tree(ring), &limits).to_bytes();
    // State 3 is at distance 6, and state 15 at distance 12.
    for (discounted, expected) in [(3, false), (15, true)] {
        let loaded = PatternDatabase::from_bytes(Tree(Ring { discounted, ..ring }), &bytes);
        assert_eq!(loaded.is_ok(), expected);
    }
}

#[test]
fn a_keyed_load_checks_the_key_and_the_state_count() {
    let database = PatternDatabase::build(RING);
    let bytes = database.to_bytes_with_key("v1");
    let load = |ring, key| {
        PatternDatabase::from_bytes_with_key(ring, &bytes, key).map(|loaded| loaded.table().clone())
    };
    assert_eq!(load(RING, "v1").as_ref(), Ok(database.table()));
    assert_eq!(load(RING, "v2"), Err(TableError::ProblemMismatch));
    assert_eq!(load(Ring { len: 12, ..RING }, "v1"), Err(TableError::ProblemMismatch));
    assert!(PatternDatabase::from_bytes(RING, &bytes).is_ok());
}

/// Stored tables must load in later releases, so these bytes may change only with the version.
#[test]
fn version_1_is_stable() {
    let [_, (landmarks, _)] = build_tables();
    assert_eq!(u64::from_le_bytes(*landmarks.last_chunk().unwrap()), 17_809_495_667_537_584_728);

    // Release 0.1.0 wrote these bytes for `RING`.
    let header = [1, 12_975_801_220_422_848_548, u32::MAX.into(), 0, 11, 22].map(u64::to_le_bytes);
    let distances = [0, 1, 2, 3, 3, 4, 5, 6, 5, 6, 7];
    let checksum = 3_162_201_444_166_475_759_u64.to_le_bytes();
    let bytes = [b"SCOREPDB", header.as_flattened(), &distances, &checksum].concat();
    assert_eq!(
        PatternDatabase::from_bytes(RING, &bytes).unwrap().table(),
        PatternDatabase::build(RING).table()
    );
}
