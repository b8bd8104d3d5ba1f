//! What PE, ELF and Mach-O have in common. `src/facts/binaries/image.ts` has the same types, and says what they mean.

use crate::file::{File, Result, damaged};
use object::Endianness;
use serde::{Serialize, Serializer};

/// More mappings than any loader takes would make each look-up slow.
pub const MAX_MAPPINGS: u64 = 256;

/// An image whose headers have been read. Its symbols are read on demand, so damage to them spoils nothing else.
pub trait Binary {
    fn image(&self) -> &Image;
    fn imports(&self) -> Result<Imports>;
    fn exports(&self) -> Result<Vec<Export>>;
}

/// Wide enough that no offset from a base overflows. In JSON it is a string, which JavaScript does not round.
#[derive(Clone, Copy, Default)]
pub struct Address(pub u128);

impl Address {
    pub fn new(address: impl Into<u64>) -> Self {
        Address(address.into().into())
    }

    pub fn plus(self, offset: impl Into<u64>) -> Self {
        Address(self.0 + u128::from(offset.into()))
    }

    /// How far this lies into a stretch of memory, if it lies in it.
    pub fn within(self, start: Address, size: u64) -> Option<u64> {
        self.0.checked_sub(start.0)?.try_into().ok().filter(|&inside| inside < size)
    }
}

impl Serialize for Address {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

#[derive(Clone, Default, Serialize)]
pub struct Image {
    pub format: &'static str,
    pub bits: u8,
    pub endian: &'static str,
    pub architecture: String,
    pub base: Address,
    pub entry: Option<Address>,
    pub sections: Vec<Section>,
    pub mappings: Vec<Mapping>,
}

#[derive(Clone, Serialize)]
pub struct Section {
    pub name: String,
    pub segment: Option<String>,
    pub address: Address,
    pub size: u64,
    pub offset: u64,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Mapping {
    pub address: Address,
    pub size: u64,
    pub offset: u64,
    pub file_size: u64,
    pub writable: bool,
}

#[derive(Default, Serialize)]
pub struct Imports {
    pub libraries: Vec<String>,
    pub symbols: Vec<Import>,
}

#[derive(Serialize)]
pub struct Import {
    pub name: String,
    pub library: Option<String>,
}

#[derive(Clone, Serialize)]
pub struct Export {
    pub name: String,
    pub offset: Option<u64>,
}

impl Image {
    /// An image with nothing in it yet. A processor that has no name goes by its number.
    pub fn new(format: &'static str, is_64: bool, endian: Endianness, processor: Option<&str>, number: u32) -> Self {
        Image {
            format,
            bits: if is_64 { 64 } else { 32 },
            endian: if endian == Endianness::Little { "le" } else { "be" },
            architecture: processor.map_or_else(|| format!("machine {number}"), String::from),
            ..Default::default()
        }
    }

    /// Notes that some bytes of the file are loaded at the start of `size` bytes of memory.
    pub fn map(&mut self, bytes: File, address: Address, size: u64, writable: bool) -> Result<()> {
        if bytes.size() > size {
            return Err(damaged("a segment is larger in the file than in memory"));
        }
        self.mappings.push(Mapping { address, size, offset: bytes.start, file_size: bytes.size(), writable });
        Ok(())
    }

    /// Where the file holds an address, and how many bytes of its mapping follow.
    pub fn extent_at(&self, address: Address) -> Option<(u64, u64)> {
        self.mappings.iter().find_map(|mapping| {
            let inside = address.within(mapping.address, mapping.file_size)?;
            Some((mapping.offset + inside, mapping.file_size - inside))
        })
    }

    pub fn offset_of(&self, address: Address) -> Option<u64> {
        self.extent_at(address).map(|(offset, _)| offset)
    }

    /// The address at which a byte of the file is loaded.
    pub fn address_at(&self, offset: u64) -> Option<Address> {
        self.mappings.iter().find_map(|mapping| {
            let inside = offset.checked_sub(mapping.offset).filter(|&inside| inside < mapping.file_size)?;
            Some(mapping.address.plus(inside))
        })
    }
}
