//! Memory that passes from one job to the next, whichever threads they run on.

use std::sync::Mutex;

/// The values that no job is using.
#[derive(Default)]
pub struct Pool<T>(Mutex<Vec<Box<T>>>);

impl<T: Default> Pool<T> {
    /// Lends a value as the last job left it, or a new one if all are in use.
    pub fn with<R>(&self, job: impl FnOnce(&mut T) -> R) -> R {
        let spares = || self.0.lock().expect("nothing panics while it holds the lock");
        let spare = spares().pop();
        let mut value = spare.unwrap_or_default();
        let result = job(&mut value);
        spares().push(value);
        result
    }
}
