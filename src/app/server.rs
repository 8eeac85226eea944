//! A running service.

use std::{
    net::{Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::anyhow;
use tokio::{task::JoinSet, time::timeout};
use tokio_util::task::AbortOnDropHandle;

use super::{Storage, listen, storage::prepare_data_dir};
use crate::{
    api,
    config::Config,
    demo::{self, Shop},
    identity::oidc::Oidc,
    mcp,
    service::{Services, Settings},
    tool::{RustTool, Tool},
    ui,
    upstream::Upstreams,
    workers,
};

const DEFAULT_CONFIG: &str = "countersign.yaml";
/// On stopping: the time to record outcomes beyond the tools' own, and then for clients to read them.
const RECORDING_TIME: Duration = Duration::from_secs(30);
const ANSWERING_TIME: Duration = Duration::from_secs(5);

/// How to run the service. The databases and the master key come from the environment.
#[derive(Clone)]
pub struct Options {
    /// The configuration file. Without one it is `./countersign.yaml`, which a service with Rust
    /// tools or the demo can do without.
    pub config: Option<PathBuf>,
    /// Where the private PostgreSQL and the generated master key are kept.
    pub data_dir: PathBuf,
    /// The address to listen on. Port 0 takes a free one.
    pub listen: SocketAddr,
    /// Adds the demo's shop and its tools.
    pub demo: bool,
    /// The program's own tools, beside those of the configuration.
    pub tools: Vec<RustTool>,
}

impl Default for Options {
    fn default() -> Self {
        let listen = (Ipv4Addr::LOCALHOST, 8080).into();
        Self {
            config: None,
            data_dir: ".countersign".into(),
            listen,
            demo: false,
            tools: Vec::new(),
        }
    }
}

impl Options {
    pub(crate) fn load_config(&self) -> anyhow::Result<Config> {
        let default = Path::new(DEFAULT_CONFIG);
        match &self.config {
            Some(path) => Ok(Config::load(path)?),
            None if default.exists() => Ok(Config::load(default)?),
            None if self.demo || !self.tools.is_empty() => Ok(Config::default()),
            None => anyhow::bail!(
                "there is no {DEFAULT_CONFIG} here: write one, name one with --config, or try `serve --demo`"
            ),
        }
    }
}

/// The service, listening.
pub struct Server {
    options: Options,
    address: SocketAddr,
    services: Arc<Services>,
    upstreams: Upstreams,
    shop: Option<Shop>,
    listener: AbortOnDropHandle<()>,
    workers: JoinSet<()>,
    storage: Storage,
    /// The longest timeout of the tools that reloads have replaced. Their calls may still run.
    earlier_timeout: Duration,
}

fn with_shop(mut config: Config, shop: Option<&Shop>) -> anyhow::Result<Config> {
    if let Some(shop) = shop {
        config.merge(Config::parse(&shop.config(), Path::new("the demo"))?);
    }
    Ok(config)
}

impl Server {
    /// Checks the configuration, opens and migrates the databases, and starts to serve.
    pub async fn start(options: Options) -> anyhow::Result<Self> {
        let config = options.load_config()?;
        let listener = listen::bind(options.listen).map_err(|why| {
            let address = options.listen;
            anyhow!("cannot listen on {address}: {why}; choose another address with --listen")
        })?;
        let address = listener.local_addr()?;
        let shop = if options.demo {
            prepare_data_dir(&options.data_dir)?;
            Some(demo::start(&options.data_dir).await?)
        } else {
            None
        };
        let config = with_shop(config, shop.as_ref())?;
        let (registry, upstreams) = config.build(&options.tools, None)?;
        let oidc = config.oidc.map(Oidc::new).transpose()?;

        let storage = Storage::open(&options.data_dir).await?;
        let public_url = match &config.public_url {
            Some(url) => url.as_str().trim_end_matches('/').to_owned(),
            None if address.ip().is_unspecified() => format!("http://localhost:{}", address.port()),
            None => format!("http://{address}"),
        };
        tracing::info!(%address, tools = registry.len(), "starting");
        let settings =
            Settings { public_url, cors_origins: config.cors_origins, limits: config.limits };
        let services =
            Services::new(storage.db.clone(), storage.keyring.clone(), settings, registry, oidc);
        services.replay_erasures().await?;

        let mut workers = JoinSet::new();
        workers.spawn(workers::deliveries::start(services.clone(), config.webhooks).await?);
        workers.spawn(workers::sweeper::run(services.clone()));
        workers.spawn(workers::tree::run(services.clone()));
        let router = api::router(services.clone(), mcp::router().merge(ui::router()));
        let listener = AbortOnDropHandle::new(tokio::spawn(listen::serve(
            listener,
            router,
            services.stopping.clone(),
        )));
        Ok(Self {
            options,
            address,
            services,
            upstreams,
            shop,
            listener,
            workers,
            storage,
            earlier_timeout: Duration::ZERO,
        })
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub(crate) fn services(&self) -> &Arc<Services> {
        &self.services
    }

    /// Reads the configuration again, and replaces tools, upstreams and rules at once. After an
    /// error the old ones stay.
    pub fn reload(&mut self) -> anyhow::Result<()> {
        let config = with_shop(self.options.load_config()?, self.shop.as_ref())?;
        let (registry, upstreams) = config.build(&self.options.tools, Some(&self.upstreams))?;
        let tools = registry.len();
        self.earlier_timeout = self.longest_timeout();
        self.services.gate.reload(registry);
        self.upstreams = upstreams;
        tracing::info!(tools, "reloaded the configuration");
        Ok(())
    }

    fn longest_timeout(&self) -> Duration {
        let registry = self.services.gate.registry();
        registry.all().map(|tool| Tool::timeout(tool)).fold(self.earlier_timeout, Duration::max)
    }

    /// Takes no more requests, waits for the calls under way to be recorded, and stops.
    pub async fn stop(mut self) {
        tracing::info!("stopping");
        self.services.stopping.cancel();
        let gate = &self.services.gate;
        let longest = self.longest_timeout();
        let drained = async {
            gate.drain().await;
            timeout(ANSWERING_TIME, &mut self.listener).await.ok();
            // A request that was still arriving may have begun a call since.
            gate.drain().await;
        };
        if timeout(longest * 3 + RECORDING_TIME, drained).await.is_err() {
            tracing::error!("some outcomes could not be recorded; their writes will be in doubt");
        }
        self.workers.shutdown().await;
        self.upstreams.shutdown();
        self.storage.close().await;
    }
}
