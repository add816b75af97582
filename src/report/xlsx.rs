//! The report as a workbook. Text is written as text, so it keeps its zeros and is never a formula.

use rust_xlsxwriter::{ExcelDateTime, Format, FormatAlign, Workbook, Worksheet, XlsxError};

use super::{
    Report, Written,
    tables::{Cell, Table, Tables},
};
use crate::{say, text::markdown::shorten};

/// Excel's limits: the rows below a header, and the characters of a cell even if each takes two UTF-16 units.
const MOST_ROWS: usize = 1_048_575;
const LONGEST_CELL: usize = 16_000;
/// More rows than this go through a temporary file.
const MOST_ROWS_IN_MEMORY: usize = 5_000;

pub fn write(report: &Report) -> Written {
    let rows = report.rows.len();
    if rows > MOST_ROWS {
        return Err(say!(report.answer.language, "report-too-many-rows", limit = MOST_ROWS, rows = rows).into());
    }
    let (mut book, tables) = (Workbook::new(), Tables::of(report));
    summary(book.add_worksheet(), report, tables.causes())?;
    for table in [Some(tables.messages()), tables.statistics()].into_iter().flatten() {
        let sheet =
            if rows > MOST_ROWS_IN_MEMORY { book.add_worksheet_with_low_memory()? } else { book.add_worksheet() };
        sheet.set_name(&table.title)?.set_freeze_panes(1, 0)?;
        fill(sheet, 0, table, &Styles::new(report, Format::new()))?;
    }
    Ok(book.save_to_buffer()?)
}

fn summary(sheet: &mut Worksheet, report: &Report, causes: Option<Table>) -> Result<(), XlsxError> {
    sheet.set_name(report.text("summary"))?.set_screen_gridlines(false);
    sheet.write_string_with_format(0, 0, report.text("title"), &Format::new().set_bold().set_font_size(16))?;
    sheet.write_string(1, 0, shorten(report.scope, LONGEST_CELL))?.write_string(2, 0, report.as_of())?;
    let (warnings, style) = (report.warnings(), Format::new().set_bold().set_font_color("#B44F00"));
    for (row, warning) in (3..).zip(&warnings) {
        sheet.write_string_with_format(row, 0, shorten(warning, LONGEST_CELL), &style)?;
    }
    let wrapped = Styles::new(report, Format::new().set_text_wrap().set_align(FormatAlign::Top));
    causes.map_or(Ok(()), |causes| fill(sheet, warnings.len() as u32 + 4, causes, &wrapped))
}

struct Styles {
    header: Format,
    text: Format,
    count: Format,
    share: Format,
    time: Format,
}

impl Styles {
    fn new(report: &Report, base: Format) -> Self {
        let showing = |pattern: &str| base.clone().set_num_format(pattern);
        Self {
            header: Format::new().set_bold().set_font_color("#FFFFFF").set_background_color("#354A5F"),
            // Also after somebody edits the cell.
            text: showing("@"),
            count: showing("#,##0").set_indent(1).set_align(FormatAlign::Right),
            share: showing("0.0%"),
            time: showing(&report.text("pattern-excel")).set_align(FormatAlign::Left),
        }
    }
}

fn fill(sheet: &mut Worksheet, top: u32, table: Table, styles: &Styles) -> Result<(), XlsxError> {
    for (column, (label, width)) in (0..=u16::MAX).zip(&table.columns) {
        sheet.set_column_width(column, *width)?.write_string_with_format(top, column, label, &styles.header)?;
    }
    let mut row = top;
    for cells in table.rows {
        row += 1;
        for (column, cell) in (0..).zip(cells) {
            match cell {
                Cell::Text(text) if text.is_empty() => continue,
                Cell::Text(text) => {
                    sheet.write_string_with_format(row, column, shorten(&text, LONGEST_CELL), &styles.text)
                }
                Cell::Count(count) => sheet.write_number_with_format(row, column, count as f64, &styles.count),
                Cell::Share(share) => sheet.write_number_with_format(row, column, share, &styles.share),
                Cell::Time(time) => sheet.write_datetime_with_format(row, column, excel_time(time)?, &styles.time),
            }?;
        }
    }
    sheet.set_landscape().set_print_fit_to_pages(1, 0).set_repeat_rows(top, top)?;
    sheet.autofilter(top, 0, row, table.columns.len() as u16 - 1).map(drop)
}

fn excel_time(time: jiff::civil::DateTime) -> Result<ExcelDateTime, XlsxError> {
    let day = ExcelDateTime::from_ymd(time.year() as u16, time.month() as u8, time.day() as u8)?;
    day.and_hms(time.hour() as u16, time.minute() as u8, time.second())
}
