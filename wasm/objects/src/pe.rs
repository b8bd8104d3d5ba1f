//! Windows executables and libraries.

use crate::file::{File, Result, at_most, damaged};
use crate::image::{Address, Binary, Export, Image, Import, Imports, MAX_MAPPINGS, Section};
use object::read::pe::{DataDirectories, DelayLoadImportTable, ImportTable};
use object::read::pe::{ImageNtHeaders, ImageOptionalHeader, ImageThunkData, optional_header_magic};
use object::{Endianness, LittleEndian as LE, U16, U32, pe};
use std::{collections::BTreeMap, marker::PhantomData};

/// The most bytes in a list of libraries, or of what is imported from one.
const MAX_LIST: u64 = 1 << 20;

struct Pe<'a, H> {
    file: File<'a>,
    image: Image,
    directories: DataDirectories<'a>,
    width: PhantomData<H>,
}

pub fn open(file: File<'_>) -> Result<Box<dyn Binary + '_>> {
    let start = file.entry::<pe::ImageDosHeader>("the DOS header", 0)?.nt_headers_offset().into();
    if file.entry::<U32<LE>>("the PE header", start)?.get(LE) != pe::IMAGE_NT_SIGNATURE {
        return Err(damaged(format!("there is no PE signature at {start:#x}")));
    }
    Ok(match optional_header_magic(file)? {
        pe::IMAGE_NT_OPTIONAL_HDR64_MAGIC => Box::new(Pe::<pe::ImageNtHeaders64>::read(file, start)?),
        pe::IMAGE_NT_OPTIONAL_HDR32_MAGIC => Box::new(Pe::<pe::ImageNtHeaders32>::read(file, start)?),
        magic => return Err(damaged(format!("its optional header starts with {magic:#x}"))),
    })
}

impl<'a, H: ImageNtHeaders> Pe<'a, H> {
    fn read(file: File<'a>, start: u64) -> Result<Self> {
        let headers: &H = file.entry("the PE header", start)?;
        let (header, optional) = (headers.file_header(), headers.optional_header());
        let optional_start = start + (size_of::<H>() - size_of_val(optional)) as u64;
        let optional_size = header.size_of_optional_header.get(LE).into();
        let optional_bytes = file.part("the optional header", optional_start, optional_size)?.bytes()?;
        let rest =
            optional_bytes.get(size_of_val(optional)..).ok_or_else(|| damaged("its optional header is too short"))?;
        // The loader ignores a count above the most that there can be, where `H::parse` would refuse it.
        let count = optional.number_of_rva_and_sizes().min(pe::IMAGE_NUMBEROF_DIRECTORY_ENTRIES as u32);
        let directories = DataDirectories::parse(rest, count)?;
        if let Some((start, size)) = directory(directories, pe::IMAGE_DIRECTORY_ENTRY_SECURITY) {
            file.part("the signature", start.into(), size.into())?;
        }
        let machine = header.machine.get(LE);
        let mut image =
            Image::new("pe", headers.is_type_64(), Endianness::Little, processor(machine), machine.0.into());
        image.base = Address::new(optional.image_base());
        image.entry = Some(optional.address_of_entry_point()).filter(|&it| it != 0).map(|it| image.base.plus(it));

        at_most(MAX_MAPPINGS, header.number_of_sections.get(LE).into(), "sections")?;
        for (number, section) in (1..).zip(headers.sections(file, optional_start + optional_size)?.iter()) {
            let offset = section.pointer_to_raw_data.get(LE).into();
            let raw_size = if offset == 0 { 0 } else { section.size_of_raw_data.get(LE).into() };
            let bytes = file.part(&format!("section {number}"), offset, raw_size)?;
            let address = image.base.plus(section.virtual_address.get(LE));
            let size = Some(section.virtual_size.get(LE).into()).filter(|&size| size != 0).unwrap_or(raw_size);
            let writable = section.characteristics.get(LE).contains(pe::IMAGE_SCN_MEM_WRITE);
            image.map(bytes.up_to(0, size), address, size, writable)?;
            image.sections.push(Section {
                name: name_of(file, header, section)?,
                segment: None,
                address,
                size,
                offset,
            });
        }
        let loaded_headers = file.up_to(0, optional.size_of_headers().into());
        image.map(loaded_headers, image.base, loaded_headers.size(), false)?;
        Ok(Pe { file, image, directories, width: PhantomData })
    }

    /// The bytes from a relative address to the end of its section. Each pointer of a table is followed by itself,
    /// since the loader lets it lead anywhere, while `object` would read one whole section and look only there.
    fn at(&self, address: impl Into<u64>) -> Result<File<'a>> {
        let address = address.into();
        match self.image.extent_at(self.image.base.plus(address)) {
            Some((offset, size)) if address != 0 => Ok(self.file.up_to(offset, size)),
            _ => Err(damaged(format!("an import or export table points to {address:#x}, in no section"))),
        }
    }

    fn list_at(&self, address: u32) -> Result<&'a [u8]> {
        self.at(address)?.up_to(0, MAX_LIST).bytes()
    }

    fn array_at<T: object::Pod>(&self, address: U32<LE>, count: U32<LE>) -> Result<&'a [T]> {
        if count.get(LE) == 0 {
            Ok(&[])
        } else {
            self.at(address.get(LE))?.table("an export table", 0, count.get(LE).into())
        }
    }

    fn add_library(&self, imports: &mut Imports, name: u32, thunks: u32) -> Result<()> {
        self.file.count(1)?;
        let library = self.at(name)?.name(0)?;
        let mut thunks = ImportTable::new(self.list_at(thunks)?, thunks, thunks).thunks(thunks)?;
        while let Some(thunk) = thunks.next::<H>()? {
            self.file.count(1)?;
            // A name follows a hint of two bytes.
            let name =
                if thunk.is_ordinal() { format!("#{}", thunk.ordinal()) } else { self.at(thunk.raw())?.name(2)? };
            imports.symbols.push(Import { name, library: Some(self.file.keep(&library)?) });
        }
        imports.libraries.push(library);
        Ok(())
    }
}

impl<H: ImageNtHeaders> Binary for Pe<'_, H> {
    fn image(&self) -> &Image {
        &self.image
    }

    fn imports(&self) -> Result<Imports> {
        let mut imports = Imports::default();
        if let Some((start, _)) = directory(self.directories, pe::IMAGE_DIRECTORY_ENTRY_IMPORT) {
            for library in ImportTable::new(self.list_at(start)?, start, start).descriptors()? {
                let library = library?;
                // Some linkers leave out the look-up table, of which the address table starts as a copy.
                let lookup = Some(library.original_first_thunk.get(LE)).filter(|&address| address != 0);
                self.add_library(&mut imports, library.name.get(LE), lookup.unwrap_or(library.first_thunk.get(LE)))?;
            }
        }
        if let Some((start, _)) = directory(self.directories, pe::IMAGE_DIRECTORY_ENTRY_DELAY_IMPORT) {
            for library in DelayLoadImportTable::new(self.list_at(start)?, start, start).descriptors()? {
                let library = library?;
                self.add_library(&mut imports, library.dll_name_rva.get(LE), library.import_name_table_rva.get(LE))?;
            }
        }
        Ok(imports)
    }

    fn exports(&self) -> Result<Vec<Export>> {
        let Some((start, size)) = directory(self.directories, pe::IMAGE_DIRECTORY_ENTRY_EXPORT) else {
            return Ok(vec![]);
        };
        let table: &pe::ImageExportDirectory = self.at(start)?.entry("the export table", 0)?;
        let addresses: &[U32<LE>] = self.array_at(table.address_of_functions, table.number_of_functions)?;
        let slots: &[U16<LE>] = self.array_at(table.address_of_name_ordinals, table.number_of_names)?;
        let mut names = BTreeMap::<usize, Vec<String>>::new();
        for (slot, name) in slots.iter().zip(self.array_at::<U32<LE>>(table.address_of_names, table.number_of_names)?) {
            addresses.get(usize::from(slot.get(LE))).ok_or_else(|| damaged("an exported name has no address"))?;
            names.entry(slot.get(LE).into()).or_default().push(self.at(name.get(LE))?.name(0)?);
        }
        let mut exports = vec![];
        for (slot, address) in addresses.iter().map(|it| it.get(LE)).enumerate().filter(|&(_, address)| address != 0) {
            let is_forwarded = address.checked_sub(start).is_some_and(|inside| inside < size);
            let offset = if is_forwarded { None } else { self.image.offset_of(self.image.base.plus(address)) };
            let by_ordinal = || vec![format!("#{}", u64::from(table.base.get(LE)) + slot as u64)];
            exports
                .extend(names.remove(&slot).unwrap_or_else(by_ordinal).into_iter().map(|name| Export { name, offset }));
        }
        Ok(exports)
    }
}

/// Where a table starts, and its size.
fn directory(directories: DataDirectories, index: usize) -> Option<(u32, u32)> {
    directories.get(index).map(pe::ImageDataDirectory::address_range)
}

/// A long name is kept with those of the symbols, which follow the symbols themselves.
fn name_of(file: File, header: &pe::ImageFileHeader, section: &pe::ImageSectionHeader) -> Result<String> {
    let (symbols, count) = (header.pointer_to_symbol_table.get(LE), header.number_of_symbols.get(LE));
    match section.name_offset() {
        Ok(Some(offset)) if symbols != 0 => {
            file.name(u64::from(symbols) + u64::from(count) * pe::IMAGE_SIZEOF_SYMBOL as u64 + u64::from(offset))
        }
        _ => file.keep(section.raw_name()),
    }
}

fn processor(machine: pe::Machine) -> Option<&'static str> {
    Some(match machine {
        pe::IMAGE_FILE_MACHINE_AMD64 => "x86-64",
        pe::IMAGE_FILE_MACHINE_ARM | pe::IMAGE_FILE_MACHINE_ARMNT | pe::IMAGE_FILE_MACHINE_THUMB => "arm",
        pe::IMAGE_FILE_MACHINE_ARM64 => "arm64",
        pe::IMAGE_FILE_MACHINE_I386 => "x86",
        pe::IMAGE_FILE_MACHINE_IA64 => "ia64",
        pe::Machine(0x6264) => "loongarch64",
        pe::IMAGE_FILE_MACHINE_RISCV32 => "riscv32",
        pe::IMAGE_FILE_MACHINE_RISCV64 => "riscv64",
        _ => return None,
    })
}
