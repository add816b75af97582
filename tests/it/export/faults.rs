//! What cannot be read is named, with its line.

use std::io::{Cursor, Write};

use super::*;

#[track_caller]
fn refused(files: &[&[&str]], words: &str) {
    let error = read(files).err().expect("a refusal");
    assert!(error.contains(words), "{error}");
}

#[test]
fn a_missing_column_is_named() {
    let id = guid(1);
    refused(&[&["MSGGUID,IFNAME,CREATE_DATE", &format!("{id},A,20270113")]], "column STATUS");
    refused(&[&["MSGGUID,TEXT", &format!("{id},Locked")]], "column STATUS");
    refused(&[&["MSGGUID,STATUS,CREATE_DATE"]], "column IFNAME");
    refused(&[&["MSGGUID,IFNAME,STATUS,CREATE_DATE", &format!("{id},A,E,20270113")]], "no time of day");
    refused(&[&["IFNAME,STATUS"]], "column MSGGUID");
    refused(&[&[HEADER]], "no message");
    refused(&[&[]], "empty");
}

#[test]
fn each_bad_row_is_reported_with_its_line() {
    let good = row(1, "A", "S", "20270113,180000");
    let lines = [
        "Title",
        HEADER,
        "",
        &good,
        &row(2, "A", "Q", "20270113,180000"),
        "",
        &row(3, "A", "E", "00000000,000000"),
        "1.23457E+31,ZFI,A,1,E,20270113,180000",
        &row(4, "A", "E", "20270113,180000,surplus"),
        &row(5, "A", "E", "20270113,"),
        &guid(6)[..10],
    ];
    for line_end in ["\n", "\r\n"] {
        let export = read_with(&Settings::default(), &[lines.join(line_end).as_bytes()]).unwrap();
        let expected =
            [(5, "no status"), (7, "no date"), (8, "GUID"), (9, "more cells"), (10, "no date"), (11, "GUID")];
        for (report, (line, why)) in export.coverage.unreadable.iter().zip_eq(expected) {
            assert!(report.starts_with(&format!("a.csv, line {line}: ")) && report.contains(why), "{report}");
        }
        assert_eq!(export.records.len(), 1);
    }
}

#[test]
fn an_open_quotation_mark_does_not_hide_rows_in_silence() {
    let rows =
        [(1, ""), (2, "\"Locked"), (3, "")].map(|(n, text)| row(n, "A", "E", &format!("20270113,180000,{text}")));
    let export = read(&[&[&format!("{HEADER},TEXT"), &rows[0], &rows[1], &rows[2]]]).unwrap();
    let report = export.coverage.unreadable.concat();
    assert!(report.contains("line 3: a quotation mark"), "{report}");
}

#[test]
fn the_list_of_bad_rows_is_bounded() {
    let bad = vec![row(2, "A", "?", "20270113,180000"); 500].join("\n");
    let unreadable = read(&[&[HEADER, &row(1, "A", "E", "20270113,180000"), &bad]]).unwrap().coverage.unreadable;
    assert_eq!((unreadable.len(), unreadable[20].as_str()), (21, "and 480 more"));
}

#[test]
fn an_ambiguous_date_needs_another_date_or_the_setting() {
    let doubtful = row(1, "A", "E", "01/02/2027,12:00:00");
    refused(&[&[HEADER, &doubtful]], "\"01/02/2027\" in line 2 could be day-first or month-first");
    let first = |export: Export| export.records[0].message.time.to_string();
    let beside = |date: &str| first(read(&[&[HEADER, &doubtful, &row(2, "A", "E", &format!("{date},0"))]]).unwrap());
    assert_eq!([beside("01/13/2027"), beside("13/01/2027")], ["2027-01-02T11:00:00Z", "2027-02-01T11:00:00Z"]);

    let mut env = [("AIF_EXPORT_DATES", "month-first"), ("AIF_EXPORT_TIMEZONE", "UTC")].into_iter().collect();
    let export = read_with(&Settings::read(&mut env), &[format!("{HEADER}\n{doubtful}").as_bytes()]);
    assert_eq!(first(export.unwrap()), "2027-01-02T12:00:00Z");
}

#[test]
fn an_endless_line_is_refused() {
    refused(&[&[HEADER, &"x".repeat(3 << 20)]], "line 2 is longer than 1 MiB");
}

/// A workbook whose shared strings end in `padding` spaces.
fn inflated_workbook(padding: usize) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet().write_row(0, 0, HEADER.split(',')).unwrap();
    sheet.write_row(1, 0, row(1, "A", "E", "20270113,180000").split(',')).unwrap();
    let mut original = zip::ZipArchive::new(Cursor::new(book.save_to_buffer().unwrap())).unwrap();
    let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for at in 0..original.len() {
        let name = original.name_for_index(at).unwrap().unwrap().to_string();
        let content = std::io::read_to_string(original.by_index(at).unwrap()).unwrap();
        copy.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        copy.write_all(content.replace("</sst>", &format!("{}</sst>", " ".repeat(padding))).as_bytes()).unwrap();
    }
    copy.finish().unwrap().into_inner()
}

#[test]
fn a_zip_bomb_is_refused_even_if_it_hides_its_size() {
    let read = |bytes: &[u8]| read_with(&Settings::default(), &[bytes]).map(|export| export.records.len());
    assert_eq!(read(&inflated_workbook(100)), Ok(1));
    let mut bomb = inflated_workbook(4 << 20);
    assert!(read(&bomb).unwrap_err().contains("200 times its size"));

    // The size stands 22 bytes before the part's name in the directory, and 8 before it in the part's own header.
    let names = memchr::memmem::find_iter(&bomb, "xl/sharedStrings.xml").collect_vec();
    for at in [names[0] - 8, names[1] - 22] {
        bomb[at..at + 4].copy_from_slice(&1000u32.to_le_bytes());
    }
    assert!(read(&bomb).unwrap_err().contains("damaged"));
}

#[test]
fn times_that_could_be_hours_and_minutes_are_refused() {
    let short = [HEADER, &row(1, "A", "E", "20270113,1900"), &row(2, "A", "E", "20270113,0")];
    refused(&[&short], "at most four digits");
    let settled = read(&[&[&short.join("\n"), &row(3, "A", "E", "20270113,70000")]]).unwrap();
    assert_eq!(summary(&settled)[0], "01 ZFI/A/1 E 2027-01-12T23:19:00Z");
}

#[test]
fn a_rounded_key_is_reported_and_its_message_kept() {
    let export = read(&[&[&format!("{HEADER},LIFNR"), &row(1, "A", "E", "20270113,180000,1.00231E+11")]]).unwrap();
    assert_eq!(export.records.len(), 1);
    assert!(export.coverage.unreadable.concat().contains("line 2: Vendor \"1.00231E+11\" was rounded"));
}
