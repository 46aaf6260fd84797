//! The share of the work and time that one phase may use.

use std::ops::Range;
use std::time::{Duration, Instant};

use search_core::Meter;

pub(super) struct Budget {
    /// The meter's work counts at the start and at the end.
    work: Range<u64>,
    /// The start and the duration. Without them the clock is never read.
    time: Option<(Instant, Duration)>,
}

impl Budget {
    pub(super) const NONE: Self = Self { work: 0..u64::MAX, time: None };

    /// This budget's time, and `work` from now.
    pub(super) fn with_work(&self, meter: &Meter, work: u64) -> Self {
        Self { work: meter.work()..meter.work().saturating_add(work), time: self.time }
    }

    /// This budget's work, and `time` from now.
    pub(super) fn with_time(&self, time: Option<Duration>) -> Self {
        Self { work: self.work.clone(), time: time.map(|time| (Instant::now(), time)) }
    }

    /// The used fraction of the work or of the time, whichever is larger. `None` once it is 1.
    pub(super) fn get_progress(&self, meter: &Meter) -> Option<f64> {
        let Range { start, end } = self.work;
        let work_fraction = (meter.work() - start) as f64 / (end - start) as f64;
        let time_fraction =
            self.time.map_or(0.0, |(start, time)| start.elapsed().div_duration_f64(time));
        (work_fraction < 1.0 && time_fraction < 1.0).then(|| work_fraction.max(time_fraction))
    }

    pub(super) fn is_left(&self, meter: &Meter) -> bool {
        self.get_progress(meter).is_some()
    }
}
