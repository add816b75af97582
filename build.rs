//! Data files are compiled in, and cargo must also notice one that is added.

fn main() {
    for folder in ["knowledge", "language", "locales", "migrations", "console"]
        .into_iter()
        .filter(|f| std::path::Path::new(f).exists())
    {
        println!("cargo::rerun-if-changed={folder}");
    }
}
