//! Content hashing: 64 bits of foldhash over all that decides what a command or a piece draws.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::{FixedState, FoldHasher};
use rasterbob_core::{Ink, Inspector, Memory, Mesh, Sprite};

use super::command::{Command, Shape};
use super::frame::Frame;

/// Less than this is hashed sooner than it is looked up.
const MIN_REMEMBERED: usize = 512;

fn seeded(seed: u64) -> FoldHasher<'static> {
    FixedState::with_seed(seed).build_hasher()
}

/// Where some memory lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Place {
    start: usize,
    end: usize,
    pitch: usize,
    row: usize,
}

impl Place {
    fn of(Memory { bytes, pitch, len }: Memory<'_>) -> Self {
        let start = bytes.as_ptr().addr();
        Self { start, end: start + bytes.len(), pitch, row: len }
    }

    /// What lies between its rows belongs to others.
    fn holds(self, other: Self) -> bool {
        let in_rows = || {
            other.pitch == self.pitch
                && (other.start - self.start) % self.pitch + other.row <= self.row
        };
        self.start <= other.start && other.end <= self.end && (self.row >= self.pitch || in_rows())
    }
}

/// Hashes one frame's commands, and each texture at most once.
#[derive(Debug, Default)]
pub(super) struct FrameHasher {
    /// Memory whose owner has given it a revision.
    vouched: Vec<(Place, u64)>,
    /// Memory that has been hashed, sorted.
    hashed: Vec<(Place, u64)>,
    textures: Vec<Option<u64>>,
    /// It stands for what a function does, which is never known to be the same.
    frame_number: u64,
}

impl FrameHasher {
    pub(super) fn vouch(&mut self, memory: Memory<'_>, revision: u64) {
        self.vouched.push((Place::of(memory), revision));
    }

    pub(super) fn end_frame(&mut self) {
        self.vouched.clear();
        self.hashed.clear();
        self.textures.clear();
        self.frame_number += 1;
    }

    pub(super) fn commands<I: Ink>(&mut self, frame: Frame<'_, I>, hashes: &mut Vec<u64>) {
        self.textures.resize(frame.textures.len(), None);
        let camera = frame.recording.projection.map(|(matrix, viewport)| {
            (<[[f32; 4]; 4]>::from(matrix).map(|column| column.map(f32::to_bits)), viewport)
        });
        let start = seeded(FixedState::default().hash_one(camera));
        hashes.clear();
        hashes.extend(frame.commands.iter().map(|&command| {
            let (number, mut hasher) = (command.texture.0 as usize, start.clone());
            match self.textures.get(number) {
                Some(&Some(texture)) if command.is_plain() => {
                    (texture, command.at).hash(&mut hasher);
                    hasher.finish()
                }
                _ => self.command(frame, command, hasher),
            }
        }));
    }

    #[inline(never)]
    fn command<I: Ink>(
        &mut self,
        frame: Frame<'_, I>,
        command: Command,
        mut hasher: FoldHasher<'static>,
    ) -> u64 {
        if let Some(mesh) = frame.mesh(command) {
            let mut hash = self.paint(&mesh);
            mesh.inspect_triangles(&mut hash);
            return hash.finish();
        }
        let number = command.texture.0 as usize;
        let texture = frame.textures.get(number).map_or(0, |sprite| self.texture(number, sprite));
        (texture, command.at).hash(&mut hasher);
        if let Some(detail) = frame.recording.detail(command) {
            let kind = core::mem::discriminant(&detail.shape);
            (kind, detail.part, detail.flip, detail.tint).hash(&mut hasher);
            match detail.shape {
                Shape::Transformed(transform) => transform.inspect(&mut hasher),
                Shape::Fill(rect, paint) => (rect, paint).hash(&mut hasher),
                // These meshes have lost their textures, and draw nothing.
                Shape::Blit | Shape::Mesh { .. } | Shape::Lent(_) => {}
            }
        }
        hasher.finish()
    }

    /// One hash for each triangle.
    pub(super) fn triangles<I>(&mut self, mesh: &Mesh<'_, I>, hashes: &mut [u64]) {
        let (start, mut slots) = (seeded(self.paint(mesh).finish()), hashes.iter_mut());
        mesh.for_each_triangle(|words| {
            let mut hasher = start.clone();
            words.into_iter().for_each(|word| hasher.write_u64(word));
            slots.next().into_iter().for_each(|slot| *slot = hasher.finish());
        });
    }

    fn paint<I>(&mut self, mesh: &Mesh<'_, I>) -> PaintHasher<'_> {
        let mut hash = PaintHasher { hasher: seeded(0), frame: self };
        mesh.inspect_paint(&mut hash);
        hash
    }

    fn texture<I>(&mut self, number: usize, sprite: &Sprite<'_, I>) -> u64 {
        let hash = self.textures[number].unwrap_or_else(|| {
            let mut hash = PaintHasher { hasher: seeded(0), frame: self };
            sprite.inspect(&mut hash);
            hash.finish()
        });
        *self.textures[number].insert(hash)
    }

    fn memory(&mut self, memory: Memory<'_>) -> u64 {
        let place = Place::of(memory);
        if let Some((_, revision)) = self.vouched.iter().find(|(vouched, _)| vouched.holds(place)) {
            return FixedState::default().hash_one((place, revision));
        }
        if memory.bytes.len() < MIN_REMEMBERED {
            return hash_rows(memory);
        }
        let at = self.hashed.binary_search_by_key(&place, |known| known.0).unwrap_or_else(|at| {
            self.hashed.insert(at, (place, hash_rows(memory)));
            at
        });
        self.hashed[at].1
    }
}

fn hash_rows(Memory { bytes, pitch, len }: Memory<'_>) -> u64 {
    let mut hasher = seeded(bytes.len() as u64);
    match len >= pitch {
        true => hasher.write(bytes),
        false => bytes.chunks(pitch).for_each(|row| hasher.write(&row[..len.min(row.len())])),
    }
    hasher.finish()
}

/// Hashes a sprite or a mesh, with the memory that it borrows.
struct PaintHasher<'a> {
    hasher: FoldHasher<'static>,
    frame: &'a mut FrameHasher,
}

impl Hasher for PaintHasher<'_> {
    fn write(&mut self, bytes: &[u8]) {
        self.hasher.write(bytes);
    }

    fn finish(&self) -> u64 {
        self.hasher.finish()
    }
}

impl Inspector for PaintHasher<'_> {
    fn memory(&mut self, memory: Memory<'_>) {
        let hash = self.frame.memory(memory);
        self.write_u64(hash);
    }

    fn function(&mut self) {
        self.write_u64(self.frame.frame_number);
    }
}
