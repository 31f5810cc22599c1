//! The `vortex` demo.

fn main() -> std::process::ExitCode {
    rasterbob_demos::runner::main::<rasterbob_demos::vortex::Flags>()
}
