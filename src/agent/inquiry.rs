//! One query being answered, with the reading that several intents share.

use std::sync::Arc;

use futures::future::{join, join_all};
use itertools::Itertools;
use tokio::time::timeout_at;

use super::{Agent, turn::Scene};
use crate::{
    advice,
    analyse::causes::{self, Group},
    domain::{
        Advice, Answer, Conversation, Diagnosed, Failures, Fault, Gap, Interface, KeyCondition, LogLine, Message,
        Period, Progress, Proposal, Query, Statuses, Update,
    },
    evidence::Reader,
    render::{Frame, Voice},
    say,
    source::{Conditions, Selection},
};

/// A model is asked about this many undocumented errors in one answer.
const GUESSES: usize = 3;

/// Why a query gets no data.
pub enum Halt {
    Fault(Fault),
    /// A question back, as plain text.
    Ask(String),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

pub struct Inquiry<'a> {
    pub agent: &'a Arc<Agent>,
    pub scene: &'a Scene<'a>,
    pub reader: &'a Reader,
    pub query: &'a Query,
    pub conversation: &'a Conversation,
    pub voice: Voice<'a>,
    /// Those in scope, which also carry the key fields that the query names.
    pub interfaces: Vec<Arc<Interface>>,
    pub period: Period,
    /// Whether the answer states `period`.
    pub has_period: bool,
    pub notes: Vec<String>,
    pub proposal: Option<Proposal>,
}

impl<'a> Inquiry<'a> {
    pub fn new(
        scene: &'a Scene,
        reader: &'a Reader,
        query: &'a Query,
        conversation: &'a Conversation,
        notes: Vec<String>,
    ) -> Self {
        let (agent, catalogue) = (scene.agent, &scene.lexicon.catalogue);
        Self {
            agent,
            scene,
            reader,
            query,
            conversation,
            voice: Voice::new(query.language, &agent.zone, catalogue, reader.now()),
            interfaces: in_scope(query, catalogue.select(&query.interfaces, &query.except)),
            period: query.wanted_period(reader.now()),
            has_period: true,
            notes,
            proposal: None,
        }
    }

    pub fn progress(&self) -> &Progress {
        &self.scene.turn.progress
    }

    pub fn frame(&self, render: impl FnOnce(Frame) -> Answer) -> Answer {
        let (period, is_sample) = (self.has_period.then_some(self.period), self.agent.views.is_sample());
        render(Frame {
            voice: &self.voice,
            query: self.query,
            period,
            gaps: &self.reader.gaps(),
            is_sample,
            notes: &self.notes,
        })
    }

    /// What to ask the source for. A key with no field takes one selection for each field that may hold it.
    pub fn selections(&self, period: Period, statuses: Statuses) -> Result<Vec<Selection>, Fault> {
        self.reader.check_coverage(period, statuses)?;
        self.progress().say(|| say!(self.query.language, "progress-reading", count = self.interfaces.len()));
        let mut selections = self
            .interfaces
            .iter()
            .map(|interface| Selection::new(interface, Conditions::new(period, statuses)))
            .collect_vec();
        for key in &self.query.keys {
            let Some(value) = &key.value else { continue };
            let narrow = |wide: &Selection| {
                let fields = fields_for(key, &wide.interface);
                fields
                    .map(|field| Selection::new(&wide.interface, wide.conditions.clone().with_key(field, value)))
                    .collect_vec()
            };
            selections = selections.iter().flat_map(narrow).collect();
        }
        if !self.query.message_guids.is_empty() {
            selections = self.query.message_guids.iter().flat_map(|guid| self.with_guid(&selections, guid)).collect();
        }
        Ok(selections)
    }

    /// A bare GUID costs one read for each interface, unless the conversation has shown it.
    pub fn with_guid(&self, selections: &[Selection], guid: &str) -> Vec<Selection> {
        let guid: Arc<str> = guid.trim().replace('-', "").to_uppercase().into();
        let shown = self.conversation.spoken_of.iter().chain(&self.conversation.messages).find(|id| id.guid == guid);
        let possible = selections.iter().filter(|each| shown.is_none_or(|id| id.interface == each.interface.key));
        possible.map(|each| Selection::new(&each.interface, each.conditions.clone().with_guid(&guid))).collect()
    }

    /// Whether the source's counts are the answer's: no log must be read, and no message can be counted twice.
    pub fn is_countable(&self) -> bool {
        !self.query.filters_by_cause()
            && self.query.message_guids.is_empty()
            && self.query.keys.iter().all(|key| key.field.is_some())
    }

    /// Every message that matches, with its cause.
    pub async fn diagnosed(&self, period: Period, statuses: Statuses) -> Result<Vec<Diagnosed>, Fault> {
        let messages = self.listed(period, statuses).await?;
        let shown: foldhash::HashSet<_> =
            messages.iter().map(|message| Arc::as_ptr(&message.interface).addr()).collect();
        let hidden = self.check_visible(|interface| shown.contains(&Arc::as_ptr(interface).addr()));
        let (mut diagnosed, _) = join(self.diagnose(messages), hidden).await;
        if self.query.filters_by_cause() {
            diagnosed.retain(|each| causes::has_wanted_cause(self.query, each.cause.as_deref()));
        }
        Ok(diagnosed)
    }

    /// Every message that matches, before any condition on its cause.
    pub async fn listed(&self, period: Period, statuses: Statuses) -> Result<Vec<Arc<Message>>, Fault> {
        let messages = self.reader.messages(&self.selections(period, statuses)?).await?;
        let may_repeat = self.query.message_guids.len() > 1 || self.query.keys.iter().any(|key| key.field.is_none());
        Ok(if may_repeat { messages.into_iter().unique_by(|message| message.id()).collect() } else { messages })
    }

    pub async fn diagnose(&self, messages: Vec<Arc<Message>>) -> Vec<Diagnosed> {
        let update = |read: usize, all: usize| Update {
            text: say!(self.query.language, "progress-logs", read = read, all = all),
            position: Some((read, all)),
        };
        self.reader.diagnose(messages, |read, all| self.progress().report(|| update(read, all))).await
    }

    /// Makes sure that an interface that showed nothing is not merely hidden, and gives those that may be.
    pub async fn check_visible(&self, showed_something: impl Fn(&Arc<Interface>) -> bool) -> Vec<Arc<Interface>> {
        self.reader.hidden(&self.interfaces.iter().filter(|interface| !showed_something(interface)).collect_vec()).await
    }

    /// A forbidden interface has no key fields, so a condition on a key would pass it over in silence.
    pub async fn check_keyless(&self) -> Result<(), Fault> {
        let mut keyless = self.voice.catalogue.select(&self.query.interfaces, &self.query.except);
        keyless.retain(|interface| interface.key_fields.is_empty());
        self.reader.hidden(&keyless.iter().collect_vec()).await;
        match self.reader.gaps().all().first() {
            Some(Gap::Interfaces(fault, _)) if self.interfaces.is_empty() => Err(fault.clone()),
            _ => Ok(()),
        }
    }

    pub fn groups<'d>(&'d self, diagnosed: impl IntoIterator<Item = &'d Diagnosed>) -> Vec<Group<'d>> {
        causes::group(diagnosed, &self.agent.advisor, self.query.language)
    }

    pub async fn failures(&self, diagnosed: &[Diagnosed]) -> Failures {
        let groups = self.groups(diagnosed);
        let advice = self.advise(&groups).await;
        let summarise = |(group, advice): (&Group, _)| group.summarise(advice, self.voice.catalogue, self.voice.zone);
        Failures {
            failed: diagnosed.len() as u64,
            causes: groups.iter().zip(advice).map(summarise).collect(),
            undiagnosed: diagnosed.iter().filter(|each| each.cause.is_none()).count() as u64,
        }
    }

    pub async fn advise(&self, groups: &[Group<'_>]) -> Vec<Advice> {
        let advice = groups.iter().map(|group| (group.line.clone(), group.advice(self.query.language))).collect();
        self.fill_in_undocumented(advice).await
    }

    /// Where neither a runbook nor an entry knows the error: SAP's long text, else the customer's
    /// documents, else a model's guess, which stays apart from the fix.
    pub async fn fill_in_undocumented(&self, advice: Vec<(Arc<LogLine>, Advice)>) -> Vec<Advice> {
        let language = self.query.language;
        let (lines, mut advice): (Vec<_>, Vec<_>) = advice.into_iter().unzip();
        let places =
            lines.iter().zip(&advice).positions(|(line, advice)| !advice.grounded && line.has_long_text).collect_vec();
        let texts = self.reader.long_texts(&places.iter().map(|at| lines[*at].clone()).collect_vec()).await;
        for (at, text) in places.into_iter().zip(texts) {
            text.inspect(|text| advice::quote(&mut advice[at], text, say!(language, "source-long-text")));
        }
        let Some(model) = &self.agent.model else { return advice };
        let guesses = advice.iter_mut().filter(|advice| !advice.grounded).take(GUESSES).map(|advice| async move {
            match model.find_runbook(advice).await {
                Some(passage) => {
                    advice::quote(advice, &passage.text, say!(language, "source-document", name = passage.document))
                }
                None => advice.model_suggestion = model.suggest(advice, language).await,
            }
        });
        // The answer stands without them.
        let _ = timeout_at(self.reader.deadline, join_all(guesses.map(Box::pin).collect_vec())).await;
        advice
    }
}

fn in_scope(query: &Query, mut selected: Vec<Arc<Interface>>) -> Vec<Arc<Interface>> {
    selected.retain(|interface| query.keys.iter().all(|key| fields_for(key, interface).next().is_some()));
    selected
}

fn fields_for<'i>(key: &'i KeyCondition, interface: &'i Interface) -> impl Iterator<Item = &'i Arc<str>> {
    let names = interface.key_fields.iter().map(|field| &field.name);
    names.filter(|name| key.field.as_ref().is_none_or(|wanted| wanted.eq_ignore_ascii_case(name)))
}
