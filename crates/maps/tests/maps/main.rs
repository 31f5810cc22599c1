//! Maps, through the public interface. The comparisons with Tiled's own `tmxrasterizer` need Debian's
//! package `tiled`, and so are ignored unless asked for.

mod drawing;
mod loading;
mod support;
mod tmxrasterizer;
