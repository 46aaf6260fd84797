//! Fixture discovery. A fixture is the set of files `KIND/NAME.*` under a root directory.

mod mapf;
mod puzzle;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use fewest::ProblemId;

/// The source file of the `fixtures` test target, which is not a fixture.
const TEST_SOURCE: &str = "main.rs";

/// The extensions of a snapshot and of a pending snapshot.
const SNAPSHOT_EXTENSIONS: &[&str] = &["snap", "snap.new"];

/// The format of a fixture, selected by the name of its directory.
#[derive(Clone, Copy)]
enum Kind {
    Mapf,
    Puzzle(ProblemId),
}

impl Kind {
    fn from_directory(directory: &str) -> Option<Self> {
        match directory {
            "mapf" => Some(Self::Mapf),
            _ => ProblemId::from_str(directory, false).ok().map(Self::Puzzle),
        }
    }

    /// Returns the extensions of a fixture's files, other than its snapshot.
    fn get_extensions(self) -> &'static [&'static str] {
        match self {
            Self::Mapf => &["map", "scen", "ans", "sums"],
            Self::Puzzle(_) => &["in", "ans"],
        }
    }
}

/// One test input, with its expected output and its snapshot.
#[derive(Debug)]
pub struct Fixture {
    root: PathBuf,
    /// `KIND/NAME`, with no extension.
    pub name: String,
}

impl Fixture {
    /// Solves the input, checks the results, and returns the text for the snapshot.
    ///
    /// # Errors
    ///
    /// If a file is missing or malformed, or a result is incorrect.
    pub fn check(&self) -> Result<String> {
        match self.name.split_once('/').and_then(|(directory, _)| Kind::from_directory(directory)) {
            Some(Kind::Mapf) => mapf::check_fixture(self),
            Some(Kind::Puzzle(puzzle)) => puzzle.run(puzzle::CheckTask(self)),
            None => bail!("orphaned: the directory name is not a fixture kind"),
        }
    }

    /// Returns the path of the fixture's file with this `extension`.
    pub(crate) fn get_path(&self, extension: &str) -> PathBuf {
        self.root.join(format!("{}.{extension}", self.name))
    }

    fn read_file(&self, extension: &str) -> Result<Vec<u8>> {
        fs::read(self.get_path(extension))
            .with_context(|| format!("cannot read {}.{extension}", self.name))
    }
}

/// Lists the fixtures under `root`, sorted by name. An unrecognized file is listed under its full
/// name, so that it fails its check instead of being skipped.
///
/// # Errors
///
/// If a directory cannot be read.
pub fn find_fixtures(root: &Path) -> Result<Vec<Fixture>> {
    let mut names = BTreeSet::new();
    for entry in list_directory(root)? {
        if root.join(&entry).is_dir() {
            let extensions = Kind::from_directory(&entry).map_or_default(Kind::get_extensions);
            for file_name in list_directory(&root.join(&entry))? {
                let stem = (extensions.iter().chain(SNAPSHOT_EXTENSIONS))
                    .find_map(|extension| file_name.strip_suffix(extension)?.strip_suffix('.'));
                names.insert(format!("{entry}/{}", stem.unwrap_or(&file_name)));
            }
        } else if entry != TEST_SOURCE {
            names.insert(entry);
        }
    }
    Ok(names.into_iter().map(|name| Fixture { root: root.to_owned(), name }).collect())
}

/// Lists the file names in `directory`, except hidden ones such as `.DS_Store`.
fn list_directory(directory: &Path) -> Result<Vec<String>> {
    let entries =
        fs::read_dir(directory).with_context(|| format!("cannot list {}", directory.display()))?;
    let mut names = entries
        .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
        .collect::<Result<Vec<_>>>()?;
    names.retain(|name| !name.starts_with('.'));
    Ok(names)
}
