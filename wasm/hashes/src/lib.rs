//! Hashing for Assay. `src/snapshot/hashing/` is the only caller, and `docs/hashes.md` specifies the bytes.
//!
//! The host reserves the one buffer, writes its input there, calls a function, and reads the result from where that
//! function says. Numbers are little-endian `u32`s, a field is a number and that many bytes, and hashes are in hex.

mod components;
mod cones;
mod fields;
mod stream;

use fields::{Reader, write_hex};
use std::cell::RefCell;
use stream::Stream;

thread_local! {
    static INPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static OUTPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static STREAM: RefCell<Stream> = RefCell::new(Stream::new(0));
}

/// Makes room for `size` bytes of input, keeping what is there, and returns their address.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(size: usize) -> *mut u8 {
    INPUT.with_borrow_mut(|input| {
        input.resize(size.max(input.len()), 0);
        input.as_mut_ptr()
    })
}

/// Hashes the input. `Stream::new` numbers the algorithms.
#[unsafe(no_mangle)]
pub extern "C" fn hash(algorithm: u32, size: usize) -> *const u8 {
    let mut stream = Stream::new(algorithm);
    INPUT.with_borrow(|input| stream.update(&input[..size]));
    answer([stream.digest()])
}

/// Hashes each field of the input by itself, with BLAKE3.
#[unsafe(no_mangle)]
pub extern "C" fn hash_each(size: usize) -> *const u8 {
    INPUT.with_borrow(|input| answer(Reader(&input[..size]).map(|field| *blake3::hash(field).as_bytes())))
}

/// Hashes each node's cone. `cones::Graph::read` describes the input.
#[unsafe(no_mangle)]
pub extern "C" fn hash_cones(size: usize) -> *const u8 {
    INPUT.with_borrow(|input| answer(cones::Graph::read(Reader(&input[..size])).cone_hashes()))
}

/// The address of the stream's state. It holds no pointers, so the host keeps many streams by copying it out and in.
#[unsafe(no_mangle)]
pub extern "C" fn stream_state() -> *mut Stream {
    STREAM.with(RefCell::as_ptr)
}

/// How many bytes the stream's state takes.
#[unsafe(no_mangle)]
pub extern "C" fn stream_state_size() -> usize {
    size_of::<Stream>()
}

/// Starts the stream again.
#[unsafe(no_mangle)]
pub extern "C" fn stream_reset(algorithm: u32) {
    STREAM.set(Stream::new(algorithm));
}

/// Adds the input to the stream.
#[unsafe(no_mangle)]
pub extern "C" fn stream_update(size: usize) {
    INPUT.with_borrow(|input| STREAM.with_borrow_mut(|stream| stream.update(&input[..size])));
}

/// The hash of the stream so far.
#[unsafe(no_mangle)]
pub extern "C" fn stream_digest() -> *const u8 {
    answer([STREAM.with_borrow(Stream::digest)])
}

fn answer(hashes: impl IntoIterator<Item = impl AsRef<[u8]>>) -> *const u8 {
    OUTPUT.with_borrow_mut(|output| {
        output.clear();
        hashes.into_iter().for_each(|hash| write_hex(output, hash.as_ref()));
        output.as_ptr()
    })
}
