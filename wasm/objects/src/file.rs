//! Every count and offset in a binary is someone else's. All reading goes through here, checked and rationed.

use object::{Pod, ReadRef};
use serde::Serialize;
use std::{cell::Cell, ops::Range};

const MAX_ENTRIES: u64 = 1 << 19;
const MAX_NAME: u64 = 1 << 16;
const MAX_TEXT_MIB: u64 = 32;

pub type Result<T> = std::result::Result<T, Failure>;

/// Why there is no answer. The host words it.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Failure {
    Missing { offset: u64, size: u64 },
    Damaged { cause: String },
    TooMuch { what: String },
    JavaClass,
}

pub fn damaged(cause: impl ToString) -> Failure {
    Failure::Damaged { cause: cause.to_string() }
}

impl From<object::Error> for Failure {
    fn from(error: object::Error) -> Self {
        damaged(error)
    }
}

/// Fails if there are more of something than the limit.
pub fn at_most(limit: u64, count: u64, what: &str) -> Result<()> {
    if count > limit { Err(Failure::TooMuch { what: format!("more than {limit} {what}") }) } else { Ok(()) }
}

/// The parts of a file that the host has read, and what one question has used so far.
#[derive(Default)]
pub struct Pieces<'a> {
    size: u64,
    pieces: Vec<(u64, &'a [u8])>,
    missing: Cell<Option<(u64, u64)>>,
    entries: Cell<u64>,
    text: Cell<usize>,
}

impl<'a> Pieces<'a> {
    /// The input is the file's size, then each piece's offset, length and bytes. Numbers are little-endian `u64`s.
    pub fn parse(mut input: &'a [u8]) -> Self {
        fn number(input: &mut &[u8]) -> Option<u64> {
            Some(u64::from_le_bytes(input.split_off(..8)?.try_into().ok()?))
        }
        let size = number(&mut input).unwrap_or(0);
        let pieces = std::iter::from_fn(|| {
            let (offset, length) = (number(&mut input)?, number(&mut input)?);
            Some((offset, input.split_off(..length as usize)?))
        });
        Pieces { size, pieces: pieces.collect(), ..Default::default() }
    }

    pub fn file(&'a self) -> File<'a> {
        File { pieces: self, start: 0, end: self.size }
    }

    /// The first read that no piece could serve. It voids the answer, since `object` takes it for damage.
    pub fn missing(&self) -> Option<Failure> {
        self.missing.get().map(|(offset, size)| Failure::Missing { offset, size })
    }

    fn get(&self, offset: u64, size: u64) -> Option<&'a [u8]> {
        let found =
            self.pieces.iter().find_map(|&(start, bytes)| bytes.read_bytes_at(offset.checked_sub(start)?, size).ok());
        if found.is_none() && self.missing.get().is_none() {
            self.missing.set(Some((offset, size)));
        }
        found
    }
}

/// A file, or a part of one. Its methods count offsets from `start`.
#[derive(Clone, Copy)]
pub struct File<'a> {
    pieces: &'a Pieces<'a>,
    pub start: u64,
    end: u64,
}

impl<'a> File<'a> {
    pub fn size(self) -> u64 {
        self.end - self.start
    }

    /// A stretch, which must end within this one unless it is empty.
    pub fn part(self, what: &str, offset: u64, size: u64) -> Result<Self> {
        let start = self.start.saturating_add(offset);
        let end = start.saturating_add(size);
        if size > 0 && end > self.end {
            return Err(damaged(format!("{what} would end at byte {end}, beyond {}", self.end)));
        }
        Ok(File { start, end, ..self })
    }

    /// As much of a stretch as lies within this one.
    pub fn up_to(self, offset: u64, size: u64) -> Self {
        let start = self.start.saturating_add(offset).min(self.end);
        File { start, end: start.saturating_add(size).min(self.end), ..self }
    }

    /// All the bytes, for a table whose own content says where it ends.
    pub fn bytes(self) -> Result<&'a [u8]> {
        self.read_bytes_at(0, self.size()).map_err(|()| damaged("a table cannot be read"))
    }

    /// One structure.
    pub fn entry<T: Pod>(self, what: &str, offset: u64) -> Result<&'a T> {
        Ok(&self.table(what, offset, 1)?[0])
    }

    /// The structures of a table.
    pub fn table<T: Pod>(self, what: &str, offset: u64, count: u64) -> Result<&'a [T]> {
        let table = self.part(what, offset, count.saturating_mul(size_of::<T>() as u64))?;
        self.count(count)?;
        table.read_slice_at(0, count as usize).map_err(|()| damaged(format!("{what} cannot be read")))
    }

    /// A name that a zero ends.
    pub fn name(self, offset: u64) -> Result<String> {
        let name = self.read_bytes_at_until(offset..self.size(), 0).map_err(|()| {
            damaged(format!("the name at byte {} does not end within its table", self.start.saturating_add(offset)))
        })?;
        self.keep(name)
    }

    /// Counts entries of tables.
    pub fn count(self, entries: u64) -> Result<()> {
        self.pieces.entries.update(|count| count.saturating_add(entries));
        at_most(MAX_ENTRIES, self.pieces.entries.get(), "entries")
    }

    /// Counts a name that is to be in the answer.
    pub fn keep(self, name: impl AsRef<[u8]>) -> Result<String> {
        self.pieces.text.update(|length| length + name.as_ref().len());
        at_most(MAX_TEXT_MIB, self.pieces.text.get().div_ceil(1 << 20) as u64, "MiB of names")?;
        Ok(String::from_utf8_lossy(name.as_ref()).into_owned())
    }
}

impl<'a> ReadRef<'a> for File<'a> {
    fn len(self) -> std::result::Result<u64, ()> {
        Ok(self.size())
    }

    fn read_bytes_at(self, offset: u64, size: u64) -> std::result::Result<&'a [u8], ()> {
        let part = self.part("", offset, size).or(Err(()))?;
        if size == 0 { Ok(&[]) } else { self.pieces.get(part.start, size).ok_or(()) }
    }

    fn read_bytes_at_until(self, range: Range<u64>, delimiter: u8) -> std::result::Result<&'a [u8], ()> {
        let longest = self.up_to(range.start, range.end.saturating_sub(range.start).min(MAX_NAME));
        longest.bytes().or(Err(()))?.read_bytes_at_until(0..longest.size(), delimiter)
    }
}
