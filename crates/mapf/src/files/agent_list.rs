//! A serde sequence with one element for each agent.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

use crate::{InvalidInstance, MAX_AGENT_COUNT};

/// Deserializes like a `Vec`, but fails at the first element past [`MAX_AGENT_COUNT`].
pub(crate) struct AgentList<T>(pub(crate) Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for AgentList<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(AgentListVisitor(PhantomData))
    }
}

struct AgentListVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for AgentListVisitor<T> {
    type Value = AgentList<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list with one element for each agent")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Self::Value, A::Error> {
        let mut elements = Vec::new();
        while let Some(element) = sequence.next_element()? {
            if elements.len() == MAX_AGENT_COUNT {
                return Err(Error::custom(InvalidInstance::TooManyAgents));
            }
            elements.push(element);
        }
        Ok(AgentList(elements))
    }
}
