//! Data files are compiled in, and cargo must also notice one that is added.

fn main() {
    for folder in ["knowledge", "locales"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
