//! Reads the few things that matter from an OData metadata document.

use foldhash::HashMap;
use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

#[derive(Default)]
pub struct Document {
    pub version: String,
    pub sets: HashMap<String, Vec<Property>>,
    /// With their namespace.
    pub actions: Vec<String>,
}

#[derive(Clone)]
pub struct Property {
    pub name: String,
    pub precision: Option<u32>,
}

/// None unless the document is whole.
pub fn read(xml: &[u8]) -> Option<Document> {
    let mut reader = Reader::from_reader(xml);
    let mut document = Document::default();
    let (mut namespace, mut type_name) = (String::new(), String::new());
    let (mut types, mut sets) = (HashMap::<String, Vec<Property>>::default(), Vec::new());
    loop {
        let element = match reader.read_event().ok()? {
            Event::Start(element) | Event::Empty(element) => element,
            Event::End(element) if element.local_name().as_ref() == "Edmx" => break,
            Event::Eof => return None,
            _ => continue,
        };
        let get = |name| attribute(&element, name);
        match element.local_name().as_ref() {
            "Edmx" => document.version = get("Version")?,
            "Schema" => namespace = get("Namespace")?,
            "EntityType" | "ComplexType" => type_name = get("Name")?,
            "Property" => {
                let precision = get("Precision").and_then(|digits| digits.parse().ok());
                types.entry(type_name.clone()).or_default().push(Property { name: get("Name")?, precision });
            }
            "EntitySet" => sets.push((get("Name")?, get("EntityType")?)),
            "Action" => document.actions.push(format!("{namespace}.{}", get("Name")?)),
            _ => {}
        }
    }
    let properties = |qualified: &str| types.get(qualified.rsplit('.').next()?).cloned();
    document.sets = sets.into_iter().map(|(set, entity)| (set, properties(&entity).unwrap_or_default())).collect();
    Some(document)
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.value.into_owned())
}
