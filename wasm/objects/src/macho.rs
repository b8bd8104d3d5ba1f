//! Mach-O images, and the fat files that hold several.

use crate::file::{Failure, File, Result, at_most, damaged};
use crate::image::{Address, Binary, Export, Image, Import, Imports, MAX_MAPPINGS, Section};
use object::read::macho::{ExportData, FatArch, LoadCommandData, MachHeader, MachOFatFile};
use object::read::macho::{Nlist, Section as _, Segment};
use object::{BigEndian, Endianness, U32, U64, macho};
use std::collections::VecDeque;

/// Java's class files start as fat files do, and have a version of at least 45 where those have their count.
const MAX_SLICES: u32 = 44;

struct MachO<'a, H> {
    /// The image's slice, from whose start its own offsets count.
    file: File<'a>,
    endian: Endianness,
    header: &'a H,
    image: Image,
    libraries: Vec<String>,
    /// The command that locates the symbols, and their names.
    symbols: Option<(&'a macho::SymtabCommand<Endianness>, File<'a>)>,
    trie: Option<File<'a>>,
}

pub fn open_fat<A: FatArch>(file: File<'_>) -> Result<Vec<Box<dyn Binary + '_>>> {
    match file.entry::<macho::FatHeader>("the fat header", 0)?.nfat_arch.get(BigEndian) {
        0 => return Err(damaged("it is a fat file with nothing in it")),
        1..=MAX_SLICES => {}
        _ => return Err(Failure::JavaClass),
    }
    let slices = MachOFatFile::<A>::parse(file)?.arches().iter().map(A::file_range);
    (1..)
        .zip(slices)
        .map(|(number, (offset, size))| open(file.part(&format!("slice {number}"), offset, size)?))
        .collect()
}

pub fn open(file: File<'_>) -> Result<Box<dyn Binary + '_>> {
    match file.entry::<U32<BigEndian>>("the Mach-O header", 0)?.get(BigEndian) {
        macho::MH_MAGIC | macho::MH_CIGAM => Ok(Box::new(MachO::<macho::MachHeader32<_>>::read(file)?)),
        macho::MH_MAGIC_64 | macho::MH_CIGAM_64 => Ok(Box::new(MachO::<macho::MachHeader64<_>>::read(file)?)),
        _ => Err(damaged(format!("there is no Mach-O image at byte {}", file.start))),
    }
}

impl<'a, H: MachHeader<Endian = Endianness>> MachO<'a, H> {
    fn read(file: File<'a>) -> Result<Self> {
        let header = H::parse(file, 0)?;
        let endian = header.endian()?;
        let name = processor(header, endian).map(|(name, _)| name);
        let image = Image::new("mach-o", header.is_type_64(), endian, name, header.cputype(endian).0);
        let mut macho = MachO { file, endian, header, image, libraries: vec![], symbols: None, trie: None };

        let (mut offset, mut main) = (size_of::<H>() as u64, None);
        for (index, command) in header.load_commands(endian, file, 0)?.enumerate() {
            let size = file.entry::<macho::LoadCommand<_>>("a load command", offset)?.cmdsize.get(endian);
            let command =
                command.map_err(|error| damaged(format!("load command {index} has {size} bytes: {error}")))?;
            main = command.entry_point()?.or(main);
            macho.note(command)?;
            offset += u64::from(size);
        }
        if let Some(main) = main {
            let entry = macho.image.address_at(file.start.saturating_add(main.entryoff.get(endian)));
            macho.image.entry = Some(entry.ok_or_else(|| damaged("its entry point is in no segment"))?);
        }
        macho.image.base = macho.image.address_at(file.start).unwrap_or_default();
        Ok(macho)
    }

    fn note(&mut self, command: LoadCommandData<'a, Endianness>) -> Result<()> {
        let Self { file, endian, .. } = *self;
        if let Some((segment, sections)) = H::Segment::from_command(command)? {
            self.note_segment(segment, segment.sections(endian, sections)?)?;
        } else if let Some(library) = command.dylib()? {
            self.libraries.push(file.keep(command.string(endian, library.dylib.name)?)?);
        } else if let Some(table) = command.symtab()? {
            let (offset, size) = (table.stroff.get(endian), table.strsize.get(endian));
            self.symbols = Some((table, file.part("the symbols' names", offset.into(), size.into())?));
        } else if let Some(info) = command.dyld_info()? {
            self.note_trie(info.export_off.get(endian), info.export_size.get(endian))?;
        } else if let Some(trie) = command.dyld_exports_trie()? {
            self.note_trie(trie.dataoff.get(endian), trie.datasize.get(endian))?;
        } else if let (Some(_), Some((_, counter))) = (command.unix_thread()?, processor(self.header, endian)) {
            // The registers follow the command's type and size, and their own flavour and count.
            let at = 16 + counter * u64::from(H::pointer_size());
            let thread = file.part("a load command", command.offset(), command.cmdsize().into())?;
            self.image.entry = Some(match self.header.is_type_64() {
                true => Address::new(thread.entry::<U64<_>>("a thread's state", at)?.get(endian)),
                false => Address::new(thread.entry::<U32<_>>("a thread's state", at)?.get(endian)),
            });
        }
        Ok(())
    }

    fn note_trie(&mut self, offset: u32, size: u32) -> Result<()> {
        self.trie = Some(self.file.part("the exports", offset.into(), size.into())?);
        Ok(())
    }

    fn note_segment(&mut self, segment: &H::Segment, sections: &[H::Section]) -> Result<()> {
        let Self { file, endian, .. } = *self;
        let (offset, size) = segment.file_range(endian);
        let bytes = file.part("a segment", offset, size)?;
        let protection = segment.initprot(endian);
        // What may not be touched is not loaded: the page at zero, and debugging information.
        if self.header.filetype(endian) != macho::MH_OBJECT && protection.0 != 0 {
            let (address, size) = (Address::new(segment.vmaddr(endian)), segment.vmsize(endian).into());
            self.image.map(bytes, address, size, protection.contains(macho::VM_PROT_WRITE))?;
            at_most(MAX_MAPPINGS, self.image.mappings.len() as u64, "segments")?;
        }
        file.count(sections.len() as u64)?;
        for section in sections {
            let (offset, size) = (section.offset(endian), section.size(endian).into());
            self.image.sections.push(Section {
                name: file.keep(section.name())?,
                segment: Some(file.keep(section.segment_name())?),
                address: Address::new(section.addr(endian)),
                size,
                offset: if offset == 0 { 0 } else { file.part("a section", offset.into(), size)?.start },
            });
        }
        Ok(())
    }

    fn symbol_table(&self) -> Result<(Vec<Import>, Vec<Export>)> {
        let Self { file, endian, .. } = *self;
        let (mut imports, mut exports) = (vec![], vec![]);
        let Some((table, names)) = self.symbols else { return Ok((imports, exports)) };
        let (offset, count) = (table.symoff.get(endian), table.nsyms.get(endian));
        for symbol in file.table::<H::Nlist>("the symbols", offset.into(), count.into())? {
            let flags = symbol.n_type();
            if symbol.is_stab() || flags.contains(macho::N_PEXT) || !flags.contains(macho::N_EXT) {
                continue;
            }
            let (name, value) = (names.name(symbol.n_strx(endian).into())?, Address::new(symbol.n_value(endian)));
            // An undefined symbol with a value is a common one, which the file itself provides.
            if flags.typ() == macho::N_PBUD || (flags.typ() == macho::N_UNDF && value.0 == 0) {
                let library = numbered(&self.libraries, symbol.library_ordinal(endian).0);
                imports.push(Import { name, library: library.map(|it| file.keep(it)).transpose()? });
            } else {
                let section = numbered(&self.image.sections, symbol.n_sect()).filter(|it| it.offset != 0);
                let offset = section.and_then(|it| Some(it.offset + value.within(it.address, it.size)?));
                exports.push(Export { name, offset });
            }
        }
        Ok((imports, exports))
    }

    fn walk(&self, trie: File<'a>) -> Result<Vec<Export>> {
        // `object` walks a trie only for a command that locates it.
        let command = macho::LinkeditDataCommand {
            cmd: U32::new(self.endian, macho::LC_DYLD_EXPORTS_TRIE),
            cmdsize: U32::default(),
            dataoff: U32::default(),
            datasize: U32::new(self.endian, trie.size() as u32),
        };
        let exports = command.exports_trie(self.endian, trie)?.map(|symbol| {
            let symbol =
                symbol.map_err(|error| damaged(format!("its export trie has a loop or a bad node: {error}")))?;
            self.file.count(1)?;
            let has_bytes = symbol.flags().kind() == macho::EXPORT_SYMBOL_FLAGS_KIND_REGULAR;
            let offset = match *symbol.data() {
                ExportData::Regular { address } | ExportData::StubAndResolver { stub_address: address, .. }
                    if has_bytes =>
                {
                    self.image.offset_of(self.image.base.plus(address))
                }
                _ => None,
            };
            Ok(Export { name: self.file.keep(symbol.name())?, offset })
        });
        Ok(level_by_level(&exports.collect::<Result<Vec<_>>>()?))
    }
}

impl<H: MachHeader<Endian = Endianness>> Binary for MachO<'_, H> {
    fn image(&self) -> &Image {
        &self.image
    }

    fn imports(&self) -> Result<Imports> {
        Ok(Imports { libraries: self.libraries.clone(), symbols: self.symbol_table()?.0 })
    }

    /// Where there is a trie, the loader looks nowhere else.
    fn exports(&self) -> Result<Vec<Export>> {
        self.trie.map_or_else(|| Ok(self.symbol_table()?.1), |trie| self.walk(trie))
    }
}

/// `object` walks a trie depth first. Receipts list exports level by level, and a replay compares the lists.
fn level_by_level(depth_first: &[Export]) -> Vec<Export> {
    let mut ordered = vec![];
    let mut nodes = VecDeque::from([depth_first]);
    while let Some(below @ [first, ..]) = nodes.pop_front() {
        let last = &below[below.len() - 1];
        let shared = first.name.bytes().zip(last.name.bytes()).take_while(|(a, b)| a == b).count();
        let edge_to = |export: &Export| export.name.as_bytes().get(shared).copied();
        for branch in below.chunk_by(|a, b| edge_to(a) == edge_to(b)) {
            match edge_to(&branch[0]) {
                Some(_) => nodes.push_back(branch),
                None => ordered.extend_from_slice(branch),
            }
        }
    }
    ordered
}

/// Libraries and sections are numbered from one.
fn numbered<T>(items: &[T], number: u8) -> Option<&T> {
    items.get(usize::from(number.checked_sub(1)?))
}

/// The processor's name, and the index of the program counter among its thread's registers.
fn processor<H: MachHeader>(header: &H, endian: H::Endian) -> Option<(&'static str, u64)> {
    Some(match header.cputype(endian) {
        macho::CPU_TYPE_ARM => ("arm", 15),
        macho::CPU_TYPE_ARM64 if header.cpusubtype(endian).id() == macho::CPU_SUBTYPE_ARM64E => ("arm64e", 32),
        macho::CPU_TYPE_ARM64 => ("arm64", 32),
        macho::CPU_TYPE_ARM64_32 => ("arm64-32", 32),
        macho::CPU_TYPE_POWERPC => ("ppc", 0),
        macho::CPU_TYPE_POWERPC64 => ("ppc64", 0),
        macho::CPU_TYPE_X86 => ("x86", 10),
        macho::CPU_TYPE_X86_64 => ("x86-64", 16),
        _ => return None,
    })
}
