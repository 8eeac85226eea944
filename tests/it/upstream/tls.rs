//! Upstreams behind a private certificate authority.

use std::{net::SocketAddr, sync::Arc};

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, IsCa, KeyPair};
use rustls::{ServerConfig, crypto::aws_lc_rs, pki_types::PrivatePkcs8KeyDer};
use serde_json::json;
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;

use super::{Gate, config, outcome};
use crate::support::{TestApp, Upstream};

type Authority = CertifiedIssuer<'static, KeyPair>;

fn authority() -> Authority {
    let mut params = CertificateParams::default();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap()
}

/// Serves `mock` over TLS, with a certificate for `name`.
async fn front(mock: &Upstream, authority: &Authority, name: &str) -> SocketAddr {
    let key = KeyPair::generate().unwrap();
    let certificate =
        CertificateParams::new([name.into()]).unwrap().signed_by(&key, authority).unwrap();
    let tls = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(
            vec![certificate.into()],
            PrivatePkcs8KeyDer::from(key.serialize_der()).into(),
        )
        .unwrap();
    let (acceptor, behind) = (TlsAcceptor::from(Arc::new(tls)), mock.address);
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move {
        while let Ok((socket, _)) = listener.accept().await {
            let handshake = acceptor.accept(socket);
            tokio::spawn(async move {
                let (mut outer, mut inner) = (handshake.await?, TcpStream::connect(behind).await?);
                tokio::io::copy_bidirectional(&mut outer, &mut inner).await
            });
        }
    });
    address
}

#[tokio::test]
async fn only_a_certificate_for_the_host_from_a_trusted_authority_is_accepted() {
    let (mock, ours, other) = (Upstream::start(), authority(), authority());
    for (signer, name, expected) in [
        (&other, "127.0.0.1", ("failed", "unavailable")),
        (&ours, "shop.example.com", ("failed", "unavailable")),
        (&ours, "127.0.0.1", ("succeeded", "")),
    ] {
        let address = front(&mock, signer, name).await;
        let upstream = format!("{{ url: 'https://{address}', ca_file: certs/ca.pem }}");
        let saved_on_windows = format!("\u{feff}{}", ours.pem().replace('\n', "\r\n"));
        let gate =
            Gate::of(TestApp::builder(&config(&upstream)).file("certs/ca.pem", saved_on_windows))
                .await;
        let call = gate.run("post", json!({})).await;
        assert_eq!(outcome(&call), expected, "{call:?}");
        assert_eq!(call.text.contains("certificate"), expected.0 == "failed", "{call:?}");
    }
    assert_eq!(mock.count(""), 1);
}
