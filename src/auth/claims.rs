//! What a token says, in the spellings of the common issuers.

use serde::Deserialize;

use crate::domain::User;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Claims {
    pub iss: Option<String>,
    /// IAS's own name, where `iss` is a custom domain.
    pub ias_iss: Option<String>,
    pub aud: Words,
    pub exp: f64,

    /// The tenant: XSUAA's, then IAS's new and old name.
    pub zid: Option<String>,
    pub app_tid: Option<String>,
    pub zone_uuid: Option<String>,

    pub scope: Words,
    pub scp: Words,
    pub roles: Words,
    pub ias_apis: Words,

    pub cid: Option<String>,
    azp: Option<String>,
    client_id: Option<String>,
    appid: Option<String>,

    grant_type: Option<String>,
    gty: Words,
    sap_id_type: Option<String>,
    idtyp: Option<String>,

    sub: Option<String>,
    /// Some issuers put a number here, and then `sub` serves.
    user_id: serde_json::Value,
    user_uuid: Option<String>,
    user_name: Option<String>,
    email: Option<String>,
    mail: Words,
    preferred_username: Option<String>,
}

impl Claims {
    pub fn client(&self) -> Option<&str> {
        first([&self.azp, &self.client_id, &self.cid, &self.appid, &self.sub])
    }

    /// The person, unless a program got the token for itself.
    pub fn user(&self) -> Option<User> {
        let id = self.user_id.as_str().filter(|id| !id.is_empty()).or(first([&self.user_uuid, &self.sub]))?;
        let name = first([&self.user_name, &self.email, &self.preferred_username]).or(self.mail.iter().next());
        let is_program = matches!(self.grant_type.as_deref(), Some("client_credentials" | "client_x509"))
            || self.gty.contains("client-credentials")
            || first([&self.sap_id_type, &self.idtyp]) == Some("app")
            || (name.is_none() && Some(id) == self.client());
        (!is_program).then(|| User { id: id.to_owned(), name: name.unwrap_or(id).to_owned() })
    }
}

fn first<const N: usize>(claims: [&Option<String>; N]) -> Option<&str> {
    claims.into_iter().filter_map(Option::as_deref).find(|claim| !claim.is_empty())
}

/// A claim that is an array, or a string with spaces between its words. In any other shape it holds none.
#[derive(Default, Deserialize)]
pub struct Words(serde_json::Value);

impl Words {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        let listed = self.0.as_array().into_iter().flatten().filter_map(|word| word.as_str());
        listed.chain(self.0.as_str().into_iter().flat_map(str::split_whitespace))
    }

    pub fn contains(&self, word: &str) -> bool {
        self.iter().any(|own| own == word)
    }
}
