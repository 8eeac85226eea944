//! Which certificates an upstream's connections trust.

use std::sync::{Arc, LazyLock};

use rustls::{
    ClientConfig, RootCertStore,
    crypto::aws_lc_rs,
    pki_types::{CertificateDer, pem::PemObject},
};
use rustls_platform_verifier::Verifier;

/// The system's roots and those of `ca_pem`. Unless `needed`, the system's are not even read.
pub(super) fn config(needed: bool, ca_pem: Option<&[u8]>) -> Result<ClientConfig, String> {
    static SYSTEM: LazyLock<Result<Arc<Verifier>, String>> = LazyLock::new(|| verifier(Vec::new()));

    let builder = ClientConfig::builder_with_provider(aws_lc_rs::default_provider().into())
        .with_safe_default_protocol_versions()
        .map_err(|error| error.to_string())?;
    let verifier = match ca_pem {
        Some(pem) => verifier(certificates(pem)?)?,
        None if needed => SYSTEM.clone()?,
        None => {
            return Ok(builder
                .with_root_certificates(RootCertStore::empty())
                .with_no_client_auth());
        }
    };
    Ok(builder.dangerous().with_custom_certificate_verifier(verifier).with_no_client_auth())
}

fn certificates(pem: &[u8]) -> Result<Vec<CertificateDer<'static>>, String> {
    let pem = pem.strip_prefix("\u{feff}".as_bytes()).unwrap_or(pem);
    CertificateDer::pem_slice_iter(pem)
        .collect::<Result<Vec<_>, _>>()
        .ok()
        .filter(|found| !found.is_empty())
        .ok_or_else(|| "`ca_file` does not hold PEM certificates".into())
}

fn verifier(extra: Vec<CertificateDer<'static>>) -> Result<Arc<Verifier>, String> {
    Verifier::new_with_extra_roots(extra, aws_lc_rs::default_provider().into())
        .map(Arc::new)
        .map_err(|error| {
            format!("the certificates to trust cannot be loaded ({error}); see `ca_file`")
        })
}
