//! Pixels of less than a byte.

/// Gives each value of 1, 2, 4 or 8 `bits` a byte of its own. A byte's high bits come first.
pub(crate) fn unpack(packed: &[u8], bits: u8, values: &mut [u8]) {
    if bits == 8 {
        return values.copy_from_slice(&packed[..values.len()]);
    }
    for (group, byte) in values.chunks_mut(usize::from(8 / bits)).zip(packed) {
        for (value, place) in group.iter_mut().zip(0..) {
            *value = byte << (place * bits) >> (8 - bits);
        }
    }
}

/// Makes each value from its `bits` bits in every plane. The first plane has the lowest.
pub(crate) fn merge_planes(planes: &[u8], plane_len: usize, bits: u8, values: &mut [u8]) {
    let mut part = vec![0; values.len()];
    values.fill(0);
    for (plane, number) in planes.chunks(plane_len).zip(0..) {
        unpack(plane, bits, &mut part);
        values.iter_mut().zip(&part).for_each(|(value, part)| *value |= part << (number * bits));
    }
}
