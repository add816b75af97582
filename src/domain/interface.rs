//! Interfaces, and the catalogue that selects them by name or area.

use std::{fmt, sync::Arc};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// What identifies an interface in AIF.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct InterfaceKey {
    pub namespace: Arc<str>,
    #[serde(rename = "interfaceName")]
    pub name: Arc<str>,
    #[serde(rename = "interfaceVersion")]
    pub version: Arc<str>,
}

impl InterfaceKey {
    pub fn new(namespace: &str, name: &str, version: &str) -> Self {
        Self { namespace: namespace.into(), name: name.into(), version: version.into() }
    }
}

impl fmt::Display for InterfaceKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.namespace, self.name, self.version)
    }
}

/// A business field by which an interface's messages can be searched.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyField {
    pub name: Arc<str>,
    pub label: String,
    /// The width to which SAP pads a number with zeros, where it does.
    pub padded_to: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Interface {
    pub key: InterfaceKey,
    pub description: Option<String>,
    pub area: Option<String>,
    pub owner: Option<String>,
    pub key_fields: Vec<KeyField>,
}

impl Interface {
    pub fn key_field(&self, name: &str) -> Option<&KeyField> {
        self.key_fields.iter().find(|field| field.name.eq_ignore_ascii_case(name))
    }

    /// A selector is `NAME`, `NAME/VERSION`, `NAMESPACE/NAME/VERSION`, a namespace or an area.
    pub fn is_selected_by(&self, selector: &str) -> bool {
        let InterfaceKey { namespace, name, version } = &self.key;
        let is = |a: &str, b: &str| a.eq_ignore_ascii_case(b);
        let is_qualified_name =
            |text: &str| text.rsplit_once('/').is_some_and(|(a, b)| is(a, namespace) && is(b, name));
        let is_name = |text: &str| is(text, name) || is_qualified_name(text);
        is_name(selector)
            || is(selector, namespace)
            || self.area.as_deref().is_some_and(|area| is(selector, area))
            || selector.rsplit_once('/').is_some_and(|(rest, last)| is(last, version) && is_name(rest))
    }
}

/// Every interface that the agent watches.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    interfaces: Vec<Arc<Interface>>,
    labelled: foldhash::HashMap<InterfaceKey, (Arc<Interface>, String)>,
}

impl Catalogue {
    pub fn new(interfaces: Vec<Interface>) -> Self {
        let names = interfaces.iter().counts_by(|i| i.key.name.clone());
        let versions = interfaces.iter().counts_by(|i| (i.key.name.clone(), i.key.version.clone()));
        let label = |key: &InterfaceKey| match (names[&key.name], versions[&(key.name.clone(), key.version.clone())]) {
            (1, _) => key.name.to_string(),
            (_, 1) => format!("{}/{}", key.name, key.version),
            _ => key.to_string(),
        };
        let interfaces = interfaces.into_iter().map(Arc::new).collect_vec();
        let labelled = interfaces.iter().map(|i| (i.key.clone(), (i.clone(), label(&i.key)))).collect();
        Self { interfaces, labelled }
    }

    pub fn all(&self) -> &[Arc<Interface>] {
        &self.interfaces
    }

    pub fn get(&self, key: &InterfaceKey) -> Option<&Arc<Interface>> {
        self.labelled.get(key).map(|(interface, _)| interface)
    }

    /// The shortest selector that means this interface alone.
    pub fn label<'a>(&'a self, key: &'a InterfaceKey) -> &'a str {
        self.labelled.get(key).map_or(&key.name, |(_, label)| label)
    }

    /// Those that any of `wanted` selects (all, if it is empty) and none of `except` does.
    pub fn select(&self, wanted: &[String], except: &[String]) -> Vec<Arc<Interface>> {
        let any = |selectors: &[String], i: &Interface| selectors.iter().any(|s| i.is_selected_by(s));
        let selected = |i: &&Arc<Interface>| (wanted.is_empty() || any(wanted, i)) && !any(except, i);
        self.interfaces.iter().filter(selected).cloned().collect()
    }
}
