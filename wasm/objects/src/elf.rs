//! The headers of ELF.

use crate::file::{File, Result, at_most, damaged};
use crate::image::{Address, Binary, Export, Image, Imports, MAX_MAPPINGS, Section};
use object::read::elf::{FileHeader, ProgramHeader, SectionHeader};
use object::{Endianness, elf};

pub struct Elf<'a, H: FileHeader> {
    pub file: File<'a>,
    pub endian: Endianness,
    pub image: Image,
    pub is_object: bool,
    /// By their index, so the first is the null section.
    pub sections: &'a [H::SectionHeader],
    pub dynamic: Option<File<'a>>,
}

pub fn open(file: File<'_>) -> Result<Box<dyn Binary + '_>> {
    let [_, _, _, _, class, order, ..] = *file.entry::<[u8; 16]>("the ELF header", 0)?;
    let endian = if order == 1 { Endianness::Little } else { Endianness::Big };
    match (class, order) {
        (1, 1 | 2) => Ok(Box::new(Elf::<elf::FileHeader32<_>>::read(file, endian)?)),
        (2, 1 | 2) => Ok(Box::new(Elf::<elf::FileHeader64<_>>::read(file, endian)?)),
        _ => Err(damaged(format!("its class is {class} and its byte order {order}"))),
    }
}

impl<'a, H: FileHeader<Endian = Endianness>> Elf<'a, H> {
    fn read(file: File<'a>, endian: Endianness) -> Result<Self> {
        let header: &H = file.entry("the ELF header", 0)?;
        let (machine, is_64) = (header.e_machine(endian), header.is_type_64());
        let mut image = Image::new("elf", is_64, endian, processor(machine, is_64), machine.0.into());
        image.entry = Some(Address::new(header.e_entry(endian))).filter(|entry| entry.0 != 0);
        let is_object = header.e_type(endian) == elf::ET_REL;
        let mut elf = Elf { file, endian, image, is_object, sections: &[], dynamic: None };
        elf.read_sections(header)?;
        elf.read_segments(header)?;
        Ok(elf)
    }

    fn read_sections(&mut self, header: &H) -> Result<()> {
        let Self { file, endian, .. } = *self;
        let Some(first) = header.section_0(endian, file)? else { return Ok(()) };
        // A count that is too large for the header is kept in the first section's.
        let count =
            if header.e_shnum(endian) > 0 { header.e_shnum(endian).into() } else { first.sh_size(endian).into() };
        self.sections = file.table("the section headers", header.e_shoff(endian).into(), count)?;
        let has_names = header.e_shstrndx(endian) != elf::SHN_UNDEF;
        let names = if has_names { Some(self.section(header.shstrndx(endian, file)?)?) } else { None };
        for (index, section) in (0..).zip(self.sections).filter(|(_, it)| it.sh_type(endian) != elf::SHT_NULL) {
            self.section(index)?;
            self.image.sections.push(Section {
                name: names.map(|names| names.name(section.sh_name(endian).into())).transpose()?.unwrap_or_default(),
                segment: None,
                address: Address::new(section.sh_addr(endian)),
                size: section.sh_size(endian).into(),
                offset: section.sh_offset(endian).into(),
            });
        }
        Ok(())
    }

    fn read_segments(&mut self, header: &H) -> Result<()> {
        let Self { file, endian, .. } = *self;
        at_most(MAX_MAPPINGS, header.e_phnum(endian).into(), "segments")?;
        for segment in header.program_headers(endian, file)? {
            let (offset, size) = segment.file_range(endian);
            let bytes = file.part("a segment", offset, size);
            if segment.p_type(endian) == elf::PT_LOAD {
                let (address, size) = (Address::new(segment.p_vaddr(endian)), segment.p_memsz(endian).into());
                self.image.map(bytes?, address, size, segment.p_flags(endian).contains(elf::PF_W))?;
            } else if segment.p_type(endian) == elf::PT_DYNAMIC {
                self.dynamic = Some(bytes?);
            }
        }
        // Segments are sorted by address, and the first need not start with the header.
        self.image.base = Address(self.image.mappings.first().map_or(0, |first| first.address.0 & !0xfff));
        Ok(())
    }

    /// The bytes of a section.
    pub fn section(&self, index: u32) -> Result<File<'a>> {
        let section = self.sections.get(index as usize).ok_or_else(|| damaged(format!("it has no section {index}")))?;
        let (offset, size) = section.file_range(self.endian).unwrap_or_default();
        self.file.part(&format!("section {index}"), offset, size)
    }
}

impl<H: FileHeader<Endian = Endianness>> Binary for Elf<'_, H> {
    fn image(&self) -> &Image {
        &self.image
    }

    fn imports(&self) -> Result<Imports> {
        Ok(self.symbols()?.0)
    }

    fn exports(&self) -> Result<Vec<Export>> {
        Ok(self.symbols()?.1)
    }
}

fn processor(machine: elf::Machine, is_64: bool) -> Option<&'static str> {
    let by_width = |narrow, wide| if is_64 { wide } else { narrow };
    Some(match machine {
        elf::EM_386 => "x86",
        elf::EM_AARCH64 => "arm64",
        elf::EM_ARM => "arm",
        elf::EM_AVR => "avr",
        elf::EM_BPF => "bpf",
        elf::EM_LOONGARCH => by_width("loongarch32", "loongarch64"),
        elf::EM_MIPS => by_width("mips", "mips64"),
        elf::EM_PPC => "ppc",
        elf::EM_PPC64 => "ppc64",
        elf::EM_RISCV => by_width("riscv32", "riscv64"),
        elf::EM_S390 => by_width("s390", "s390x"),
        elf::EM_SPARC => "sparc",
        elf::EM_SPARCV9 => "sparc64",
        elf::EM_X86_64 => "x86-64",
        elf::EM_XTENSA => "xtensa",
        _ => return None,
    })
}
