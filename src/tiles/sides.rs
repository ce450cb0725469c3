//! Something that the mover and the opponent each have.

/// One of the two sides, by its part in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Mover,
    Opponent,
}

/// Ordered by the mover's value first, which the file format depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sides<T> {
    pub mover: T,
    pub opponent: T,
}

impl<T: Copy> Sides<T> {
    #[inline(always)]
    pub fn of(self, owner: Owner) -> T {
        match owner {
            Owner::Mover => self.mover,
            Owner::Opponent => self.opponent,
        }
    }

    /// The same, but for one side's value.
    pub fn with(self, owner: Owner, value: T) -> Sides<T> {
        match owner {
            Owner::Mover => Sides { mover: value, ..self },
            Owner::Opponent => Sides { opponent: value, ..self },
        }
    }

    /// With the colours exchanged.
    pub fn recoloured(self) -> Sides<T> {
        Sides { mover: self.opponent, opponent: self.mover }
    }

    #[inline(always)]
    pub fn map<U>(self, change: impl Fn(T) -> U) -> Sides<U> {
        Sides { mover: change(self.mover), opponent: change(self.opponent) }
    }
}
