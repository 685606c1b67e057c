//! Keeps the k least of a stream of values, by buffering them and running quickselect.

/// The `capacity` least of the values offered. There may be millions to keep, and a heap of those would miss the
/// cache at every step. So spare values are left to gather, and are then dropped together.
#[derive(Clone)]
pub struct BottomK<T> {
    capacity: usize,
    kept: Vec<T>,
    /// The threshold: a value that is not below it cannot be among the least.
    least_dropped: Option<T>,
}

impl<T: Ord + Copy> BottomK<T> {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, kept: Vec::new(), least_dropped: None }
    }

    pub fn offer(&mut self, value: T) {
        if self.least_dropped.is_none_or(|dropped| value < dropped) {
            self.kept.push(value);
            if self.kept.len() > self.capacity + self.capacity / 4 {
                self.drop_spares();
            }
        }
    }

    fn drop_spares(&mut self) {
        if self.kept.len() > self.capacity {
            self.least_dropped = Some(*self.kept.select_nth_unstable(self.capacity).1);
            self.kept.truncate(self.capacity);
        }
    }

    pub fn absorb(&mut self, other: Self) {
        other.kept.into_iter().for_each(|value| self.offer(value));
    }

    pub fn into_sorted(mut self) -> Vec<T> {
        self.drop_spares();
        self.kept.sort_unstable();
        self.kept
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::survey::Rng;

    #[test]
    fn the_least_values_are_those_that_sorting_puts_first() {
        let mut rng = Rng::new(1);
        for capacity in [0, 1, 3, 10, 150, 500] {
            let mut values: Vec<usize> = (0..400).map(|_| rng.below(300)).collect();
            let parts = values.chunks(170).map(|part| {
                let mut least = BottomK::new(capacity);
                part.iter().for_each(|&value| least.offer(value));
                least
            });
            let mut least = BottomK::new(capacity);
            parts.for_each(|part| least.absorb(part));
            values.sort_unstable();
            values.truncate(capacity);
            assert_eq!(least.into_sorted(), values, "room {capacity}");
        }
    }
}
