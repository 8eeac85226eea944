//! The three forms of a payload: plain, sealed, and opened (which may find it erased).

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};

use crate::{keyring::Envelope, model::Json};

const MARKER: &str = "$sealed:";

/// The types that a record's payload fields have.
pub trait Form: Clone {
    type Json: Clone + Serialize;
    type Text: Clone + Serialize;
}

/// As the caller or the tool wrote it. This form cannot reach the store.
#[derive(Clone)]
pub struct Plain;

/// As it is stored, hashed and exported.
#[derive(Clone)]
pub struct Sealed;

/// Read back: `None` where the key has been erased.
#[derive(Clone)]
pub struct Opened;

impl Form for Plain {
    type Json = Json;
    type Text = String;
}

impl Form for Sealed {
    type Json = SealedJson;
    type Text = SealedText;
}

impl Form for Opened {
    type Json = Option<Json>;
    type Text = Option<String>;
}

/// `{"$sealed":"<base64>"}`, or `null` if the key was erased before the record was written.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Option<Marked>", into = "Option<Marked>")]
pub struct SealedJson(pub(super) Option<Envelope>);

#[derive(Serialize, Deserialize)]
struct Marked {
    #[serde(rename = "$sealed")]
    envelope: Envelope,
}

impl From<Option<Marked>> for SealedJson {
    fn from(marked: Option<Marked>) -> Self {
        Self(marked.map(|marked| marked.envelope))
    }
}

impl From<SealedJson> for Option<Marked> {
    fn from(sealed: SealedJson) -> Self {
        sealed.0.map(|envelope| Marked { envelope })
    }
}

/// `"$sealed:<base64>"`, or `null` if the key was erased before the record was written.
#[derive(Clone)]
pub struct SealedText(pub(super) Option<Envelope>);

impl Serialize for SealedText {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Some(envelope) => {
                serializer.collect_str(&format_args!("{MARKER}{}", envelope.as_base64()))
            }
            None => serializer.serialize_none(),
        }
    }
}

impl<'de> Deserialize<'de> for SealedText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Some(text) = Option::<String>::deserialize(deserializer)? else {
            return Ok(Self(None));
        };
        let base64 = text.strip_prefix(MARKER).ok_or_else(|| D::Error::custom("unsealed text"))?;
        Ok(Self(Some(Envelope::from_base64(base64))))
    }
}
