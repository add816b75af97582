//! The report as CSV. Its first line is a header, so that programs can read it; the rest follows after empty rows.

use std::borrow::Cow;

use super::{
    Report, Written,
    tables::{Cell, Tables},
};
use crate::{domain::Language, say};

pub fn write(report: &Report) -> Written {
    let (language, tables, pattern) = (report.answer.language, Tables::of(report), report.text("pattern-cell"));
    // What Excel expects in each language. Without the byte order mark it garbles umlauts.
    let separator = if language == Language::De { b';' } else { b',' };
    let mut file = csv::WriterBuilder::new()
        .delimiter(separator)
        .terminator(csv::Terminator::CRLF)
        .flexible(true)
        .from_writer(Vec::from("\u{feff}"));
    for table in [Some(tables.messages()), tables.causes(), tables.statistics()].into_iter().flatten() {
        file.write_record(table.columns.iter().map(|(label, _)| defused(label).into_owned()))?;
        for row in table.rows {
            for cell in row {
                match cell {
                    Cell::Text(text) => file.write_field(&*defused(&text)),
                    Cell::Count(count) => file.write_field(count.to_string()),
                    Cell::Share(share) => file.write_field(say!(language, "report-percent", value = share * 100.0)),
                    Cell::Time(time) => file.write_field(time.strftime(&pattern).to_string()),
                }?;
            }
            file.write_record(None::<&str>)?;
        }
        file.write_record(["", ""])?;
    }
    for note in [report.scope.to_owned(), report.as_of()].into_iter().chain(report.warnings()) {
        file.write_record([&*defused(&note)])?;
    }
    Ok(file.into_inner().map_err(|error| error.into_error())?)
}

/// Puts an apostrophe before whatever could start a formula. A spreadsheet that expects
/// another separator starts a cell after that one too.
fn defused(text: &str) -> Cow<'_, str> {
    let is_sign = |c: char| matches!(c, '=' | '+' | '-' | '@');
    let starts_cell = |at: usize| {
        let before = text[..at].trim_end_matches([' ', '"']);
        before.is_empty() || before.ends_with([',', ';', '\t', '\r', '\n'])
    };
    let mut signs = text.match_indices(is_sign).map(|(at, _)| at).filter(|at| starts_cell(*at)).peekable();
    if signs.peek().is_none() {
        return text.into();
    }
    let (mut safe, mut copied) = (String::new(), 0);
    for at in signs {
        safe.extend([&text[copied..at], "'"]);
        copied = at;
    }
    (safe + &text[copied..]).into()
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_separator_makes_a_formula(text in "[-=+@,;\t\r\n \"aä1]{0,10}") {
            let safe = defused(&text);
            for cell in safe.split([',', ';', '\t', '\r', '\n']) {
                prop_assert!(!cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']), "{safe:?}");
            }
            prop_assert_eq!(safe.replace('\'', ""), &*text);
        }
    }

    #[test]
    fn ordinary_text_is_untouched() {
        let text = "Balance 12.50- for a@b.example = a-b";
        assert_eq!(defused(text), text);
    }
}
