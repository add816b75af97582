//! The file that configures specialists.

use aif_agent::{btp::Bindings, specialists::Specialist};

use super::{cause, read};
use crate::harness;

const ENTRY: &str = "[[specialist]]\nname = 'Prüfer'\nurl = 'https://agent.test'\n";

#[test]
fn there_are_none_by_default() {
    assert!(Specialist::read_all(&mut harness::env(&[]), &Bindings::default()).is_empty());
}

#[test]
fn a_specialist_knows_its_categories_and_codes() {
    let knows = |kinds: &str| read(format!("{ENTRY}{kinds}"), &[]).unwrap()[0].knows(&cause());
    assert!(knows("categories = ['master_data']") && knows("categories = ['lock']\ncodes = ['f5/104']"));
    assert!(!knows("categories = ['lock']\ncodes = ['F5/201']"));
}

#[test]
fn a_file_from_windows_reads_the_same() {
    let text = format!("\u{feff}{ENTRY}codes = ['F5/104']\n").replace('\n', "\r\n");
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), utf16] {
        assert_eq!(read(bytes, &[]).unwrap()[0].name, "Prüfer");
    }
}

#[test]
fn the_documented_example_is_valid() {
    let example = include_str!("../../../docs/specialists.md").split("```").find_map(|it| it.strip_prefix("toml"));
    let secrets = [("MASTER_DATA_SECRET", "a"), ("WIKI_TOKEN", "b")];
    assert_eq!(read(example.unwrap(), &secrets).unwrap().len(), 2);
}

#[test]
fn a_mistake_is_named_and_no_secret_is() {
    let known = format!("{ENTRY}codes = ['F5/104']\n");
    for (content, expected) in [
        (String::new(), "missing field `specialist`"),
        (known.replace("Prüfer", " "), "needs a name"),
        (ENTRY.to_owned(), "Prüfer: name the categories or codes"),
        (format!("{ENTRY}categories = ['vendors']"), "line 4: unknown variant `vendors`"),
        (format!("{known}token = 'hunter2'"), "line 5: unknown field `token`"),
        (format!("{known}token_variable = 'hunter2'"), "the variable that token_variable names is not set"),
        (format!("{known}question = '{{payload}}'"), "{payload} is none of"),
        (format!("{known}destination = 'D'"), "either a url or a destination"),
        (format!("{known}argument = 'q'"), "arguments need a tool"),
        (format!("{known}timeout_seconds = 0"), "must be from 1 to"),
        (known.replace("https", "http"), "must be https"),
        (known.replace("url", "destination"), "needs a bound destination service"),
    ] {
        let mistakes = read(content, &[]).err().expect(expected);
        assert!(mistakes.contains(expected) && !mistakes.contains("hunter2"), "{mistakes}");
    }
}
