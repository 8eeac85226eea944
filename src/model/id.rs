//! Identifiers that the service generates.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident $(= $generate:expr)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, ToSchema, sqlx::Type)]
        #[sqlx(transparent)]
        pub struct $name(pub Uuid);

        $(impl $name {
            /// A new, unique id.
            pub fn generate() -> Self {
                Self($generate)
            }
        })?

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = uuid::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }
    };
}

id! {
    /// A call's id, which is also its approval's id and its effect key.
    CallId = Uuid::now_v7()
}
id! {
    /// A journal record's id.
    RecordId = Uuid::new_v4()
}
id! {
    /// An API key's id.
    CredentialId = Uuid::now_v7()
}
id! {
    /// What stands for a user everywhere outside the key store.
    SubjectId
}
id! {
    /// An encryption key's id.
    KeyId = Uuid::new_v4()
}
id! {
    /// An erasure's id.
    ErasureId = Uuid::now_v7()
}
id! {
    /// A legal hold's id.
    HoldId = Uuid::now_v7()
}

impl From<SubjectId> for KeyId {
    /// The id of the user's own key.
    fn from(subject: SubjectId) -> Self {
        Self(subject.0)
    }
}
