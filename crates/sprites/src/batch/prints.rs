//! Prints: 64-bit hashes of all that decides what a command or a piece draws.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::{FixedState, FoldHasher};
use rasterbob_core::{Ink, Inspector, Memory, Mesh, Sprite};

use super::command::{Command, Shape};
use super::frame::Frame;

/// Less than this is hashed sooner than it is looked up.
const LEAST_REMEMBERED: usize = 512;

fn hasher(seed: u64) -> FoldHasher<'static> {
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

/// Makes one frame's prints.
#[derive(Debug, Default)]
pub(super) struct Printer {
    /// Memory whose owner has given it a revision.
    vouched: Vec<(Place, u64)>,
    /// Memory that has been hashed, sorted.
    hashed: Vec<(Place, u64)>,
    textures: Vec<Option<u64>>,
    /// It stands for what a function does, which is never known to be the same.
    frame_number: u64,
}

impl Printer {
    pub(super) fn vouch(&mut self, memory: Memory<'_>, revision: u64) {
        self.vouched.push((Place::of(memory), revision));
    }

    pub(super) fn end_frame(&mut self) {
        self.vouched.clear();
        self.hashed.clear();
        self.textures.clear();
        self.frame_number += 1;
    }

    pub(super) fn commands<I: Ink>(&mut self, frame: Frame<'_, I>, prints: &mut Vec<u64>) {
        self.textures.resize(frame.textures.len(), None);
        let camera = frame.recording.projection.map(|(matrix, viewport)| {
            (<[[f32; 4]; 4]>::from(matrix).map(|column| column.map(f32::to_bits)), viewport)
        });
        let start = hasher(FixedState::default().hash_one(camera));
        prints.clear();
        prints.extend(frame.commands.iter().map(|&command| {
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
            let mut print = self.look(&mesh);
            mesh.inspect_triangles(&mut print);
            return print.finish();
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

    /// One print for each triangle.
    pub(super) fn triangles<I>(&mut self, mesh: &Mesh<'_, I>, prints: &mut [u64]) {
        let (start, mut slots) = (hasher(self.look(mesh).finish()), prints.iter_mut());
        mesh.for_each_triangle(|words| {
            let mut hasher = start.clone();
            words.into_iter().for_each(|word| hasher.write_u64(word));
            slots.next().into_iter().for_each(|slot| *slot = hasher.finish());
        });
    }

    fn look<I>(&mut self, mesh: &Mesh<'_, I>) -> Print<'_> {
        let mut print = Print { hasher: hasher(0), printer: self };
        mesh.inspect_look(&mut print);
        print
    }

    fn texture<I>(&mut self, number: usize, sprite: &Sprite<'_, I>) -> u64 {
        let print = self.textures[number].unwrap_or_else(|| {
            let mut print = Print { hasher: hasher(0), printer: self };
            sprite.inspect(&mut print);
            print.finish()
        });
        *self.textures[number].insert(print)
    }

    fn memory(&mut self, memory: Memory<'_>) -> u64 {
        let place = Place::of(memory);
        if let Some((_, revision)) = self.vouched.iter().find(|(vouched, _)| vouched.holds(place)) {
            return FixedState::default().hash_one((place, revision));
        }
        if memory.bytes.len() < LEAST_REMEMBERED {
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
    let mut hasher = hasher(bytes.len() as u64);
    match len >= pitch {
        true => hasher.write(bytes),
        false => bytes.chunks(pitch).for_each(|row| hasher.write(&row[..len.min(row.len())])),
    }
    hasher.finish()
}

/// A print in the making.
struct Print<'a> {
    hasher: FoldHasher<'static>,
    printer: &'a mut Printer,
}

impl Hasher for Print<'_> {
    fn write(&mut self, bytes: &[u8]) {
        self.hasher.write(bytes);
    }

    fn finish(&self) -> u64 {
        self.hasher.finish()
    }
}

impl Inspector for Print<'_> {
    fn memory(&mut self, memory: Memory<'_>) {
        let print = self.printer.memory(memory);
        self.write_u64(print);
    }

    fn function(&mut self) {
        self.write_u64(self.printer.frame_number);
    }
}
