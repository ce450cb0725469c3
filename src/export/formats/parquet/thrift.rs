//! Writes Thrift's compact protocol, in which Parquet keeps its page headers and its footer.

/// A value with the number of its type on the wire.
#[derive(Clone)]
pub struct Thrift {
    kind: u8,
    bytes: Vec<u8>,
}

const I32: u8 = 5;
const I64: u8 = 6;
const BINARY: u8 = 8;
const LIST: u8 = 9;
const STRUCT: u8 = 12;

/// Ends a struct.
const STOP: u8 = 0;

/// In place of a list's length: it follows as a varint.
const LONG_LIST: usize = 15;

/// Numbers are signed, with the sign in their lowest bit. None of Parquet's is negative.
impl Thrift {
    pub fn i32(number: usize) -> Thrift {
        Thrift { kind: I32, bytes: varint(number << 1) }
    }

    pub fn i64(number: u64) -> Thrift {
        Thrift { kind: I64, bytes: varint64(number << 1) }
    }

    pub fn binary(content: impl AsRef<[u8]>) -> Thrift {
        let mut bytes = varint(content.as_ref().len());
        bytes.extend_from_slice(content.as_ref());
        Thrift { kind: BINARY, bytes }
    }

    /// Items of one type. An empty list is taken to be of structs.
    pub fn list(items: &[Thrift]) -> Thrift {
        let item_kind = items.first().map_or(STRUCT, |item| item.kind);
        let mut bytes = vec![(items.len().min(LONG_LIST) as u8) << 4 | item_kind];
        if items.len() >= LONG_LIST {
            bytes.extend(varint(items.len()));
        }
        items.iter().for_each(|item| bytes.extend_from_slice(&item.bytes));
        Thrift { kind: LIST, bytes }
    }

    /// Fields with their ids, which must rise by at most 15 from one to the next.
    pub fn record(fields: &[(u8, Thrift)]) -> Thrift {
        let mut bytes = Vec::new();
        let mut last_id = 0;
        for (id, field) in fields {
            assert!((1..=15).contains(&(id - last_id)));
            bytes.push((id - last_id) << 4 | field.kind);
            bytes.extend_from_slice(&field.bytes);
            last_id = *id;
        }
        bytes.push(STOP);
        Thrift { kind: STRUCT, bytes }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// Seven bits a byte, lowest first, with the top bit set in every byte but the last.
pub fn varint(number: usize) -> Vec<u8> {
    varint64(number as u64)
}

fn varint64(mut number: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_have_the_protocols_bytes() {
        let fields = [(1, Thrift::i32(150)), (4, Thrift::list(&[Thrift::binary("ab")])), (5, Thrift::i64(1))];
        assert_eq!(Thrift::record(&fields).bytes(), [0x15, 0xac, 2, 0x39, 0x18, 2, b'a', b'b', 0x16, 2, 0]);
        assert_eq!(Thrift::list(&vec![Thrift::i32(0); 14]).bytes()[..2], [0xe5, 0]);
        assert_eq!(Thrift::list(&vec![Thrift::i32(0); 15]).bytes()[..3], [0xf5, 15, 0]);
    }
}
