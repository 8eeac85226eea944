//! The service's memory through ten minutes of reads and writes.

use std::time::Duration;

use anyhow::Result;

use crate::{
    calls,
    load::{Caller, Until, drive},
    nginx::Nginx,
    service::Site,
    table::{Bound::AtMost, Table},
};

const MINUTES: usize = 10;
const HALF_A_MINUTE: Until = Until::Elapsed(Duration::from_secs(30));

pub async fn run(nginx: &Nginx, table: &mut Table) -> Result<()> {
    let replica = Site::new(&calls::tools(nginx.address, 0))?.serve()?;
    let (address, key) = (&[replica.address], &replica.site.key("bench", &[])?);
    let write = async |caller: &mut Caller| calls::write(caller, key, "refund_order", "").await;
    let mut peaks = Vec::new();
    for minute in 1..=MINUTES {
        drive(address, 64, HALF_A_MINUTE, async |caller| calls::read(caller, key).await).await?;
        drive(address, 64, HALF_A_MINUTE, write).await?;
        table.figure(&format!("memory after minute {minute}, MB"), replica.memory()?);
        peaks.push(replica.peak_memory()?);
    }
    let (early, last) = (peaks[1], peaks[MINUTES - 1]);
    table.target("peak memory in ten minutes, MB", vec![last], AtMost(64.0));
    table.target("peak memory in ten minutes ÷ in two", vec![last / early], AtMost(1.2));
    Ok(())
}
