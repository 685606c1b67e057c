//! Many short lists of numbers in one allocation, as a sparse matrix's compressed rows are.

pub struct Lists {
    /// Where each list begins among the `items`, and where the last one ends.
    bounds: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    /// So many `lists`, from `pairs` of a list and an item of it. Items keep their sequence.
    pub fn new(lists: usize, pairs: impl Iterator<Item = [u32; 2]> + Clone) -> Self {
        let mut bounds = vec![0; lists + 1];
        pairs.clone().for_each(|[list, _]| bounds[list as usize + 1] += 1);
        (0..lists).for_each(|list| bounds[list + 1] += bounds[list]);
        let mut items = vec![0; bounds[lists] as usize];
        let mut ends = bounds.clone();
        pairs.for_each(|[list, item]| {
            items[ends[list as usize] as usize] = item;
            ends[list as usize] += 1;
        });
        Self { bounds, items }
    }

    pub fn get(&self, list: usize) -> &[u32] {
        &self.items[self.bounds[list] as usize..self.bounds[list + 1] as usize]
    }
}
