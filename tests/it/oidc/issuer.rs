//! An identity provider that signs whatever a test asks it to.

use jsonwebtoken::{Algorithm, EncodingKey, Header, get_current_timestamp, jwk::Jwk};
use serde_json::{Value, json};

use crate::support::{Answer, SHOP, TestApp, Upstream};

pub const MAPPING: &str = "claims: { user: sub, org: org_id, roles: roles }";

pub struct SigningKey {
    id: String,
    secret: EncodingKey,
}

impl SigningKey {
    pub fn generate(id: &str) -> Self {
        let pair = rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256).unwrap();
        Self { id: id.to_owned(), secret: EncodingKey::from_ec_der(&pair.serialize_der()) }
    }

    pub fn sign(&self, claims: &Value) -> String {
        let header = Header { kid: Some(self.id.clone()), ..Header::new(Algorithm::ES256) };
        jsonwebtoken::encode(&header, claims, &self.secret).unwrap()
    }

    pub fn public(&self) -> Value {
        let mut jwk = Jwk::from_encoding_key(&self.secret, Algorithm::ES256).unwrap();
        jwk.common.key_id = Some(self.id.clone());
        json!(jwk)
    }
}

pub struct Issuer {
    pub mock: Upstream,
    pub key: SigningKey,
}

impl Issuer {
    pub fn start() -> Self {
        let issuer = Self { mock: Upstream::start(), key: SigningKey::generate("first") };
        issuer.discover(json!({}));
        issuer.publish(&issuer.key);
        issuer
    }

    /// Serves the discovery document, with `changes`.
    pub fn discover(&self, changes: Value) {
        let url = self.mock.url();
        let document = json!({
            "issuer": url,
            "jwks_uri": format!("{url}/jwks"),
            "authorization_endpoint": format!("{url}/authorize"),
            "token_endpoint": format!("{url}/token"),
            "userinfo_endpoint": format!("{url}/userinfo"),
        });
        self.mock
            .on("GET /.well-known/openid-configuration", Answer::json(with(document, changes)));
    }

    /// Makes `key` the only published key.
    pub fn publish(&self, key: &SigningKey) {
        self.mock.on("GET /jwks", Answer::json(json!({"keys": [key.public()]})));
    }

    /// A service that trusts this provider. `settings` completes its `oidc` section.
    pub async fn serve(&self, settings: &str) -> TestApp {
        let url = self.mock.url();
        TestApp::start(&format!("{SHOP}oidc: {{ issuer: '{url}', audience: gate, {settings} }}"))
            .await
    }

    /// The claims of a sound token for the operator `olga`, with `changes`.
    pub fn claims(&self, changes: Value) -> Value {
        let sound = json!({
            "iss": self.mock.url(),
            "aud": "gate",
            "exp": get_current_timestamp() + 600,
            "sub": "olga",
            "org_id": "acme",
            "roles": ["operator"],
        });
        with(sound, changes)
    }

    pub fn token(&self, changes: Value) -> String {
        self.key.sign(&self.claims(changes))
    }
}

/// A null in `changes` removes that member.
pub fn with(mut object: Value, changes: Value) -> Value {
    let members = object.as_object_mut().unwrap();
    members.extend(changes.as_object().unwrap().clone());
    members.retain(|_, value| !value.is_null());
    object
}
