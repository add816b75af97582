//! A customer's own runbooks: one text file for an error, whose path says what it is for.

mod blocks;
mod content;

use std::path::Path;

use content::Content;
use itertools::Itertools;

use crate::domain::{Code, Interface, Language};

pub struct Runbook {
    /// Its path within the folder, which advice gives as the source.
    pub name: String,
    /// What the class may be, as any words may stand before it. A file name keeps only its letters and digits.
    classes: Vec<String>,
    number: String,
    /// The folder that it lies in: an interface, a namespace or an area.
    pub selector: Option<String>,
    language: Option<Language>,
    pub(super) content: Content,
}

impl Runbook {
    pub fn parse(path: &Path, text: &str) -> Result<Self, String> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_uppercase();
        let words = stem.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect_vec();
        let number_with =
            |digits| words.iter().skip(1).position(|word| word.len() == digits && word.parse::<u16>().is_ok());
        let at = 1 + [3, 2, 1]
            .into_iter()
            .find_map(number_with)
            .ok_or("the name must have a message class and number, such as F5-201.md")?;
        let slashed = |path: &Path| path.iter().map(|part| part.to_string_lossy()).join("/");
        Ok(Self {
            name: slashed(path),
            classes: (0..at).map(|from| words[from..at].concat()).collect(),
            number: format!("{:0>3}", words[at]),
            selector: path.parent().map(slashed).filter(|folder| !folder.is_empty()),
            language: Language::ALL
                .into_iter()
                .find(|language| words.last().is_some_and(|word| word.eq_ignore_ascii_case(language.tag()))),
            content: Content::read(text)?,
        })
    }

    /// How well it fits, where it does: one for the interface beats one for an area, which beats one for all.
    pub fn fit(&self, code: &Code, interface: Option<&Interface>, language: Language) -> Option<impl Ord + use<>> {
        let class = code.class.chars().filter(|c| c.is_alphanumeric());
        if *self.number != *code.number || !self.classes.iter().any(|own| own.chars().eq(class.clone())) {
            return None;
        }
        let closeness = match &self.selector {
            Some(selector) => {
                let interface = interface.filter(|interface| interface.is_selected_by(selector))?;
                let names_it = selector.split('/').any(|part| part.eq_ignore_ascii_case(&interface.key.name));
                (true, names_it, selector.len())
            }
            None => (false, false, 0),
        };
        Some((closeness, self.language.map_or(1, |own| if own == language { 2 } else { 0 })))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_gives_the_code() {
        let is_for = |path: &str, code: &str| {
            Runbook::parse(path.as_ref(), "Do it.")
                .map(|it| it.fit(&code.parse().unwrap(), None, Language::En).is_some())
        };
        for (path, code) in [
            ("Runbook f5_201 closed period.txt", "F5/201"),
            ("AIF-MES-98.de.md", "/AIF/MES/098"),
            ("M8_2-027.md", "M8_2/027"),
        ] {
            assert_eq!(is_for(path, code), Ok(true), "{path}");
        }
        assert_eq!(is_for("F5A-201.md", "F5/201"), Ok(false));
        assert!(is_for("notes.md", "F5/201").unwrap_err().contains("F5-201.md"));
    }
}
