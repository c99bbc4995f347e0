//! The `skyhop` command.

fn main() -> std::process::ExitCode {
    skyhop::cli::main()
}
