//! Choosing some of a batch without a branch.
//!
//! A list would do too, but then the place of each entry depends on the tests before it. Many virtual
//! machines let no load pass a store whose address is unknown, and there those tests run one at a time.

pub struct Flags<const WORDS: usize> {
    words: [u64; WORDS],
    count: usize,
}

impl<const WORDS: usize> Flags<WORDS> {
    /// Tests the indices below `count`.
    #[inline(always)]
    pub fn of(count: usize, mut holds: impl FnMut(usize) -> bool) -> Self {
        let mut words = [0; WORDS];
        for (word, first) in words.iter_mut().zip((0..count).step_by(64)) {
            let mut flags = 0;
            for index in first..count.min(first + 64) {
                flags |= u64::from(holds(index)) << (index % 64);
            }
            *word = flags;
        }
        Flags { words, count }
    }

    /// The indices that passed.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let mut words = self.words[..self.count.div_ceil(64)].iter().enumerate();
        let mut first = 0;
        let mut left = 0u64;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while left == 0 {
                    let (number, &word) = words.next()?;
                    (first, left) = (64 * number, word);
                }
                let index = first + left.trailing_zeros() as usize;
                left &= left - 1;
                Some(index)
            },
        )
    }
}
