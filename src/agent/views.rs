//! Which cache a caller reads through. Where SAP sees each user, each has their own.

use std::{sync::Arc, time::Duration};

use crate::{
    domain::{Caller, Fault, MessageId},
    evidence::Cache,
    source::{Origin, Source},
};

const MOST_USERS: u64 = 200;
const IDLE: Duration = Duration::from_secs(10 * 60);

pub struct Views {
    shared: Arc<Cache>,
    personal: moka::sync::Cache<String, Arc<Cache>>,
}

impl Views {
    pub fn new(source: Arc<dyn Source>) -> Self {
        let personal = moka::sync::Cache::builder().max_capacity(MOST_USERS).time_to_idle(IDLE).build();
        Self { shared: Arc::new(Cache::new(source)), personal }
    }

    pub fn is_sample(&self) -> bool {
        *self.shared.source.origin() == Origin::Sample
    }

    pub(super) async fn of(&self, caller: &Caller) -> Result<Arc<Cache>, Fault> {
        let Some(source) = self.shared.source.as_user(caller).await? else { return Ok(self.shared.clone()) };
        let entry = self.personal.entry(caller.owner());
        Ok(entry
            .or_insert_with_if(|| Arc::new(Cache::new(source.clone())), |cache| !Arc::ptr_eq(&cache.source, &source))
            .into_value())
    }

    pub(super) fn forget(&self, messages: &[MessageId]) {
        self.shared.forget(messages);
        self.personal.iter().for_each(|(_, cache)| cache.forget(messages));
    }
}
