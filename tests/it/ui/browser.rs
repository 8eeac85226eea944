//! As much of a browser as the inbox needs: cookies, and the form's CSRF token.

use std::collections::BTreeMap;

use cookie::Cookie;
use http::Method;

use crate::support::{Client, Request, Response, Server, TestApp};

pub struct Browser {
    client: Client,
    pub cookies: BTreeMap<String, String>,
    /// From the last page that had a form.
    pub csrf: String,
}

impl Browser {
    pub fn new(server: &Server) -> Self {
        Self { client: server.anonymous(), cookies: BTreeMap::new(), csrf: String::new() }
    }

    /// Signed in with a new key for `user`.
    pub async fn of(app: &TestApp, user: &str, roles: &[&str]) -> Self {
        Self::holding(app, &app.user_key(user, roles).await).await
    }

    pub async fn holding(server: &Server, credential: &Client) -> Self {
        let mut browser = Self::new(server);
        browser.sign_in(&credential.key, "/ui").await.expect(303);
        browser.get("/ui").await;
        browser
    }

    pub fn switch_to(&mut self, replica: &Server) {
        self.client = replica.anonymous();
    }

    pub async fn sign_in(&mut self, key: &str, next: &str) -> Response {
        self.page("/ui/sign-in").await;
        self.submit("/ui/sign-in", &[("key", key), ("next", next)]).await
    }

    /// A request with this browser's cookies.
    pub fn request(&self, method: Method, path: &str) -> Request {
        let cookies: Vec<_> =
            self.cookies.iter().map(|(name, value)| format!("{name}={value}")).collect();
        self.client.request(method, path).header("cookie", &cookies.join("; "))
    }

    pub async fn get(&mut self, path: &str) -> Response {
        self.send(self.request(Method::GET, path)).await
    }

    pub async fn page(&mut self, path: &str) -> String {
        self.get(path).await.expect(200).text
    }

    pub async fn submit(&mut self, path: &str, fields: &[(&str, &str)]) -> Response {
        let request =
            self.request(Method::POST, path).form(&[fields, &[("csrf", &self.csrf)]].concat());
        self.send(request).await
    }

    async fn send(&mut self, request: Request) -> Response {
        let response = request.await;
        for header in response.headers.get_all("set-cookie") {
            let cookie = Cookie::parse(header.to_str().unwrap()).unwrap();
            self.cookies.insert(cookie.name().to_owned(), cookie.value().to_owned());
        }
        if let Some((_, rest)) = response.text.split_once(r#"name="csrf" value=""#) {
            self.csrf = rest.split('"').next().unwrap().to_owned();
        }
        response
    }
}
