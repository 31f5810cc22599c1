//! The value of `--keys`: which keys are held in which ticks.

use std::str::FromStr;

use anyhow::{Context, Result};
use rasterbob::window::Key;

#[derive(Clone, Debug, Default)]
pub(super) struct Script {
    steps: Vec<Step>,
}

#[derive(Clone, Debug)]
struct Step {
    held: Vec<Key>,
    /// The first tick after it.
    end: u64,
}

impl Script {
    /// The number of ticks, unless there are none.
    pub(super) fn length(&self) -> Option<u64> {
        self.steps.last().map(|step| step.end).filter(|&end| end > 0)
    }

    pub(super) fn held_at(&self, tick: u64) -> &[Key] {
        let current = self.steps.partition_point(|step| step.end <= tick);
        self.steps.get(current).map_or(&[], |step| &step.held)
    }
}

impl FromStr for Script {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (mut steps, mut end) = (Vec::new(), 0);
        for step in text.split(',').map(str::trim).filter(|step| !step.is_empty()) {
            let (names, ticks) = step
                .split_once(':')
                .and_then(|(names, ticks)| Some((names, ticks.trim().parse::<u32>().ok()?)))
                .with_context(|| format!("'{step}' is not a key and its ticks, like right:120"))?;
            let names = names.split('+').map(str::trim);
            let held = names.filter(|name| !name.eq_ignore_ascii_case("none")).map(str::parse);
            end += u64::from(ticks);
            steps.push(Step { held: held.collect::<Result<_, _>>()?, end });
        }
        Ok(Self { steps })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_step_lasts_its_ticks_and_then_nothing_is_held() {
        let script: Script = "right:2,none:1,down:0, Left+UP : 1,".parse().unwrap();
        let held: Vec<_> = (0..5).map(|tick| script.held_at(tick)).collect();
        assert_eq!(held, [&[Key::Right][..], &[Key::Right], &[], &[Key::Left, Key::Up], &[]]);
        assert_eq!(script.length(), Some(4));
    }
}
