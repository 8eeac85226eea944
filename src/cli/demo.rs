//! The demo's keys, and the commands that show it.

use std::{fs, io::Write, path::Path};

use anyhow::Context;

use crate::{
    model::Role,
    service::{KeyRequest, Manager, Services},
};

const TOUR: &str = include_str!("demo.txt");

/// Writes `demo.env`, keeping the keys in it that still work. Gives the text to print.
pub(super) async fn prepare(services: &Services, data_dir: &Path) -> anyhow::Result<String> {
    let (path, url) =
        (std::path::absolute(data_dir.join("demo.env"))?, &services.settings.public_url);
    let earlier = fs::read_to_string(&path).unwrap_or_default();
    // A temporary file can be read by its owner alone.
    let mut file = tempfile::NamedTempFile::new_in(data_dir)?;
    writeln!(file, "COUNTERSIGN_URL={url}")?;
    for role in Role::ALL {
        let assignment = format!("{}_KEY=", role.to_string().to_uppercase());
        let key = match earlier.lines().find_map(|line| line.strip_prefix(&assignment)) {
            Some(key) if services.identity.authenticate(key).await.is_ok() => key.to_owned(),
            _ => {
                let user = (role == Role::Approver).then(|| "alice".parse()).transpose()?;
                let request = KeyRequest {
                    name: format!("demo {role}").parse()?,
                    roles: vec![role],
                    user,
                    agent: None,
                };
                services.create_key(Manager::CommandLine(&"demo".parse()?), request).await?.key
            }
        };
        writeln!(file, "{assignment}{key}")?;
    }
    file.persist(&path).with_context(|| format!("cannot write {}", path.display()))?;
    let quoted = format!("'{}'", path.to_string_lossy().replace('\'', r"'\''"));
    Ok(TOUR.replace("<env>", &quoted).replace("<url>", url))
}
