//! The orbits of a growing set of permutations, as a union-find forest whose roots are the least vertices.

pub(crate) struct Orbits(Vec<usize>);

impl Orbits {
    pub fn trivial(order: usize) -> Self {
        Self((0..order).collect())
    }

    /// The least vertex in the orbit of `vertex`.
    pub fn least(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// Takes in a permutation, given as the vertices that it moves and their images.
    pub fn add(&mut self, moves: &[(usize, usize)]) {
        for &(vertex, image) in moves {
            let (a, b) = (self.least(vertex), self.least(image));
            self.0[a.max(b)] = a.min(b);
        }
    }
}
