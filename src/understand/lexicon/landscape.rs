//! The names, areas, key fields and descriptions of one catalogue.

use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;

use super::{Cue, Sense, Vocabulary, entries, parts, words};
use crate::domain::{Catalogue, Interface, InterfaceKey, Language, unpadded};

#[derive(Default)]
pub struct Landscape {
    pub catalogue: Catalogue,
    /// From an area or a key field of the word lists to what this catalogue calls it.
    areas: HashMap<Arc<str>, Vec<Arc<str>>>,
    fields: HashMap<Arc<str>, Vec<Arc<str>>>,
    /// The interfaces whose name or description mentions a thing.
    mentions: HashMap<Arc<str>, Vec<Arc<Described>>>,
}

struct Described {
    selector: Arc<str>,
    things: Vec<Arc<str>>,
    /// What it carries: the orders of "Sales orders from EDI".
    head: Option<Arc<str>>,
    in_name: Vec<Arc<str>>,
}

impl Landscape {
    pub fn areas(&self, area: &str) -> &[Arc<str>] {
        self.areas.get(area).map_or(&[], Vec::as_slice)
    }

    pub fn fields(&self, field: &str) -> &[Arc<str>] {
        self.fields.get(field).map_or(&[], Vec::as_slice)
    }

    /// The interfaces that all of `things` describe, and whether that is sure enough not to ask.
    pub fn described_by(&self, things: &[&Arc<str>]) -> (Vec<String>, bool) {
        let candidates = things.first().and_then(|thing| self.mentions.get(*thing)).into_iter().flatten();
        let fitting = candidates.filter(|it| things.iter().all(|thing| it.things.contains(thing))).collect_vec();
        let selectors = |wanted: &dyn Fn(&Described) -> bool| {
            fitting.iter().filter(|it| wanted(it)).map(|it| it.selector.to_string()).unique().collect_vec()
        };
        let carrying = selectors(&|it| it.head.as_ref().is_some_and(|head| things.contains(&head)));
        if !carrying.is_empty() {
            return (carrying, true);
        }
        let named = selectors(&|it| things.iter().all(|thing| it.in_name.contains(thing)));
        let found = if named.len() == 1 { named } else { selectors(&|_| true) };
        let is_sure = found.len() == 1 || things.len() > 1 && !found.is_empty();
        (found, is_sure)
    }

    /// A selector for this interface alone.
    pub fn selector(&self, key: &InterfaceKey) -> String {
        let label = self.catalogue.label(key);
        let is_shared = self.catalogue.all().iter().any(|other| other.key != *key && other.is_selected_by(label));
        if is_shared { key.to_string() } else { label.to_owned() }
    }

    /// The selector for one version of a named interface, if it has that version.
    pub fn with_version(&self, name: &str, version: &str) -> Option<String> {
        let selected = self.catalogue.all().iter().filter(|it| it.is_selected_by(name));
        let found = selected.filter(|it| unpadded(&it.key.version) == unpadded(version)).exactly_one().ok()?;
        Some(self.selector(&found.key))
    }

    /// The names that look most like `said`, the closest first.
    pub fn names_like(&self, said: &str) -> Vec<String> {
        let said = said.to_uppercase();
        let names = self.catalogue.all().iter().map(|interface| &interface.key.name);
        let near = names.filter(|name| name.chars().next() == said.chars().next()).unique();
        let scored = near.map(|name| (strsim::jaro_winkler(&said, name), name)).filter(|(score, _)| *score > 0.82);
        scored.sorted_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, name)| name.to_string()).collect()
    }
}

impl Vocabulary {
    pub(super) fn learn_landscape(&mut self, catalogue: &Catalogue) {
        let all = catalogue.all();
        let mut landscape = Landscape { catalogue: catalogue.clone(), ..Landscape::default() };
        let areas = all.iter().filter_map(|interface| interface.area.as_deref()).unique().collect_vec();
        for area in &areas {
            let standard = self.senses_of(area).iter().find_map(|sense| pick!(sense, Sense::Area(id) => id.clone()));
            let id = standard.unwrap_or_else(|| (*area).into());
            self.learn(area, Sense::Area(id.clone()));
            landscape.areas.entry(id).or_default().push((*area).into());
        }
        let fields = all.iter().flat_map(|interface| &interface.key_fields).unique_by(|it| (&it.name, &it.label));
        let fields = fields.collect_vec();
        for field in &fields {
            let standard = self.senses_of(&field.label).iter().filter_map(|it| pick!(it, Sense::Field(id) => id));
            let renamed = standard.exactly_one().ok().filter(|id| fields.iter().all(|field| field.name != **id));
            for id in renamed.into_iter().chain([&field.name]) {
                landscape.fields.entry(id.clone()).or_default().push(field.name.clone());
            }
            self.learn(&field.name, Sense::Field(field.name.clone()));
            self.learn(&field.label, Sense::Field(field.name.clone()));
        }
        // A bare name would also select an area or a namespace that is spelt the same.
        let namespaces = all.iter().map(|interface| &*interface.key.namespace).unique().collect_vec();
        let selector = |interface: &Interface| -> Arc<str> {
            let key = &interface.key;
            let is_shared = areas.iter().chain(&namespaces).any(|other| other.eq_ignore_ascii_case(&key.name));
            if is_shared { format!("{}/{}", key.namespace, key.name).into() } else { key.name.clone() }
        };
        for interface in all {
            let described = Arc::new(self.describe(interface, selector(interface)));
            for thing in &described.things {
                landscape.mentions.entry(thing.clone()).or_default().push(described.clone());
            }
        }
        for interface in all {
            self.learn_name(&interface.key.name, &selector(interface));
            self.learn(&interface.key.namespace, Sense::Namespace(interface.key.namespace.clone()));
        }
        self.landscape = landscape;
    }

    /// AC_DOC is also typed as "ac doc" and "acdoc", and PAIN001 as "pain.001".
    fn learn_name(&mut self, name: &str, selector: &Arc<str>) {
        let mut spellings = vec![name.to_owned(), name.replace('_', "")];
        // "Invoices in December" does not name INVOIC_IN.
        let is_word = |text: &str| !self.senses_of(text).is_empty() || !self.senses_of(&format!("{text}e")).is_empty();
        let is_small = |sense: &Sense| matches!(sense, Sense::Cue(Cue::Preposition | Cue::Filler));
        let is_prose = |(first, last): (&str, &str)| is_word(first) && self.senses_of(last).iter().any(is_small);
        if !name.rsplit_once('_').is_some_and(is_prose) {
            spellings.push(name.replace('_', " "));
        }
        if let Some(digits) = name.find(|c: char| c.is_ascii_digit()).filter(|at| *at >= 3) {
            spellings.push(format!("{} {}", &name[..digits], &name[digits..]));
        }
        spellings.iter().for_each(|spelling| self.learn(spelling, Sense::Name(selector.clone())));
    }

    fn describe(&mut self, interface: &Interface, selector: Arc<str>) -> Described {
        let (in_name, _) = self.things(&interface.key.name.replace('_', " "), interface.key.name.contains('_'));
        let (described, head) = self.things(interface.description.as_deref().unwrap_or_default(), true);
        let things = described.iter().chain(&in_name).unique().cloned().collect();
        Described { selector, things, head: head.or_else(|| in_name.first().cloned()), in_name }
    }

    /// The things in a text, and the last one before any preposition. New words may become things of their own.
    fn things(&mut self, text: &str, learn_new: bool) -> (Vec<Arc<str>>, Option<Arc<str>>) {
        let words = self.words(text, false);
        let (mut things, mut head, mut at) = (Vec::new(), None, 0);
        while let Some(word) = words.get(at) {
            let (length, senses) = self.phrase(&words[at..], Language::En).unwrap_or((1, &[]));
            if word.clause > 0 || senses.contains(&Sense::Cue(Cue::Preposition)) {
                head = head.or_else(|| things.last().cloned());
            }
            things.extend(senses.iter().filter_map(|sense| pick!(sense, Sense::Thing(thing) => thing.clone())));
            let is_new = senses
                .iter()
                .all(|sense| matches!(sense, Sense::Cue(Cue::Condition | Cue::Foreign | Cue::Plain | Cue::Aside)));
            if learn_new && is_new && length == 1 && word.text.len() > 3 && !word.is_number() {
                let thing: Arc<str> = word.text.strip_suffix('s').unwrap_or(&word.text).into();
                self.learn(&thing, Sense::Thing(thing.clone()));
                things.push(thing);
            }
            at += length;
        }
        let head = head.or_else(|| things.last().cloned());
        (things, head)
    }
}

/// Where no interface has an area, gives each the one that its name, namespace or key fields show.
pub fn infer_areas(interfaces: &mut [Interface]) {
    if interfaces.iter().any(|interface| interface.area.is_some()) {
        return;
    }
    let areas = entries("areas.txt");
    let areas = areas.iter().map(|(area, hints)| (*area, parts(hints).collect_vec())).collect_vec();
    for interface in interfaces {
        let fields = interface.key_fields.iter().map(|field| (&*field.name, 1));
        let signs = [(&*interface.key.namespace, 4), (&*interface.key.name, 3)].into_iter().chain(fields);
        let signs = signs.map(|(text, weight)| (words::fold(text), weight)).collect_vec();
        let score = |hints: &[&str]| -> u32 {
            let is_hint = |word: &str| hints.iter().any(|it| word == *it || it.len() >= 4 && word.starts_with(it));
            let shows = |word: &str| is_hint(word) || word.strip_prefix(['z', 'y']).is_some_and(is_hint);
            let shown = signs.iter().filter(|(text, _)| text.split(|c: char| !c.is_alphabetic()).any(shows));
            shown.map(|(_, weight)| weight).sum()
        };
        let best = areas.iter().rev().map(|(area, hints)| (score(hints), *area)).max_by_key(|(score, _)| *score);
        interface.area = best.filter(|(score, _)| *score > 0).map(|(_, area)| area.to_owned());
    }
}
