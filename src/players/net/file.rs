//! The network file format, which docs/training.md describes.

use std::sync::OnceLock;

use nom::bytes::complete::{tag, take};
use nom::combinator::{iterator, recognize};
use nom::multi::many0;
use nom::number::complete::{le_i16, le_u16, le_u32};
use nom::{IResult, Parser};

use super::{BLOCK, Block, Network, Task};
use crate::game::{Result, quote, refusal};

const MAGIC: &[u8] = b"QIJUNET\0";
const VERSION: u32 = 1;
const HEADER: usize = MAGIC.len() + 2 * size_of::<u32>();
const MAX_UNITS: usize = 2048;

/// The built-in file's networks, without its header. A test checks the whole file.
static INCLUDED: &[u8] = cfg_select! {
    all(feature = "supplied-networks", not(feature = "cli")) => &[],
    _ => include_bytes!("default.qnet").split_at(HEADER).1,
};
/// By task, the networks that are used where the user gives none. Each takes memory only once it is used.
static BUILT_IN: [OnceLock<Network>; Task::ALL.len()] = [const { OnceLock::new() }; Task::ALL.len()];

/// The contents of a network file.
#[derive(Debug, PartialEq, Eq)]
pub struct Networks(Vec<(Task, Network)>);

/// A network as it is stored, not yet checked.
struct StoredNetwork<'a> {
    name: &'a [u8],
    inputs: usize,
    sides: usize,
    units: usize,
    output_bias: i16,
    calibration: [i16; 2],
    weights: &'a [u8],
}

fn stored_network(input: &[u8]) -> IResult<&[u8], StoredNetwork<'_>, ()> {
    let size = || le_u16.map(usize::from);
    let (input, (name, inputs, sides, units)) = (take(16usize), size(), size(), size()).parse(input)?;
    let (input, (output_bias, first, second)) = (le_i16, le_i16, le_i16).parse(input)?;
    let (input, weights) = take((2 * units).saturating_mul(inputs + 1 + sides)).parse(input)?;
    Ok((
        input,
        StoredNetwork { name, inputs, sides, units, output_bias, calibration: [first, second], weights },
    ))
}

impl StoredNetwork<'_> {
    fn task(&self) -> Result<Task> {
        let name = String::from_utf8_lossy(self.name);
        let name = name.trim_end_matches('\0');
        Task::from_word(name).ok_or_else(|| refusal!(commands::NETWORK_NAME, quote(name)))
    }

    fn network(&self) -> Result<(Task, Network)> {
        let task = self.task()?;
        if (self.inputs, self.sides) != task.shape()
            || !(1..=MAX_UNITS).contains(&self.units)
            || !self.units.is_multiple_of(BLOCK)
        {
            let (inputs, sides) = task.shape();
            return Err(refusal!(commands::NETWORK_SHAPE, task.word(), inputs, sides, MAX_UNITS, BLOCK));
        }
        let block = |bytes: &[u8]| {
            Block(std::array::from_fn(|unit| i16::from_le_bytes([bytes[2 * unit], bytes[2 * unit + 1]])))
        };
        let network = Network {
            width: self.units / BLOCK,
            rows: self.weights.chunks_exact(2 * BLOCK).map(block).collect(),
            inputs: self.inputs,
            output_bias: self.output_bias.into(),
            calibration: self.calibration.map(i32::from),
        };
        Ok((task, network))
    }
}

impl Networks {
    /// No network file is larger.
    pub const MAX_BYTES: usize = 16 << 20;

    /// Reads a network file, or says what is wrong with it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let header: IResult<_, _, ()> = (tag(MAGIC), le_u32, le_u32).parse(bytes);
        let (body, (_, version, checksum)) = header.map_err(|_| refusal!(commands::NOT_A_NETWORK))?;
        if version != VERSION {
            return Err(refusal!(commands::NETWORK_VERSION, version, VERSION));
        }
        match many0(stored_network).parse(body) {
            Ok((&[], stored)) if crc32fast::hash(body) == checksum => {
                stored.iter().map(StoredNetwork::network).collect::<Result<_>>().map(Self)
            }
            _ => Err(refusal!(commands::NETWORK_DAMAGED)),
        }
    }

    /// Cuts a network file into one file for each of its networks, and gives their names.
    pub fn split(bytes: &[u8]) -> Result<Vec<(&'static str, Vec<u8>)>> {
        let Self(networks) = Self::from_bytes(bytes)?;
        let (header, body) = bytes.split_at(HEADER);
        let (_, parts) = many0(recognize(stored_network)).parse(body).unwrap_or_default();
        let file = |part: &[u8]| {
            [&header[..header.len() - size_of::<u32>()], &crc32fast::hash(part).to_le_bytes(), part].concat()
        };
        Ok(networks.iter().zip(parts).map(|((task, _), part)| (task.word(), file(part))).collect())
    }

    /// Under the feature `supplied-networks`, makes these the built-in networks of the whole process.
    ///
    /// A network that is there already stays, so in other builds this does nothing.
    pub fn supply(self) {
        for (task, network) in self.0.into_iter().filter(|&(task, _)| Self::built_in(task).is_none()) {
            BUILT_IN[task as usize].get_or_init(|| network);
        }
    }

    pub(crate) fn built_in(task: Task) -> Option<&'static Network> {
        let slot = &BUILT_IN[task as usize];
        slot.get().or_else(|| {
            let stored =
                iterator(INCLUDED, stored_network).find(|it| it.task().is_ok_and(|it| it == task))?;
            Some(slot.get_or_init(|| stored.network().expect("a test reads the built-in networks").1))
        })
    }

    pub(super) fn get(&self, task: Task) -> Option<&Network> {
        self.0.iter().find(|(known, _)| *known == task).map(|(_, network)| network)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &[u8] = include_bytes!("default.qnet");

    #[test]
    fn the_built_in_file_has_every_network_that_it_should() {
        assert!(Task::ALL.iter().all(|&task| Networks::built_in(task).is_some() == task.is_built_in()));
        assert!(FILE.len() < 8 << 20);
    }

    #[test]
    fn each_part_of_a_split_file_is_a_file_with_one_network() {
        let parts = Networks::split(FILE).unwrap();
        assert_eq!(parts.len(), Task::ALL.iter().filter(|task| task.is_built_in()).count());
        for (name, bytes) in parts {
            let (task, Networks(read)) =
                (Task::from_word(name).unwrap(), Networks::from_bytes(&bytes).unwrap());
            assert!(
                matches!(&read[..], [(_, network)] if Some(network) == Networks::built_in(task)),
                "{name}"
            );
        }
    }

    #[test]
    fn a_wrong_file_is_refused_with_its_cause() {
        let changed = |at: usize| [&FILE[..at], &[FILE[at] ^ 2], &FILE[at + 1..]].concat();
        for (bytes, cause) in [
            (Vec::new(), "it is no qiju network file"),
            (changed(0), "it is no qiju network file"),
            (changed(8), "its format is version 3, and this qiju reads 1"),
            (changed(999), "the network file is damaged or cut short"),
            (FILE[..999].to_vec(), "the network file is damaged or cut short"),
        ] {
            assert_eq!(Networks::from_bytes(&bytes).unwrap_err().text(), cause);
        }
    }
}
