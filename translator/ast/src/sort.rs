//! One sort for lists of every type.

/// Sorts stably. The standard library's sorts take 6 KB of code for each type and key. This sorts
/// pairs of a number and a position, so that all callers share one copy.
pub fn sort_by_number<T>(items: &mut [T], number: impl Fn(&T) -> u64) {
    if !items.is_sorted_by_key(&number) {
        std::hint::cold_path();
        items.sort_by_cached_key(number);
    }
}
