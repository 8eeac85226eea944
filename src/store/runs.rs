//! The outcome index and the case scan. Neither needs a key.

use sqlx::{QueryBuilder, types::Json};

use super::{Store, and, planned};
use crate::{
    ledger::Run,
    model::{CaseName, Label, OrgName, Page, Paging, Result, RunName, SubjectId},
};

#[derive(Default)]
pub struct RunFilter {
    pub run: Option<RunName>,
    pub outcome: Option<Label>,
    pub case: Option<CaseName>,
    pub subject: Option<SubjectId>,
}

impl Store {
    /// The runs that match, oldest first. The cursor is the index of a run's first record.
    pub async fn runs(
        &self,
        org: &OrgName,
        filter: &RunFilter,
        paging: &Paging,
    ) -> Result<Page<Run>> {
        let (limit, after) = paging.read::<i64>()?;
        let mut sql = QueryBuilder::new(
            "SELECT (SELECT state FROM run_states s WHERE s.org = r.org AND s.run = r.run) FROM runs r WHERE run <> '_org' AND org = ",
        );
        sql.push_bind(org);
        and(&mut sql, "run = ", filter.run.as_ref());
        and(&mut sql, "outcome = ", filter.outcome.as_ref());
        and(&mut sql, "case_name = ", filter.case.as_ref());
        and(&mut sql, "subject = ", filter.subject);
        and(&mut sql, "position > ", after);
        sql.push(format_args!(" ORDER BY position LIMIT {}", limit + 1));
        let runs = self.db.all::<(Json<Run>,)>(planned(&mut sql)).await?;
        Ok(Page::cut(runs.into_iter().map(|(run,)| run.0).collect(), limit, |run| run.row.position))
    }
}
