//! The constraint violations of a case, as `validate` and `stress` report them.

use judge_text::Promises;

use super::CaseLocation;

/// Returns a message with `location` for each constraint that `case` violates, including the limit
/// on the number of cases.
pub(crate) fn list_violations<C: Promises>(
    location: CaseLocation,
    case: &C,
) -> impl Iterator<Item = String> {
    let CaseLocation { number, position, .. } = location;
    let count_violation = C::MAX_CASES
        .filter(|max_count| number == max_count + 1)
        .map(|max_count| format!("a file must have at most {max_count} cases: this one has more"));
    let violations = case.broken_promises().into_iter().map(|violation| violation.to_string());
    (count_violation.into_iter().chain(violations))
        .map(move |violation| format!("{position}: case {number}: {violation}"))
}
