//! A board's save, and a watcher's. A board's identity is left out: a loaded reader adopts the next board it meets.

use super::error::{WRONG_CHECKSUM, check_format};
use super::stream::CRC;
use super::{FORMAT, Refusal};
use crate::blackboard::record::{Cursor, Log};
use crate::{Blackboard, Board, Inbox, Watcher};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board")]
struct Saved<V> {
    #[serde(deserialize_with = "known_format")]
    format: u32,
    values: V,
    writes: Writes,
    checksum: u32,
}

#[derive(Serialize, Deserialize)]
struct Writes {
    /// A hash of the keys' names, which says whether `recent` still means the same keys.
    keys: u32,
    count: u32,
    /// The indices of the last keys written, oldest first.
    recent: Inbox<u8, 64>,
}

impl Writes {
    fn checksum(&self) -> u32 {
        let mut sum = CRC.digest();
        let numbers = [self.keys, self.count].into_iter().chain(self.recent.iter().map(|&key| key.into()));
        numbers.for_each(|number| sum.update(&u64::from(number).to_le_bytes()));
        sum.finalize()
    }
}

fn known_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let format = u32::deserialize(deserializer)?;
    check_format(format.into()).map(|()| format).map_err(de::Error::custom)
}

fn hash_of_keys<T: Blackboard>() -> u32 {
    const {
        let (mut sum, mut index) = (CRC.digest(), 0);
        while let Some(key) = T::INFO.key(index) {
            sum.update(key.name.as_bytes());
            sum.update(b" ");
            index += 1;
        }
        sum.finalize()
    }
}

impl<T: Blackboard + Serialize> Serialize for Board<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let record = Log::erase(&self.record);
        let mut writes = Writes { keys: hash_of_keys::<T>(), count: record.count, recent: Inbox::new() };
        let (newer, older) = record.log.split_at(record.count as usize % record.log.len());
        older.iter().chain(newer).try_for_each(|&key| writes.recent.push(key)).map_err(ser::Error::custom)?;
        Saved { format: FORMAT, values: &**self, checksum: writes.checksum(), writes }.serialize(serializer)
    }
}

impl<'de, T: Blackboard + Deserialize<'de>> Deserialize<'de> for Board<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { values, writes, checksum, .. } = Saved::deserialize(deserializer)?;
        if checksum != writes.checksum() {
            return Err(de::Error::custom(Refusal::Damaged { sign: WRONG_CHECKSUM }));
        }
        let mut board = Self::new(values);
        let record = Log::erase_mut(&mut board.record);
        record.count = writes.count.wrapping_sub(writes.recent.len() as u32);
        writes.recent.iter().for_each(|&key| record.write(key.into()));
        // A patch has changed the keys, or the save does not reach as far back as the log does.
        if writes.keys != hash_of_keys::<T>() || writes.recent.len() < record.log.len() {
            record.write_all();
        }
        Ok(board)
    }
}

impl Serialize for Watcher {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.count.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Watcher {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut cursor = Cursor::NEW;
        cursor.count = u32::deserialize(deserializer)?;
        Ok(Self(cursor))
    }
}
