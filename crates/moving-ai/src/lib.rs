#![doc = include_str!("../README.md")]

mod error;
mod line_reader;
mod map;
mod map_reader;
mod scenario;
mod terrain;

pub use error::{Error, ErrorKind};
pub use line_reader::{Line, LineReader};
pub use map::{Map, Point};
pub use map_reader::MapReader;
pub use scenario::{Entry, ScenarioReader};
pub use terrain::Terrain;
