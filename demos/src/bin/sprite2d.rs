//! The `sprite2d` demo.

fn main() -> std::process::ExitCode {
    rasterbob_demos::runner::main::<rasterbob_demos::sprite2d::Flags>()
}
