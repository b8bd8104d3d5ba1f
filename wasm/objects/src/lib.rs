//! Reads ELF, PE and Mach-O for Assay. `src/facts/binaries/objects.ts` is the only caller.
//!
//! The host cannot read a file while a call runs, and a file may be larger than memory. So the host reserves the one
//! buffer, writes there the pieces of the file that it has, and asks a question. The answer is a `Result` in JSON, ended
//! by a zero. If it names a missing piece, the host reads that and asks again. Nothing is kept between questions.

mod elf;
mod elf_symbols;
mod file;
mod image;
mod macho;
mod pe;

use file::{File, Pieces, Result};
use image::Binary;
use object::macho::{FatArch32, FatArch64};
use serde::Serialize;
use std::cell::Cell;

thread_local! {
    static BUFFER: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// Makes room for `size` bytes of input, and returns their address. `Pieces::parse` describes them.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(size: usize) -> *const u8 {
    hand_over(vec![0; size])
}

/// The headers of each image in the file. None if the file starts with no magic number that is known here.
#[unsafe(no_mangle)]
pub extern "C" fn images() -> *const u8 {
    answer(|binaries| Ok(binaries.iter().map(|binary| binary.image().clone()).collect::<Vec<_>>()))
}

/// What one of those images imports.
#[unsafe(no_mangle)]
pub extern "C" fn imports(index: usize) -> *const u8 {
    answer(|binaries| binaries[index].imports())
}

/// What one of those images exports.
#[unsafe(no_mangle)]
pub extern "C" fn exports(index: usize) -> *const u8 {
    answer(|binaries| binaries[index].exports())
}

fn answer<T: Serialize>(question: impl Fn(&[Box<dyn Binary + '_>]) -> Result<T>) -> *const u8 {
    let input = BUFFER.take();
    let pieces = Pieces::parse(&input);
    let result = open(pieces.file()).and_then(|binaries| question(&binaries));
    let mut json = serde_json::to_vec(&pieces.missing().map_or(result, Err)).expect("every answer can be JSON");
    json.push(0);
    hand_over(json)
}

fn hand_over(mut bytes: Vec<u8>) -> *const u8 {
    let address = bytes.as_mut_ptr();
    BUFFER.set(bytes);
    address
}

fn open(file: File<'_>) -> Result<Vec<Box<dyn Binary + '_>>> {
    match file.table::<u8>("the magic number", 0, file.size().min(4))? {
        b"\x7fELF" => Ok(vec![elf::open(file)?]),
        [b'M', b'Z', ..] => Ok(vec![pe::open(file)?]),
        [0xfe, 0xed, 0xfa, 0xce | 0xcf] | [0xce | 0xcf, 0xfa, 0xed, 0xfe] => Ok(vec![macho::open(file)?]),
        [0xca, 0xfe, 0xba, 0xbe] => macho::open_fat::<FatArch32>(file),
        [0xca, 0xfe, 0xba, 0xbf] => macho::open_fat::<FatArch64>(file),
        _ => Ok(vec![]),
    }
}
