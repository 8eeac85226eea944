//! The org's own settings: keys, agents and halts.

use crate::{
    journal::{Body, Draft},
    ledger::{
        Command,
        change::{Change, Changes},
        rows::{AgentRow, CredentialRow, HaltRow},
        state::{Need, State},
    },
    model::{
        Actor, AgentName, Code, CredentialId, Error, HaltTarget, Result, RunName, Timestamp,
        ToolName,
    },
};

/// Appends a record that changes no state.
pub struct RecordAboutOrg {
    pub actor: Actor,
    pub record: Draft,
}

impl Command for RecordAboutOrg {
    type Output = ();

    fn needs(&self, needs: &mut Vec<Need>) {
        needs.push(Need::Run(RunName::org()));
    }

    fn apply(&self, state: &State, _: Timestamp, out: &mut Changes) -> Result<()> {
        out.about_org(state, &self.actor, self.record.clone());
        Ok(())
    }
}

pub struct CreateKey {
    pub actor: Actor,
    /// The ledger sets its time.
    pub row: CredentialRow,
}

impl Command for CreateKey {
    type Output = ();

    fn needs(&self, needs: &mut Vec<Need>) {
        needs.push(Need::Run(RunName::org()));
        needs.extend(self.row.subject.map(|subject| Need::Tombstone(subject.into())));
    }

    fn apply(&self, state: &State, now: Timestamp, out: &mut Changes) -> Result<()> {
        let row = CredentialRow { created_at: now, ..self.row.clone() };
        row.subject.map_or(Ok(()), |subject| state.require_key(subject, subject.into()))?;
        let record = Body::KeyCreated { key: row.id, roles: row.roles, agent: row.agent.clone() };
        out.about_org(state, &self.actor, Draft::new(record));
        out.rows.push(Change::Credential(row.id, Some(row)));
        Ok(())
    }
}

pub struct RevokeKey {
    pub actor: Actor,
    pub key: CredentialId,
}

impl Command for RevokeKey {
    type Output = ();

    fn needs(&self, needs: &mut Vec<Need>) {
        needs.extend([Need::Run(RunName::org()), Need::Credential(self.key)]);
    }

    fn apply(&self, state: &State, _: Timestamp, out: &mut Changes) -> Result<()> {
        if !state.credentials.contains_key(&self.key) {
            return Err(Error::not_found("key"));
        }
        revoke(state, self.key, &self.actor, out);
        Ok(())
    }
}

pub(super) fn revoke(state: &State, key: CredentialId, actor: &Actor, out: &mut Changes) {
    out.rows.push(Change::Credential(key, None));
    out.about_org(state, actor, Draft::new(Body::KeyRevoked { key }));
}

/// Tells whether an agent's present tools, or its absence, are what the editor expects.
pub type Precondition = Box<dyn Fn(Option<&[ToolName]>) -> bool + Send + Sync>;

/// Publishes an agent or, with no tools, withdraws it. Tells whether it existed.
pub struct AgentEdit {
    pub actor: Actor,
    pub name: AgentName,
    pub tools: Option<Vec<ToolName>>,
    pub precondition: Precondition,
}

impl Command for AgentEdit {
    type Output = bool;

    fn needs(&self, needs: &mut Vec<Need>) {
        needs.extend([Need::Run(RunName::org()), Need::Agent(self.name.clone())]);
    }

    fn apply(&self, state: &State, _: Timestamp, out: &mut Changes) -> Result<bool> {
        let (agent, present) = (self.name.clone(), state.agents.get(&self.name));
        let record = match self.tools.clone() {
            Some(tools) => Body::AgentPublished { agent, tools },
            None if present.is_some() => Body::AgentWithdrawn { agent },
            None => return Err(Error::not_found("agent")),
        };
        if !(self.precondition)(present.map(|row| row.tools.as_slice())) {
            return Err(Error::new(
                Code::PreconditionFailed,
                "The agent has changed since it was read. Read it again.",
            ));
        }
        let row = self.tools.clone().map(|tools| AgentRow { name: self.name.clone(), tools });
        out.rows.push(Change::Agent(self.name.clone(), row));
        out.about_org(state, &self.actor, Draft::new(record));
        Ok(present.is_some())
    }
}

/// Halts a tool with this `HaltSet` record or, with none, lifts the halt. Gives the halt that stands.
pub struct SetHalt {
    pub actor: Actor,
    pub tool: HaltTarget,
    pub record: Option<Draft>,
}

impl Command for SetHalt {
    type Output = HaltRow;

    fn needs(&self, needs: &mut Vec<Need>) {
        needs.extend([Need::Run(RunName::org()), Need::Halts]);
    }

    fn apply(&self, state: &State, now: Timestamp, out: &mut Changes) -> Result<HaltRow> {
        let (tool, present) = (self.tool.clone(), state.halts.get(&self.tool).cloned());
        let (halt, record) = match self.record.clone() {
            Some(record) => (present.unwrap_or(HaltRow { tool, since: now }), record),
            None => (
                present.ok_or_else(|| Error::not_found("halt"))?,
                Draft::new(Body::HaltLifted { tool }),
            ),
        };
        out.rows.push(Change::Halt(self.tool.clone(), self.record.as_ref().map(|_| halt.clone())));
        out.about_org(state, &self.actor, record);
        Ok(halt)
    }
}
