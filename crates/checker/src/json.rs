//! Reads JSON strictly, for every format.
//!
//! serde alone is lenient: it takes an array for an object, `{"min": null}` for `"min"`, and the last of a repeated key.
//! So a file must also be what its contents would be written as, up to spacing, escapes and the order of keys.

use std::fmt;
use std::hash::{BuildHasher, Hash};

use foldhash::HashSet;
use foldhash::quality::FixedState;
use serde::de::{DeserializeOwned, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// The contents of `file`, if it spells them as the specification does.
pub(crate) fn read<T: Serialize + DeserializeOwned>(file: &[u8]) -> serde_json::Result<T> {
    let (spelling, contents) = (serde_json::from_slice::<Spelling>(file)?, serde_json::from_slice(file)?);
    if spelling != serde_json::from_slice(&serde_json::to_vec(&contents)?)? {
        return Err(Error::custom("a field is not of the JSON type that the format gives it"));
    }
    Ok(contents)
}

/// A hash of a JSON value. No statement rests on it: the contents are checked however they are spelled.
#[derive(PartialEq)]
struct Spelling(u64);

fn spelling(parts: impl Hash) -> Spelling {
    Spelling(FixedState::default().hash_one(parts))
}

impl<'de> Deserialize<'de> for Spelling {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(0))
    }
}

impl<'de> Visitor<'de> for Spelling {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an integer, a string, an array or an object")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(spelling('n'))
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Self, E> {
        Ok(spelling(('b', truth)))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self, E> {
        Ok(Self(number))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self, E> {
        Ok(spelling(('-', number)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(spelling(('"', text)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        let mut array = spelling('[');
        while let Some(Self(item)) = items.next_element()? {
            array = spelling((array.0, item));
        }
        Ok(array)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self, A::Error> {
        let (mut keys, mut unordered) = (HashSet::default(), 0);
        while let Some(key) = entries.next_key::<String>()? {
            unordered ^= spelling((&key, entries.next_value::<Self>()?.0)).0;
            if let Some(key) = keys.replace(key) {
                return Err(Error::custom(format_args!("the key {key:?} is repeated")));
            }
        }
        Ok(spelling(('{', unordered)))
    }
}
