//! The file of channels and standing watches.

use aif_agent::{btp::Bindings, domain::WatchSetup, settings::Env, watch};

pub fn read(bytes: impl AsRef<[u8]>) -> Result<WatchSetup, Vec<String>> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let variables = [("AIF_WATCHES", file.path().to_str().unwrap()), ("OPS_WEBHOOK", "https://hooks.test/hunter2")];
    let mut env: Env = variables.into_iter().collect();
    let settings = watch::Settings::read(&mut env, &Bindings::default());
    env.finish().map(|()| settings.setup()).map_err(|mistakes| mistakes.0)
}

#[test]
fn the_manuals_example_reads_the_same_however_it_is_saved() {
    let example =
        include_str!("../../../docs/watches.md").split("```").find_map(|part| part.strip_prefix("toml")).unwrap();
    let text = format!("{example}\n[[watch]]\nchannel = 'OPS'\ntext = 'Währung für Geschäftsjahr'\n");
    let clean = read(&text).unwrap();
    assert_eq!((clean.channels, clean.standing.len()), (vec!["ops".to_owned()], 4));

    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ansi = encoding_rs::WINDOWS_1252.encode(&text).0.into_owned();
    for saved in [windows.into_bytes(), utf16, ansi, text.replace("teams", "Teams").into_bytes()] {
        assert_eq!(read(saved).unwrap().standing, clean.standing);
    }
}

#[test]
fn all_mistakes_are_named_by_line_and_no_address_is_shown() {
    let entries = [
        ("[[channel]]\nname = 'a'\nkind = 'teams'\nurl = 'http://hooks.test/hunter2'", "https"),
        ("[[channel]]\nname = 'b'\nkind = 'https://hooks.test/hunter2'\n", "`kind`"),
        ("[[channel]]\nname = 'c'\nkind = 'slack'\nurl_variable = 'https://hooks.test/hunter2'", "is not set"),
        ("[[channel]]\nname = 'd'\nkind = 'alert-notification'\n", "bound alert-notification"),
        ("[[watch]]\nchannel = 'https://hooks.test/hunter2'\n\n", "the name of a [[channel]]"),
        ("[[watch]]\nchannel = 'a'\ninterface = 'ORDERS'\n", "unknown field `interface`"),
        ("[[watch]]\nchannel = 'a'\ncauses = ['period']\n", "`causes`"),
        ("[[watch]]\nchannel = 'a'\nstatuses = 'S'\n", "statuses must be"),
        ("[[briefing]]\nchannel = 'a'\nat = '25:00'\n", "time of day"),
        ("[[briefing]]\nchannel = 'a'\n\n", "at belongs"),
    ];
    let mistakes = read(entries.map(|(entry, _)| entry).join("\n")).unwrap_err();
    assert_eq!(mistakes.len(), entries.len(), "{mistakes:#?}");
    for (at, (mistake, (_, words))) in mistakes.iter().zip(entries).enumerate() {
        let place = format!("AIF_WATCHES, line {},", 4 * at + 1);
        assert!(mistake.starts_with(&place) && mistake.contains(words) && !mistake.contains("hunter2"), "{mistake}");
    }
    let broken = read("[[channel]]\nurl = https://hooks.test/hunter2").unwrap_err().concat();
    assert!(broken.starts_with("AIF_WATCHES, line 2:") && !broken.contains("hunter2"), "{broken}");
}
