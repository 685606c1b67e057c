//! The SIMD kernel of the bitset search: rotating a row along one axis, and recording the states it reaches.

use fearless_simd::{Simd, prelude::*, u64x8};

/// Rows are whole vectors of this many words.
pub const LANES: usize = 8;

/// Moves each bit of a row along one axis, round its end. Bits come from `ahead` places further on,
/// except those that wrap, which come from `behind` places back.
pub struct Rotation {
    ahead: usize,
    behind: usize,
    /// The bits that do not wrap.
    unwrapped: Vec<u64>,
}

impl Rotation {
    /// Pulls by `amount` along an axis of `size`, whose neighbours lie `spacing` bits apart.
    pub fn new(words: usize, spacing: usize, size: usize, amount: usize) -> Self {
        let ahead = amount * spacing;
        let behind = (size - amount) * spacing;
        // The position, from 1, within one circuit of the axis. Counting saves a division for each bit.
        let mut along = 0;
        let unwrapped = Self::mask(words, |_| {
            along = if along == ahead + behind { 1 } else { along + 1 };
            along <= behind
        });
        Self { ahead, behind, unwrapped }
    }

    /// A row with a bit set for each state that passes `is_set`, which is called on the states in order.
    pub fn mask(words: usize, mut is_set: impl FnMut(usize) -> bool) -> Vec<u64> {
        (0..words)
            .map(|word| (0..64).fold(0, |bits, bit| bits | u64::from(is_set(64 * word + bit)) << bit))
            .collect()
    }
}

/// What is known of a row without reading it.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// Whether the row has any state in the layer.
    pub is_in_layer: bool,
    /// Whether every state of the row has been reached.
    pub is_full: bool,
}

pub struct Kernel<'a, S> {
    pub simd: S,
    /// Two scratch rows, for a play of several rotations. Like every source, each has a margin on both sides.
    pub spares: &'a mut [Vec<u64>; 2],
    pub margin: usize,
}

impl<S: Simd> Kernel<'_, S> {
    /// Applies all the `chosen` rotations to a source row, and ORs the result into `row`.
    #[inline(always)]
    pub fn pull(&mut self, row: &mut [u64], source: &[u64], chosen: &[usize], rotations: &[Rotation]) {
        let simd = self.simd;
        let margin = self.margin;
        let [from, to] = &mut *self.spares;
        let Some((&last, earlier)) = chosen.split_last() else {
            let sources = source[margin..][..row.len()].as_chunks().0;
            for (words, source) in row.as_chunks_mut().0.iter_mut().zip(sources) {
                (load(simd, words) | load(simd, source)).store_array(words);
            }
            return;
        };
        for (done, &rotation) in earlier.iter().enumerate() {
            let source = if done == 0 { source } else { &from[..] };
            rotate::<S, false>(simd, &mut to[margin..][..row.len()], source, margin, &rotations[rotation]);
            std::mem::swap(from, to);
        }
        rotate::<S, true>(
            simd,
            row,
            if earlier.is_empty() { source } else { from },
            margin,
            &rotations[last],
        );
    }

    /// Clears from a pulled `row` the states reached before. Records the rest in `known`: as reached, and
    /// with the low bits of their `distance`.
    #[inline(always)]
    pub fn settle(&self, row: &mut [u64], known: &mut [u64], valid: &[u64], distance: u32) -> Summary {
        let simd = self.simd;
        let (reached, planes) = known.split_at_mut(row.len());
        let mut any_new = u64x8::splat(simd, 0);
        let mut any_open = u64x8::splat(simd, 0);
        for ((words, reached), valid) in
            row.as_chunks_mut().0.iter_mut().zip(reached.as_chunks_mut().0).zip(valid.as_chunks().0)
        {
            let open = load(simd, valid) & !load(simd, reached);
            let new = load(simd, words) & open;
            any_new |= new;
            any_open |= open ^ new;
            new.store_array(words);
            (load(simd, reached) | new).store_array(reached);
        }
        let is_in_layer = any_new.to_array() != [0; LANES];
        for (bit, plane) in planes.chunks_mut(row.len()).enumerate() {
            if is_in_layer && distance >> bit & 1 == 1 {
                for (words, new) in plane.as_chunks_mut().0.iter_mut().zip(row.as_chunks().0) {
                    (load(simd, words) | load(simd, new)).store_array(words);
                }
            }
        }
        Summary { is_in_layer, is_full: any_open.to_array() == [0; LANES] }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u64; LANES]) -> u64x8<S> {
    u64x8::load_array_ref(simd, words)
}

/// Writes a rotated source into `row`, or with `ADD` ORs it in. The source's row starts after `margin` words.
#[inline(always)]
fn rotate<S: Simd, const ADD: bool>(
    simd: S,
    row: &mut [u64],
    source: &[u64],
    margin: usize,
    rotation: &Rotation,
) {
    let Rotation { ahead, behind, ref unwrapped } = *rotation;
    let words = row.len();
    let up = 64 * margin + ahead;
    let down = 64 * margin - behind;
    let vectors = |word: usize| source[word..][..words].as_chunks::<LANES>().0;
    let row = row.as_chunks_mut::<LANES>().0;
    let masks = unwrapped[..words].as_chunks::<LANES>().0;
    let up_bits = (up % 64) as u32;
    let down_bits = (down % 64) as u32;
    macro_rules! merge {
        (|$at:ident| $fixed_delta:expr, $wrapped:expr) => {
            for $at in 0..row.len() {
                let mask = load(simd, &masks[$at]);
                let fixed_delta = $fixed_delta;
                let wrapped = $wrapped;
                let rotated = (fixed_delta & mask) | (wrapped & !mask);
                (if ADD { rotated | load(simd, &row[$at]) } else { rotated }).store_array(&mut row[$at]);
            }
        };
    }
    if 64usize.is_multiple_of(ahead + behind) {
        // Each circuit of the axis lies inside one word.
        let own = vectors(margin);
        merge!(|at| load(simd, &own[at]) >> ahead as u32, load(simd, &own[at]) << behind as u32);
    } else if up_bits == 0 && down_bits == 0 {
        // Whole words move.
        let ups = vectors(up / 64);
        let downs = vectors(down / 64);
        merge!(|at| load(simd, &ups[at]), load(simd, &downs[at]));
    } else {
        let [ups, above_ups, downs, above_downs] =
            [vectors(up / 64), vectors(up / 64 + 1), vectors(down / 64), vectors(down / 64 + 1)];
        // A shift by 64 would do nothing, so the word above is shifted in two parts.
        merge!(
            |at| load(simd, &ups[at]) >> up_bits | (load(simd, &above_ups[at]) << 1) << (63 - up_bits),
            load(simd, &downs[at]) >> down_bits | (load(simd, &above_downs[at]) << 1) << (63 - down_bits)
        );
    }
}
