//! Seeded random numbers, and a record of the arguments made from them.

use std::fmt::Debug;
use std::ops::{Deref, DerefMut};

use fastrand::Rng;

pub struct Dice {
    rng: Rng,
    notes: Option<String>,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), notes: None }
    }

    pub fn taking_notes(self) -> Self {
        Self { notes: Some(String::new()), ..self }
    }

    pub fn notes(&self) -> &str {
        self.notes.as_deref().unwrap_or_default()
    }

    /// Rolls an argument that a failure is to print.
    pub fn noted<T: Debug>(&mut self, name: &str, roll: impl FnOnce(&mut Self) -> T) -> T {
        let value = roll(self);
        if let Some(notes) = &mut self.notes {
            *notes += &format!("\n  {name}: {value:?}");
        }
        value
    }

    /// Rolls an argument once in `count` times.
    pub fn maybe<T: Debug>(
        &mut self,
        count: u32,
        name: &str,
        roll: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        self.one_in(count).then(|| self.noted(name, roll))
    }

    /// Turns an option on once in `count` times.
    pub fn flag(&mut self, count: u32, name: &str) -> bool {
        self.maybe(count, name, |_| true).is_some()
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.u32(..count) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.usize(..choices.len())]
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.f32()
    }

    /// A value in a range or, rarely, one that no sane caller gives.
    pub fn number(&mut self, least: f32, most: f32) -> f32 {
        match self.one_in(200) {
            true => self.pick(&[f32::NAN, f32::INFINITY, f32::MIN, 1e9, -3e6, 1e-40, 0.0]),
            false => self.between(least, most),
        }
    }

    /// Near an end of `i32`, or of any magnitude.
    pub fn extreme(&mut self) -> i32 {
        let (near, any) = (self.i32(0..12), self.i32(..) >> self.u32(..22));
        self.pick(&[i32::MIN + near, i32::MAX - near, any, any])
    }

    pub fn alpha(&mut self) -> u8 {
        let any = self.u8(..);
        self.pick(&[0, 255, 255, 255, 255, 255, 1, 254, 127, 128, any, any, any, any, any, any])
    }
}

impl Deref for Dice {
    type Target = Rng;

    fn deref(&self) -> &Rng {
        &self.rng
    }
}

impl DerefMut for Dice {
    fn deref_mut(&mut self) -> &mut Rng {
        &mut self.rng
    }
}
