//! Keyset pagination.

use std::str::FromStr;

use serde::Deserialize;
use utoipa::IntoParams;

use super::{Code, Error, Result};

/// Which page of a list to give.
#[derive(Clone, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The most items to give.
    #[param(minimum = 1, maximum = 1000, default = 100)]
    pub limit: Option<u32>,
    /// The `next` of the page before.
    pub after: Option<String>,
}

impl Paging {
    /// The page's size, and the position that it starts after.
    pub(crate) fn read<C: FromStr>(&self) -> Result<(usize, Option<C>)> {
        let limit = self.limit.unwrap_or(100);
        if !(1..=1000).contains(&limit) {
            return Err(Error::new(Code::InvalidRequest, "`limit` is from 1 to 1000."));
        }
        let after = self.after.as_deref().map(str::parse).transpose().map_err(|_| {
            Error::new(
                Code::InvalidRequest,
                "`after` is not a cursor that this list gave as `next`.",
            )
        })?;
        Ok((limit as usize, after))
    }
}

/// One page of a list.
#[derive(Debug)]
pub struct Page<T> {
    /// The items, in order.
    pub items: Vec<T>,
    /// Where the next page starts, if there is more.
    pub next: Option<String>,
}

impl<T> Page<T> {
    /// Cuts a page from `items`, which the caller fetched with one more than `limit`.
    pub(crate) fn cut<C: ToString>(
        mut items: Vec<T>,
        limit: usize,
        cursor: impl Fn(&T) -> C,
    ) -> Self {
        let more = items.len() > limit;
        items.truncate(limit);
        let next = items.last().filter(|_| more).map(|last| cursor(last).to_string());
        Self { items, next }
    }

    pub(crate) fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U> {
        Page { items: self.items.into_iter().map(convert).collect(), next: self.next }
    }

    pub(crate) fn try_map<U>(self, convert: impl FnMut(&T) -> Result<U>) -> Result<Page<U>> {
        Ok(Page { items: self.items.iter().map(convert).collect::<Result<_>>()?, next: self.next })
    }

    pub(crate) fn empty() -> Self {
        Self { items: Vec::new(), next: None }
    }
}
