//! The symbols of a linked ELF file are found as the loader finds them. `object` looks in sections, which may be stripped.

use crate::elf::Elf;
use crate::file::{File, Result, damaged};
use crate::image::{Address, Export, Import, Imports};
use object::read::elf::{Dyn, FileHeader, GnuHashTable, SectionHeader, Sym};
use object::{Endianness, elf};
use std::collections::BTreeMap;

/// Room for the hashes of more symbols than are ever read.
const MAX_HASH_TABLE: u64 = 8 << 20;

struct SymbolTable<'a, H: FileHeader> {
    symbols: &'a [H::Sym],
    names: File<'a>,
    /// By the index of each symbol. Empty if no version is needed from any library.
    versions: &'a [elf::Versym<Endianness>],
    /// The library of each version that is needed.
    libraries: BTreeMap<u16, String>,
}

impl<'a, H: FileHeader<Endian = Endianness>> Elf<'a, H> {
    pub fn symbols(&self) -> Result<(Imports, Vec<Export>)> {
        let endian = self.endian;
        let (mut imports, mut exports) = (Imports::default(), vec![]);
        let table = match self.dynamic {
            _ if self.is_object => self.static_table()?,
            Some(bytes) => {
                let dynamic = Dynamic::read(self, bytes)?;
                imports.libraries = dynamic.libraries()?;
                Some(dynamic.table()?)
            }
            None => None,
        };
        let Some(table) = table else { return Ok((imports, exports)) };
        for (index, symbol) in table.symbols.iter().enumerate().filter(|(_, it)| it.st_bind() != elf::STB_LOCAL) {
            let name = table.names.name(symbol.st_name(endian).into())?;
            let library = table.versions.get(index).and_then(|it| table.libraries.get(&it.0.get(endian).index().0));
            // A variable that is copied in from a library is defined here, and has that library's version.
            if symbol.is_undefined(endian) || library.is_some() {
                imports.symbols.push(Import { name, library: library.map(|it| self.file.keep(it)).transpose()? });
            } else if ![elf::STV_INTERNAL, elf::STV_HIDDEN].contains(&symbol.st_visibility()) {
                exports.push(Export { name, offset: self.offset_of(symbol) });
            }
        }
        Ok((imports, exports))
    }

    fn static_table(&self) -> Result<Option<SymbolTable<'a, H>>> {
        let found = (0..).zip(self.sections).find(|(_, section)| section.sh_type(self.endian) == elf::SHT_SYMTAB);
        let Some((index, section)) = found else { return Ok(None) };
        let bytes = self.section(index)?;
        Ok(Some(SymbolTable {
            symbols: bytes.table("the symbols", 0, bytes.size() / size_of::<H::Sym>() as u64)?,
            names: self.section(section.sh_link(self.endian))?,
            versions: &[],
            libraries: BTreeMap::new(),
        }))
    }

    fn offset_of(&self, symbol: &H::Sym) -> Option<u64> {
        let index = symbol.st_shndx(self.endian).index().filter(|_| symbol.st_type() != elf::STT_TLS)?;
        let value: u64 = symbol.st_value(self.endian).into();
        if !self.is_object {
            return self.image.offset_of(Address::new(value));
        }
        let section = self.section(index.into()).ok()?;
        (value < section.size()).then(|| section.start + value)
    }
}

/// The entries of the dynamic segment, which point to the loader's tables.
struct Dynamic<'e, 'a, H: FileHeader> {
    elf: &'e Elf<'a, H>,
    entries: &'a [H::Dyn],
}

impl<'e, 'a, H: FileHeader<Endian = Endianness>> Dynamic<'e, 'a, H> {
    fn read(elf: &'e Elf<'a, H>, bytes: File<'a>) -> Result<Self> {
        if bytes.size() == 0 {
            return Err(damaged("its dynamic section is empty, as in a file of debugging data"));
        }
        let entries: &[H::Dyn] = bytes.table("the dynamic section", 0, bytes.size() / size_of::<H::Dyn>() as u64)?;
        let end = entries.iter().position(|entry| entry.tag(elf.endian) == elf::DT_NULL);
        Ok(Dynamic { elf, entries: &entries[..end.ok_or_else(|| damaged("its dynamic section has no end"))?] })
    }

    fn values(&self, tag: elf::DynamicTag) -> impl Iterator<Item = u64> {
        let endian = self.elf.endian;
        self.entries.iter().filter(move |entry| entry.tag(endian) == tag).map(move |entry| entry.val(endian))
    }

    fn has(&self, tag: elf::DynamicTag) -> bool {
        self.values(tag).next().is_some()
    }

    /// The bytes from where an entry points to the end of that segment.
    fn bytes(&self, tag: elf::DynamicTag, name: &str) -> Result<File<'a>> {
        let extent = self.values(tag).last().and_then(|address| self.elf.image.extent_at(Address::new(address)));
        let (offset, size) = extent.ok_or_else(|| damaged(format!("its {name} is missing, or in no segment")))?;
        Ok(self.elf.file.up_to(offset, size))
    }

    fn names(&self) -> Result<File<'a>> {
        Ok(self.bytes(elf::DT_STRTAB, "DT_STRTAB")?.up_to(0, self.values(elf::DT_STRSZ).last().unwrap_or(u64::MAX)))
    }

    fn libraries(&self) -> Result<Vec<String>> {
        let names = self.names()?;
        self.values(elf::DT_NEEDED).map(|offset| names.name(offset)).collect()
    }

    fn table(&self) -> Result<SymbolTable<'a, H>> {
        let bytes = self.bytes(elf::DT_SYMTAB, "DT_SYMTAB")?;
        let count = self.symbol_count(bytes.start)?;
        let symbols = bytes.table("the dynamic symbols", 0, count)?;
        let mut table = SymbolTable { symbols, names: self.names()?, versions: &[], libraries: BTreeMap::new() };
        if self.has(elf::DT_VERNEED) && self.has(elf::DT_VERSYM) {
            table.versions = self.bytes(elf::DT_VERSYM, "DT_VERSYM")?.table("the symbols' versions", 0, count)?;
            table.libraries = self.needed_versions(table.names)?;
        }
        Ok(table)
    }

    /// The dynamic segment does not say how many symbols there are. Their section does, and a hash table implies it.
    fn symbol_count(&self, start: u64) -> Result<u64> {
        let endian = self.elf.endian;
        let holds_them =
            |it: &&H::SectionHeader| it.sh_type(endian) == elf::SHT_DYNSYM && it.sh_offset(endian).into() == start;
        if let Some(section) = self.elf.sections.iter().find(holds_them) {
            return Ok(section.sh_size(endian).into() / size_of::<H::Sym>() as u64);
        }
        if self.has(elf::DT_GNU_HASH) {
            let bytes = self.bytes(elf::DT_GNU_HASH, "DT_GNU_HASH")?.up_to(0, MAX_HASH_TABLE).bytes()?;
            if let Some(count) = GnuHashTable::<H>::parse(endian, bytes)?.symbol_table_length(endian) {
                return Ok(count.into());
            }
        }
        if !self.has(elf::DT_HASH) {
            return Err(damaged("nothing in it says how many dynamic symbols there are"));
        }
        let header: &elf::HashHeader<_> = self.bytes(elf::DT_HASH, "DT_HASH")?.entry("the hash table", 0)?;
        Ok(header.chain_count.get(endian).into())
    }

    /// Needed libraries, and the versions of each, are lists whose entries give the distance to the next, or zero.
    fn needed_versions(&self, names: File) -> Result<BTreeMap<u16, String>> {
        let (endian, bytes) = (self.elf.endian, self.bytes(elf::DT_VERNEED, "DT_VERNEED")?);
        let after = |at: u64, distance: u32| (distance > 0).then(|| at + u64::from(distance));
        let mut libraries = BTreeMap::new();
        let mut next_library = Some(0);
        while let Some(at) = next_library {
            let library: &elf::Verneed<_> = bytes.entry("a needed library", at)?;
            let mut next_version = Some(at + u64::from(library.vn_aux.get(endian)));
            while let Some(at) = next_version {
                let version: &elf::Vernaux<_> = bytes.entry("a needed version", at)?;
                libraries.insert(version.vna_other(endian).index().0, names.name(library.vn_file.get(endian).into())?);
                next_version = after(at, version.vna_next.get(endian));
            }
            next_library = after(at, library.vn_next.get(endian));
        }
        Ok(libraries)
    }
}
