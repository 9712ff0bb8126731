use super::{Engine, Job, Verdicts};
use crate::board::Grids;
use crate::progress::{Cancelled, Progress};

impl Engine {
    pub(crate) fn add_ratings(
        &self,
        _: Job,
        _: &Grids,
        _: &mut Verdicts,
        _: &dyn Progress,
    ) -> Result<(), Cancelled> {
        Ok(())
    }
}
