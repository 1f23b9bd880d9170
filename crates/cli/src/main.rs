//! The `rasterbox` program.

fn main() -> std::process::ExitCode {
    rasterbox_cli::main()
}
