//! Maps, through the public interface. The comparisons with Tiled's own `tmxrasterizer` need Debian's
//! package `tiled`, and so are ignored unless asked for.

mod drawing;
mod faults;
mod json;
mod limits;
mod loading;
mod support;
mod text;
mod tmxrasterizer;
