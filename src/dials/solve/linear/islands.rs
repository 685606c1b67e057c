//! Union-find: sorts things into *islands*, given which of them are joined.

pub struct Islands {
    /// For each thing, an earlier one on its island, or itself if it is the first.
    earlier: Vec<usize>,
}

impl Islands {
    /// So many things, each on an island of its own.
    pub fn new(things: usize) -> Self {
        Self { earlier: (0..things).collect() }
    }

    fn first_with(&mut self, mut thing: usize) -> usize {
        while self.earlier[thing] != thing {
            self.earlier[thing] = self.earlier[self.earlier[thing]];
            thing = self.earlier[thing];
        }
        thing
    }

    pub fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.first_with(one), self.first_with(other));
        self.earlier[one.max(other)] = one.min(other);
    }

    /// Each thing's island, and how many islands there are. They are numbered in the order of their first things.
    pub fn numbered(self) -> (Vec<usize>, usize) {
        let mut island_of = self.earlier;
        let mut islands = 0;
        for thing in 0..island_of.len() {
            let is_first = island_of[thing] == thing;
            island_of[thing] = if is_first { islands } else { island_of[island_of[thing]] };
            islands += usize::from(is_first);
        }
        (island_of, islands)
    }
}
