//! The programs of release 647c24a's README and docs, word for word, built against today's crates.
//!
//! They stand for users' programs, so they do not follow the manual when it changes.

mod names;

/// `include!` keeps rustfmt from the programs.
macro_rules! program {
    ($name:ident $(, $test:item)?) => {
        #[allow(clippy::all, dead_code, reason = "the program is frozen, and may only be built")]
        mod $name {
            include!(concat!("programs/", stringify!($name), ".rs"));
            $($test)?
        }
    };
}

macro_rules! run {
    ($($name:ident),*) => {$(
        program!($name, #[test] fn runs() { main().expect("the program succeeds") });
    )*};
}

run!(guide_views, guide_shapes, guide_indices, guide_redraw, embedding_buffer);

// These need files or a display.
program!(readme);
program!(guide_sprites);
program!(guide_game);
program!(embedding_egui);
program!(game_files);
program!(formats);
