//! A number of places that nobody queues for, and that no one caller can fill.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::a2a::error::Error;

pub struct Limit {
    most: usize,
    what: &'static str,
    taken: Arc<Mutex<Taken>>,
}

#[derive(Default)]
struct Taken {
    in_all: usize,
    by_owner: foldhash::HashMap<String, usize>,
    is_closed: bool,
}

/// Free again once it is dropped.
pub struct Place {
    taken: Arc<Mutex<Taken>>,
    owner: String,
}

impl Limit {
    pub fn new(most: usize, what: &'static str) -> Self {
        Self { most, what, taken: Arc::default() }
    }

    pub fn admit(&self, owner: String) -> Result<Place, Error> {
        let (Self { most, what, .. }, share) = (self, self.most / 2);
        let mut taken = self.taken.lock();
        let refusal = if taken.is_closed {
            "This instance is shutting down.".to_owned()
        } else if taken.by_owner.get(&owner) >= Some(&share) {
            format!("One caller has a limit of {share} {what}.")
        } else if taken.in_all >= *most {
            format!("This instance is at its limit of {most} {what}.")
        } else {
            taken.in_all += 1;
            *taken.by_owner.entry(owner.clone()).or_default() += 1;
            return Ok(Place { taken: self.taken.clone(), owner });
        };
        Err(Error::Unavailable(format!("{refusal} Try again shortly.")))
    }

    pub fn close(&self) {
        self.taken.lock().is_closed = true;
    }

    pub fn taken(&self) -> usize {
        self.taken.lock().in_all
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut taken = self.taken.lock();
        taken.in_all -= 1;
        match taken.by_owner.get_mut(&self.owner) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(taken.by_owner.remove(&self.owner)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_caller_gets_half_and_all_get_the_whole() {
        let limit = Limit::new(4, "seats");
        let admit = |owner: &str| limit.admit(owner.to_owned()).map_err(|error| error.to_string());
        let mut places = Vec::from(["ann", "ann", "bob", "bob"].map(|owner| admit(owner).unwrap()));
        assert!(admit("ann").is_err_and(|refusal| refusal.contains("limit of 2 seats")));
        assert!(admit("cid").is_err_and(|refusal| refusal.contains("limit of 4 seats")));
        places.remove(0);
        assert!(admit("ann").is_ok());
        places.clear();
        assert_eq!((limit.taken(), limit.taken.lock().by_owner.len()), (0, 0));
        limit.close();
        assert!(admit("ann").is_err_and(|refusal| refusal.contains("shutting down")));
    }
}
