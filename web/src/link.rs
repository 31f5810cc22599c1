//! A demo and its settings, written as in `faces?count=1000&depth=8`.

use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::{Result, anyhow, bail};
use rasterbob_scenes::values::parse_size;
use rasterbob_scenes::{Choice, Setup};

use crate::within_limit;

/// A link that is being read. Each reader gives a setting's value, if the link has it.
#[derive(Debug)]
pub struct Link<'a> {
    demo: &'a str,
    query: &'a str,
    /// The names that have been asked for.
    known: Vec<&'static str>,
}

impl<'a> Link<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let (demo, query) = text.split_once('?').unwrap_or((text, ""));
        Self { demo, query, known: Vec::new() }
    }

    /// # Errors
    /// If `read` refuses the value.
    pub fn get<T, E: Display>(
        &mut self,
        name: &'static str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>> {
        self.known.push(name);
        let text = self.settings().find_map(|(key, text)| (key == name).then_some(text));
        let read = |text| read(text).map_err(|why| anyhow!("{name} cannot be {text}: {why}"));
        text.map(read).transpose()
    }

    /// # Errors
    /// If the value is not a whole number in the range.
    pub fn whole(&mut self, name: &'static str, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        self.get(name, |text| {
            let number = text.parse().ok().filter(|number| range.contains(number));
            let (least, most) = (range.start(), range.end());
            number.ok_or_else(|| format!("expected a whole number from {least} to {most}"))
        })
    }

    /// # Errors
    /// If the value is none of the alternatives.
    pub fn choice<T: Choice>(&mut self, name: &'static str) -> Result<Option<T>> {
        let names = Vec::from_iter(T::ALTERNATIVES.iter().map(|one| one.name)).join(" or ");
        self.get(name, |text| T::named(text).ok_or_else(|| format!("expected {names}")))
    }

    /// Whether a setting whose flag takes no value is on.
    ///
    /// # Errors
    /// If it has a value other than `true`.
    pub fn switch(&mut self, name: &'static str) -> Result<bool> {
        let on =
            |text: &str| (text == "true").then_some(()).ok_or("give it alone, or leave it out");
        Ok(self.get(name, on)?.is_some())
    }

    /// The settings that every demo has.
    ///
    /// # Errors
    /// If one is wrong.
    pub fn setup(&mut self) -> Result<Setup> {
        let size = self.get("size", |text| parse_size(text).and_then(within_limit))?;
        let seed = self.whole("seed", 0..=u64::MAX)?;
        Ok(Setup::new(size, seed.unwrap_or(Setup::default().seed)))
    }

    /// Fails if the link has a setting that nothing has asked for.
    pub(crate) fn finish(&self) -> Result<()> {
        if let Some((name, _)) = self.settings().find(|(name, _)| !self.known.contains(name)) {
            bail!(
                "{} has no setting {name} on this page; it has {}",
                self.demo,
                self.known.join(", ")
            );
        }
        Ok(())
    }

    fn settings(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.query.split('&').filter_map(|setting| setting.split_once('='))
    }
}
