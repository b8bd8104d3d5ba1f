//! BLAKE3 is Assay's own hash. SHA-1 and SHA-256 only serve to recognise what git and Git LFS have stored.

use sha1::{Digest, Sha1};
use sha2::Sha256;

#[expect(clippy::large_enum_variant, reason = "the host copies the state, so it must hold no pointer")]
pub enum Stream {
    Blake3(blake3::Hasher),
    Sha1(Sha1),
    Sha256(Sha256),
}

impl Stream {
    pub fn new(algorithm: u32) -> Self {
        match algorithm {
            0 => Self::Blake3(blake3::Hasher::new()),
            1 => Self::Sha1(Sha1::new()),
            2 => Self::Sha256(Sha256::new()),
            _ => panic!("unknown algorithm"),
        }
    }

    pub fn update(&mut self, bytes: &[u8]) {
        match self {
            Self::Blake3(state) => _ = state.update(bytes),
            Self::Sha1(state) => state.update(bytes),
            Self::Sha256(state) => state.update(bytes),
        }
    }

    pub fn digest(&self) -> Vec<u8> {
        match self {
            Self::Blake3(state) => state.finalize().as_bytes().to_vec(),
            Self::Sha1(state) => state.clone().finalize().to_vec(),
            Self::Sha256(state) => state.clone().finalize().to_vec(),
        }
    }
}
