//! Serves the built site on loopback.

use anyhow::{Context, Result};
use lanestep_http::{Head, Reply, Server, Service, not_found, site_file};
use std::path::{Path, PathBuf};

struct Site(PathBuf);

impl Service for Site {
    fn answer(&self, head: &Head, _body: &[u8]) -> Reply {
        site_file(&self.0, head.uri.path()).unwrap_or_else(not_found)
    }
}

pub fn serve(site: &Path, port: Option<u16>) -> Result<()> {
    let server = Server::listen(port).context("cannot listen")?;
    println!("The playground is at http://127.0.0.1:{}/ (Ctrl-C stops it)", server.port);
    match server.run(Site(site.to_owned()))? {}
}
