//! A machine without PostgreSQL downloads it. The mirror here is a mock on loopback.

use std::{fs, os::unix::fs::PermissionsExt};

use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};

use super::data_dir::DataDir;
use crate::support::{Answer, Postgres, Upstream, Workspace};

/// A release whose programs hand over to this machine's.
async fn release() -> Vec<u8> {
    let bin = Postgres::shared().await.bin.clone();
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    for dir in ["postgresql", "postgresql/bin"] {
        archive.append_dir(dir, ".").unwrap();
    }
    for program in ["initdb", "postgres"] {
        let script = format!("#!/bin/sh\nexec '{}' \"$@\"\n", bin.join(program).display());
        let mut header = tar::Header::new_gnu();
        header.set_size(script.len() as u64);
        header.set_mode(0o755);
        let path = format!("postgresql/bin/{program}");
        archive.append_data(&mut header, path, script.as_bytes()).unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

#[tokio::test]
async fn a_release_is_downloaded_once_and_only_used_if_its_checksum_holds() {
    let (mirror, release) = (Upstream::start(), release().await);
    let cache = tempfile::tempdir().unwrap();
    fs::set_permissions(&cache, fs::Permissions::from_mode(0o755)).unwrap();
    let workspace = Workspace::new()
        .env("COUNTERSIGN_POSTGRES", mirror.url())
        .env("CACHE_DIRECTORY", cache.path().to_str().unwrap());
    let data = DataDir::at(workspace, "data");
    let serve = [&["serve", "--listen", "127.0.0.1:0"], &data.args()[..]].concat();
    let checksum = Answer::bytes("text/plain", hex::encode(Sha256::digest(&release)) + "  name\n");

    mirror.next("", [Answer::empty(404)]);
    let error = data.workspace.run(&serve).await.failure();
    assert!(error.contains("cannot download PostgreSQL") && error.contains("404"), "{error}");

    mirror.next("", [checksum.clone(), Answer::bytes("application/gzip", &release[1..])]);
    let error = data.workspace.run(&serve).await.failure();
    assert!(error.contains("SHA-256"), "{error}");
    assert_eq!(fs::read_dir(&cache).unwrap().count(), 0);

    mirror.next("", [checksum, Answer::bytes("application/gzip", release)]);
    let server = data.serve().await;
    data.client(&server).await.get("/me").await.expect(200);
    assert!(server.terminate().await.success());

    let requests = mirror.requests();
    let [.., checksum, archive] = &requests[..] else { panic!("{requests:?}") };
    assert_eq!(checksum.target, format!("{}.sha256", archive.target));
    assert_eq!(requests.len(), 5, "the second command used the cache");
}

#[tokio::test]
async fn a_named_directory_without_postgres_is_an_error() {
    let workspace = Workspace::new().env("COUNTERSIGN_POSTGRES", "nowhere");
    let error = workspace.run(&["serve", "--demo", "--listen", "127.0.0.1:0"]).await.failure();
    assert!(error.contains("nowhere") && error.contains("COUNTERSIGN_POSTGRES"), "{error}");
}
