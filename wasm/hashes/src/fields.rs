//! The one encoding of all input: little-endian `u32` numbers, and fields that start with their length.

/// Takes numbers and fields off the front of some bytes. As an iterator, it yields fields.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn number(&mut self) -> usize {
        let (number, rest) = self.0.split_first_chunk().expect("a number");
        self.0 = rest;
        u32::from_le_bytes(*number) as usize
    }

    pub fn field(&mut self) -> &'a [u8] {
        let size = self.number();
        self.0.split_off(..size).expect("a whole field")
    }
}

impl<'a> Iterator for Reader<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<Self::Item> {
        (!self.0.is_empty()).then(|| self.field())
    }
}

pub fn write_field(to: &mut Vec<u8>, field: &[u8]) {
    to.extend((field.len() as u32).to_le_bytes());
    to.extend(field);
}

pub fn write_hex(to: &mut Vec<u8>, bytes: &[u8]) {
    let digit = |half: u8| b"0123456789abcdef"[usize::from(half)];
    to.extend(bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]));
}
