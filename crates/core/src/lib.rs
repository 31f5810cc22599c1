//! The drawing core of rasterbob.
