//! The timing of the animation's loop: a pause, the time steps, and a pause.

use std::fmt;

const MAX_STEP_SECONDS: f64 = 0.5;
/// Long plans play faster, to stay within this duration.
const MAX_PLAY_SECONDS: f64 = 60.0;
/// The duration of the still image before the first step, and after the last.
const PAUSE_SECONDS: f64 = 1.0;

/// Maps time steps to fractions of the loop.
pub(super) struct Timeline {
    /// The last time step that is played.
    pub(super) end_time: usize,
    step_seconds: f64,
    loop_seconds: f64,
    /// The number of decimals that resolves a hundredth of a step.
    precision: usize,
}

impl Timeline {
    pub(super) fn new(end_time: usize) -> Self {
        let step_seconds = (MAX_PLAY_SECONDS / end_time as f64).min(MAX_STEP_SECONDS);
        let loop_seconds = end_time as f64 * step_seconds + 2.0 * PAUSE_SECONDS;
        // `f64::log10` would make every run of the command load libm.
        let precision = ((loop_seconds / step_seconds) as u64).max(1).ilog10() as usize + 3;
        Self { end_time, step_seconds, loop_seconds, precision }
    }

    /// Formats the timing attributes for one value at each of `times` and at each end of the loop.
    pub(super) fn format_timing(
        &self,
        times: impl Iterator<Item = usize> + Clone,
    ) -> impl fmt::Display {
        let Self { step_seconds, loop_seconds, precision, .. } = *self;
        let scale = 10_f64.powi(precision as i32) / loop_seconds;
        fmt::from_fn(move |f| {
            write!(f, "dur='{loop_seconds:.1}s' repeatCount='indefinite' keyTimes='0;")?;
            for time in times.clone() {
                let decimals = ((PAUSE_SECONDS + time as f64 * step_seconds) * scale) as u64;
                write!(f, ".{decimals:0precision$};")?;
            }
            write!(f, "1'")
        })
    }
}
