//! The sealed form of one payload: `version ‖ key id ‖ salt ‖ ciphertext ‖ tag`, in base64.

use std::sync::LazyLock;

use base64::{
    Engine,
    engine::{self, general_purpose::PAD},
};
use serde::{Deserialize, Serialize};
use sqlx::{
    Postgres,
    encode::IsNull,
    error::BoxDynError,
    postgres::{PgArgumentBuffer, PgTypeInfo, PgValueRef},
};
use uuid::Uuid;

use crate::model::{Code, Error, Json, KeyId};

pub(super) const VERSION: u8 = 1;
pub(super) const SALT_AT: usize = 1 + 16;
pub(super) const HEADER: usize = SALT_AT + 16;

cfg_select! {
    any(target_arch = "x86_64", target_arch = "aarch64") => {
        static BASE64: LazyLock<engine::Simd> = LazyLock::new(|| engine::Simd::standard(PAD));
    }
    _ => {
        static BASE64: LazyLock<engine::GeneralPurpose> =
            LazyLock::new(|| engine::GeneralPurpose::new(&base64::alphabet::STANDARD, PAD));
    }
}

/// A sealed payload. It is held as a JSON string, which a record takes in without looking at each
/// byte for one to escape.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Envelope(Json);

/// An envelope that is damaged, or was sealed for another place.
#[derive(Debug, thiserror::Error)]
#[error(
    "A sealed payload does not open: it is damaged, or was copied from another record or field."
)]
pub struct DoesNotOpen;

impl From<DoesNotOpen> for Error {
    fn from(error: DoesNotOpen) -> Self {
        tracing::error!(%error);
        Self::new(Code::KeyUnavailable, error.to_string())
    }
}

impl Envelope {
    /// Takes any text. One that is not base64 does not open.
    pub fn from_base64(text: &str) -> Self {
        Self(Json::parse(["\"", text, "\""].concat()).unwrap_or_else(|_| Json::of(text)))
    }

    pub fn as_base64(&self) -> &str {
        let quoted = self.0.as_str();
        &quoted[1..quoted.len() - 1]
    }

    /// The key that opens it.
    pub fn key_id(&self) -> Result<KeyId, DoesNotOpen> {
        let start = BASE64.decode(self.as_base64().get(..24).ok_or(DoesNotOpen)?);
        let id = start.ok().and_then(|start| Uuid::from_slice(start.get(1..SALT_AT)?).ok());
        id.map(KeyId).ok_or(DoesNotOpen)
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        let mut quoted = vec![b'"'; bytes.len().div_ceil(3) * 4 + 2];
        BASE64.encode_slice(bytes, &mut quoted[1..]).expect("there is room");
        let quoted = String::from_utf8(quoted).expect("base64 is ASCII");
        Self(Json::parse(quoted).expect("base64 needs no escapes"))
    }

    pub(super) fn to_bytes(&self) -> Result<Vec<u8>, DoesNotOpen> {
        BASE64.decode(self.as_base64()).map_err(|_| DoesNotOpen)
    }
}

impl From<String> for Envelope {
    fn from(text: String) -> Self {
        Self::from_base64(&text)
    }
}

impl sqlx::Type<Postgres> for Envelope {
    fn type_info() -> PgTypeInfo {
        <str as sqlx::Type<Postgres>>::type_info()
    }
}

impl sqlx::Encode<'_, Postgres> for Envelope {
    fn encode_by_ref(&self, buffer: &mut PgArgumentBuffer) -> Result<IsNull, BoxDynError> {
        sqlx::Encode::<Postgres>::encode(self.as_base64(), buffer)
    }
}

impl sqlx::Decode<'_, Postgres> for Envelope {
    fn decode(value: PgValueRef<'_>) -> Result<Self, BoxDynError> {
        value.as_str().map(Self::from_base64)
    }
}
