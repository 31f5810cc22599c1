//! A demo and its settings, written as in `faces?count=1000&depth=8`.

use std::str::FromStr;

use anyhow::{Context, Result};
use rasterbob_scenes::Choice;

pub(crate) struct Link<'a> {
    pub(crate) demo: &'a str,
    query: &'a str,
}

impl<'a> Link<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let (demo, query) = text.split_once('?').unwrap_or((text, ""));
        Self { demo, query }
    }

    /// A setting, if the link has it. It is an error if `read` makes nothing of it.
    pub(crate) fn get<T>(&self, name: &str, read: fn(&str) -> Option<T>) -> Result<Option<T>> {
        let mut settings = self.query.split('&').filter_map(|setting| setting.split_once('='));
        let text = settings.find_map(|(key, text)| (key == name).then_some(text));
        text.map(|text| read(text).with_context(|| format!("{name} cannot be {text}"))).transpose()
    }

    pub(crate) fn parsed<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.get(name, |text| text.parse().ok())
    }

    pub(crate) fn choice<T: Choice>(&self, name: &str) -> Result<Option<T>> {
        self.get(name, T::named)
    }
}
