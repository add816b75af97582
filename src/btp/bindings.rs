//! Service bindings, as Cloud Foundry and Kyma hand them over.

use std::{collections::BTreeMap, fs, io, path::Path};

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::settings::Env;

type Credentials = Map<String, Value>;

/// The services bound to this app.
#[derive(Default)]
pub struct Bindings(Vec<Binding>);

struct Binding {
    label: String,
    credentials: Credentials,
}

impl Bindings {
    pub fn read(env: &mut Env) -> Self {
        let cloud_foundry = if env.text("VCAP_SERVICES_FILE_PATH").is_some() {
            env.parse_with("VCAP_SERVICES_FILE_PATH", |path| {
                from_vcap(&fs::read_to_string(path).map_err(|error| error.to_string())?)
            })
        } else {
            env.parse_with("VCAP_SERVICES", from_vcap)
        };
        let kyma = env.parse_with("SERVICE_BINDING_ROOT", |root| from_folders(root.as_ref()));
        Self(cloud_foundry.into_iter().chain(kyma).flatten().collect())
    }

    pub fn has(&self, label: &str) -> bool {
        self.0.iter().any(|binding| binding.label == label)
    }

    /// The credentials of the service with this label. Credentials of another shape are noted as a
    /// mistake, and so are two such services, as their order is left to chance.
    pub fn credentials<T: DeserializeOwned>(&self, label: &str, env: &mut Env) -> Option<T> {
        let mut bound = self.0.iter().filter(|binding| binding.label == label);
        let credentials = Value::Object(bound.next()?.credentials.clone());
        let parsed = match bound.next() {
            Some(_) => Err("more than one such service is bound; unbind all but one".to_owned()),
            None => serde_json::from_value(credentials).map_err(|error| without_values(&error)),
        };
        parsed.map_err(|mistake| env.complain(format!("the {label} binding: {mistake}"))).ok()
    }
}

/// Serde quotes a value that it did not expect, which here may be a secret.
pub(super) fn without_values(error: &serde_json::Error) -> String {
    let text = error.to_string();
    match text.rsplit_once(", expected ") {
        Some((_, expected)) => format!("a value is not {expected}"),
        None => text,
    }
}

fn from_vcap(json: &str) -> Result<Vec<Binding>, String> {
    #[derive(Deserialize)]
    struct Instance {
        credentials: Option<Credentials>,
    }
    let services: BTreeMap<String, Vec<Instance>> =
        serde_json::from_str(json).map_err(|error| without_values(&error))?;
    let bindings = services.into_iter().flat_map(|(label, instances)| {
        instances.into_iter().filter_map(move |it| Some(Binding { label: label.clone(), credentials: it.credentials? }))
    });
    Ok(bindings.collect())
}

fn from_folders(root: &Path) -> io::Result<Vec<Binding>> {
    let folders = fs::read_dir(root)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    folders.iter().filter(|folder| folder.join("type").is_file()).map(|folder| from_folder(folder)).collect()
}

/// One file for each property. `.metadata` says which of them hold JSON.
fn from_folder(folder: &Path) -> io::Result<Binding> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Metadata {
        credential_properties: Vec<Property>,
    }
    #[derive(Default, Deserialize)]
    #[serde(default, rename_all = "camelCase")]
    struct Property {
        name: String,
        source_name: Option<String>,
        format: String,
        container: bool,
    }

    let read = |name: &str| {
        let path = folder.join(name);
        fs::read_to_string(&path).map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
    };
    let properties = if folder.join(".metadata").is_file() {
        serde_json::from_str::<Metadata>(&read(".metadata")?)?.credential_properties
    } else {
        let files = fs::read_dir(folder)?.flatten().filter(|entry| entry.path().is_file());
        files.map(|file| Property { name: file.file_name().to_string_lossy().into(), ..Property::default() }).collect()
    };

    let mut credentials = Credentials::new();
    for property in properties {
        let text = read(property.source_name.as_ref().unwrap_or(&property.name))?;
        let value = if property.format == "json" { serde_json::from_str(&text)? } else { text.trim_end().into() };
        match value {
            Value::Object(members) if property.container => credentials.extend(members),
            value => credentials.extend([(property.name, value)]),
        }
    }
    Ok(Binding { label: read("type")?.trim().to_owned(), credentials })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read<T: DeserializeOwned>(variables: &[(&str, &str)]) -> Result<Option<T>, String> {
        let mut env: Env = variables.iter().copied().collect();
        let credentials = Bindings::read(&mut env).credentials("xsuaa", &mut env);
        env.finish().map(|()| credentials).map_err(|mistakes| mistakes.to_string())
    }

    #[test]
    fn the_file_wins_over_the_variable() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, r#"{"xsuaa":[{"credentials":{"from":"file"}}]}"#).unwrap();
        let variable = ("VCAP_SERVICES", r#"{"xsuaa":[{"credentials":{"from":"variable"}}],"logs":[{}]}"#);
        assert_eq!(read(&[variable]), Ok(Some(json!({"from": "variable"}))));
        let path = ("VCAP_SERVICES_FILE_PATH", file.path().to_str().unwrap());
        assert_eq!(read(&[variable, path]), Ok(Some(json!({"from": "file"}))));
    }

    #[test]
    fn kyma_folders_are_read_with_and_without_metadata() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("uaa")).unwrap();
        let write = |name: &str, text: &str| fs::write(root.path().join("uaa").join(name), text).unwrap();
        let credentials = || read::<Value>(&[("SERVICE_BINDING_ROOT", root.path().to_str().unwrap())]).unwrap();
        write("clientid", "sb-1\n");
        assert_eq!(credentials(), None);
        write("type", "xsuaa");
        assert_eq!(credentials().unwrap()["clientid"], "sb-1");
        write("all", r#"{"domains":["a"]}"#);
        let properties = json!([{"name": "clientid"}, {"name": "all", "format": "json", "container": true}]);
        write(".metadata", &json!({"credentialProperties": properties}).to_string());
        assert_eq!(credentials(), Some(json!({"clientid": "sb-1", "domains": ["a"]})));
    }

    #[test]
    fn mistakes_are_named_without_secrets() {
        let mistake = |vcap| read::<BTreeMap<String, u16>>(&[("VCAP_SERVICES", vcap)]).unwrap_err();
        assert!(mistake(r#"{"xsuaa":[{"credentials":{"port":"hunter2"}}]}"#).ends_with("binding: a value is not u16"));
        assert!(!mistake(r#"{"xsuaa":"hunter2"}"#).contains("hunter2"));
        assert!(mistake(r#"{"xsuaa":[{"credentials":{}},{"credentials":{}}]}"#).contains("more than one"));
    }
}
