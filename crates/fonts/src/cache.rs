//! A map within a bound on memory, which forgets what has not been used lately.
//!
//! Entries are kept in two generations. A use moves an old one to the young, and when the young
//! fill half the bound, the old are dropped and the young take their place.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::hash::Hash;
use std::mem;

use foldhash::fast::RandomState;

/// What a key or a value holds on the heap.
pub(crate) trait Weigh {
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl Weigh for Vec<u8> {
    fn heap_bytes(&self) -> usize {
        self.capacity()
    }
}

pub(crate) struct Cache<K, V> {
    young: HashMap<K, V, RandomState>,
    old: HashMap<K, V, RandomState>,
    young_bytes: usize,
    limit: usize,
}

impl<K: Hash + Eq + Weigh, V: Weigh> Cache<K, V> {
    /// A table is at least 7/16 full, and has a byte beside each slot.
    const SLOT: usize = (size_of::<(K, V)>() + 1) * 16 / 7 + 1;

    pub(crate) fn new(limit: usize) -> Self {
        Self { young: HashMap::default(), old: HashMap::default(), young_bytes: 0, limit }
    }

    /// Lends `then` the value of a key, which `make` gives if it is not kept.
    #[inline(always)]
    pub(crate) fn with<Q: Hash + Eq + ToOwned<Owned = K> + ?Sized, R>(
        &mut self,
        key: &Q,
        make: impl FnOnce() -> V,
        then: impl FnOnce(&V) -> R,
    ) -> R
    where
        K: Borrow<Q>,
    {
        if let Some(value) = self.young.get(key) {
            return then(value);
        }
        let (key, value) = self.old.remove_entry(key).unwrap_or_else(|| (key.to_owned(), make()));
        let result = then(&value);
        self.insert(key, value);
        result
    }

    #[inline(never)]
    fn insert(&mut self, key: K, value: V) {
        let bytes = Self::SLOT + key.heap_bytes() + value.heap_bytes();
        if bytes > self.limit / 2 {
            return;
        }
        if self.young_bytes + bytes > self.limit / 2 {
            (self.old, self.young_bytes) = (mem::take(&mut self.young), 0);
        }
        self.young_bytes += bytes;
        self.young.insert(key, value);
    }
}
