//! The built-in sample: four weeks of made-up traffic and a bad last night, from `knowledge/sample.toml`.
//! Each hour's messages depend on that hour alone, so the landscape moves with the clock.

use std::{collections::BTreeMap, hash::BuildHasher, sync::Arc};

use async_trait::async_trait;
use fastrand::Rng;
use jiff::{
    SignedDuration, Timestamp,
    civil::{Date, Time, Weekday},
    tz::TimeZone,
};
use parking_lot::Mutex;
use serde::Deserialize;

use super::{
    Origin, Selection, Source,
    memory::{MemorySource, Record},
};
use crate::domain::{
    Action, Code, Fault, Interface, InterfaceKey, KeyField, Log, LogLine, Message, MessageId, Receipt, Status,
};

const DAYS: i64 = 30;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Plan {
    fields: BTreeMap<Arc<str>, Field>,
    interfaces: Vec<Traffic>,
    incidents: Vec<Incident>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Field {
    label: String,
    values: std::ops::Range<u64>,
    #[serde(default)]
    step: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Traffic {
    key: [String; 3],
    about: String,
    area: String,
    owner: String,
    fields: Vec<Arc<str>>,
    per_hour: usize,
    hours: [i8; 2],
    #[serde(default)]
    weekdays_only: bool,
    /// The error that a few of its messages have on any day.
    chronic: Option<Error>,
    /// When, last evening, its traffic stopped.
    silent_from: Option<Time>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Error {
    status: Status,
    code: Code,
    /// `{FIELD}` is the message's key, `{PREVIOUS}` the GUID of the incident message before it,
    /// `{PERIOD}` last month and `{YEAR}` this year.
    text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Incident {
    interface: String,
    /// Last evening.
    from: Time,
    minutes: i64,
    count: usize,
    /// Each message takes the next value.
    #[serde(default)]
    keys: BTreeMap<Arc<str>, Vec<Arc<str>>>,
    error: Error,
}

pub struct Sample {
    plan: Plan,
    zone: TimeZone,
    now: Box<dyn Fn() -> Timestamp + Send + Sync>,
    today: Mutex<Option<(Date, Arc<MemorySource>)>>,
}

impl Sample {
    pub fn new(zone: TimeZone, now: impl Fn() -> Timestamp + Send + Sync + 'static) -> Self {
        let plan = toml::from_str(include_str!("../../knowledge/sample.toml")).expect("the sample is valid");
        Self { plan, zone, now: Box::new(now), today: Mutex::default() }
    }

    /// It reaches to the end of today. Questions end at now, so messages appear as their time comes.
    fn landscape(&self) -> Arc<MemorySource> {
        let (date, mut held) = (self.zone.to_datetime((self.now)()).date(), self.today.lock());
        held.take_if(|(made, _)| *made != date);
        held.get_or_insert_with(|| (date, Arc::new(self.generate(date)))).1.clone()
    }

    fn generate(&self, today: Date) -> MemorySource {
        let last_evening =
            |time| self.zone.to_timestamp(today.yesterday().unwrap_or(today).to_datetime(time)).unwrap_or_default();
        let first_hour = last_evening(Time::midnight()) - SignedDuration::from_hours(DAYS * 24);
        let interfaces: Vec<_> = self.plan.interfaces.iter().map(|traffic| Arc::new(self.interface(traffic))).collect();
        let mut records = Vec::new();
        for (traffic, interface) in self.plan.interfaces.iter().zip(&interfaces) {
            let hours = (0..(DAYS + 2) * 24).map(|hour| first_hour + SignedDuration::from_hours(hour));
            for hour in hours.filter(|hour| {
                self.runs(traffic, *hour) && traffic.silent_from.is_none_or(|time| *hour < last_evening(time))
            }) {
                let mut dice = dice(&traffic.key[1], hour);
                for _ in 0..dice.usize(traffic.per_hour.div_ceil(2)..=traffic.per_hour * 3 / 2) {
                    let (time, error) = (
                        hour + SignedDuration::from_secs(dice.i64(0..3600)),
                        traffic.chronic.as_ref().filter(|_| dice.u8(..100) < 3),
                    );
                    records.push(record(self.message(interface, time, &mut dice), error, ""));
                }
            }
        }
        for incident in &self.plan.incidents {
            let interface = interfaces
                .iter()
                .find(|each| *each.key.name == incident.interface)
                .expect("an incident names an interface");
            let mut dice = dice(&incident.error.text, last_evening(incident.from));
            for number in 0..incident.count {
                let offset = SignedDuration::from_secs(
                    (incident.minutes * 60 * number as i64) / incident.count as i64 + dice.i64(0..40),
                );
                let mut message = self.message(interface, last_evening(incident.from) + offset, &mut dice);
                for (field, value) in &mut message.keys {
                    incident.keys.get(field).inspect(|values| *value = values[number % values.len()].clone());
                }
                let previous = records.last().map(|record| record.message.guid.clone()).unwrap_or_default();
                records.push(record(message, Some(&incident.error), &previous));
            }
        }
        MemorySource::new(Origin::Sample, interfaces, records)
    }

    fn runs(&self, traffic: &Traffic, hour: Timestamp) -> bool {
        let local = self.zone.to_datetime(hour);
        let is_off = traffic.weekdays_only && matches!(local.weekday(), Weekday::Saturday | Weekday::Sunday);
        !is_off && (traffic.hours[0]..traffic.hours[1]).contains(&local.hour())
    }

    fn interface(&self, traffic: &Traffic) -> Interface {
        let field = |name: &Arc<str>| KeyField {
            name: name.clone(),
            label: self.plan.fields[name].label.clone(),
            padded_to: None,
        };
        Interface {
            key: InterfaceKey::new(&traffic.key[0], &traffic.key[1], &traffic.key[2]),
            description: Some(traffic.about.clone()),
            area: Some(traffic.area.clone()),
            owner: Some(traffic.owner.clone()),
            key_fields: traffic.fields.iter().map(field).collect(),
        }
    }

    fn message(&self, interface: &Arc<Interface>, time: Timestamp, dice: &mut Rng) -> Message {
        let guid = format!("{:032X}", dice.u128(..)).into();
        let key = |field: &KeyField| {
            let Field { values, step, .. } = &self.plan.fields[&field.name];
            (field.name.clone(), (dice.u64(values.clone()) * step.unwrap_or(1)).to_string().into())
        };
        let keys = interface.key_fields.iter().map(key).collect();
        Message { guid, interface: interface.clone(), status: Status::Success, time, keys, log_message: None }
    }
}

fn dice(name: &str, time: Timestamp) -> Rng {
    let seed = foldhash::quality::FixedState::with_seed(0).hash_one((name, time.as_second()));
    Rng::with_seed(seed)
}

fn record(mut message: Message, error: Option<&Error>, previous: &str) -> Record {
    let Some(error) = error else { return Record { message, log: Some(Vec::new()) } };
    let fill = |text: String, (field, value): &(Arc<str>, Arc<str>)| text.replace(&format!("{{{field}}}"), value);
    let text = message.keys.iter().fold(error.text.replace("{PREVIOUS}", previous), fill);
    let month_before = message.time - SignedDuration::from_hours(31 * 24);
    let text = text
        .replace("{PERIOD}", &month_before.strftime("0%m %Y").to_string())
        .replace("{YEAR}", &message.time.strftime("%Y").to_string());
    let kind = if error.status.is_failed() { 'E' } else { 'W' };
    let start = format!("Start to process message {} ({})", message.guid, message.interface.key.name);
    let log = [('I', Code::new("/AIF/RUNTIME", "004"), start), (kind, error.code.clone(), text)];
    message.status = error.status;
    Record {
        message,
        log: Some(log.map(|(kind, code, text)| Arc::new(LogLine { kind, code, text, ..LogLine::default() })).into()),
    }
}

#[async_trait]
impl Source for Sample {
    fn origin(&self) -> &Origin {
        &Origin::Sample
    }

    async fn interfaces(&self) -> Result<Vec<Interface>, Fault> {
        Ok(self.plan.interfaces.iter().map(|traffic| self.interface(traffic)).collect())
    }

    async fn list(&self, selections: &[Selection]) -> Vec<Result<Vec<Message>, Fault>> {
        self.landscape().list(selections).await
    }

    async fn count(&self, selections: &[Selection]) -> Vec<Result<u64, Fault>> {
        self.landscape().count(selections).await
    }

    async fn logs(&self, messages: &[MessageId]) -> Vec<Result<Log, Fault>> {
        self.landscape().logs(messages).await
    }

    async fn can_act(&self) -> Result<(), Fault> {
        Ok(())
    }

    async fn act(&self, action: Action, messages: &[MessageId]) -> Vec<Receipt> {
        self.landscape().act(action, messages).await
    }
}
