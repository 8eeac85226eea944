//! The inbox, as a browser uses it.

use std::net::SocketAddr;

use anyhow::{Context, Result};
use http::{Method, Request, header, request::Builder};

use crate::{calls, load::Caller};

pub struct Session {
    cookie: String,
}

fn csrf(page: &str) -> Result<&str> {
    page.split(r#"name="csrf" value=""#)
        .nth(1)
        .and_then(|rest| rest.split('"').next())
        .context("the page has no form")
}

impl Session {
    pub async fn open(address: SocketAddr, key: &str) -> Result<Self> {
        let browser = reqwest::Client::builder()
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none())
            .build()?;
        let cookies = |answer: &reqwest::Response| {
            let set = answer.headers().get_all(header::SET_COOKIE).iter();
            set.filter_map(|cookie| cookie.to_str().ok()?.split(';').next())
                .collect::<Vec<_>>()
                .join("; ")
        };
        let url = format!("http://{address}/ui/sign-in");
        let form = browser.get(&url).send().await?;
        let (cookie, form) = (cookies(&form), form.text().await?);
        let signed_in = browser
            .post(&url)
            .header(header::COOKIE, cookie)
            .form(&[("key", key), ("csrf", csrf(&form)?)])
            .send()
            .await?;
        Ok(Self { cookie: cookies(&signed_in.error_for_status()?) })
    }

    fn request(&self, method: Method, path: &str) -> Builder {
        Request::builder()
            .method(method)
            .uri(path)
            .header(header::HOST, "127.0.0.1")
            .header(header::COOKIE, &self.cookie)
    }

    pub async fn queue(&self, caller: &mut Caller) -> Result<()> {
        caller.send(self.request(Method::GET, "/ui"), "", "Refund").await.map(drop)
    }

    /// Proposes a write, opens its page, approves it, and sees that it ran.
    pub async fn decide(&self, caller: &mut Caller, key: &str) -> Result<()> {
        let id = calls::propose(caller, key, "refund_order", "").await?;
        let page = caller
            .send(self.request(Method::GET, &format!("/ui/approvals/{id}")), "", "Refund")
            .await?;
        let approve = self.request(Method::POST, &format!("/ui/approvals/{id}/approve"));
        let form = format!("csrf={}", csrf(str::from_utf8(&page)?)?);
        caller
            .send(
                approve.header(header::CONTENT_TYPE, "application/x-www-form-urlencoded"),
                form,
                "",
            )
            .await?;
        caller.get(&format!("/calls/{id}"), key, calls::SUCCEEDED).await.map(drop)
    }
}
