//! Sets of architecture features, some of which imply others.

/// Declares a crate's `Features` from rows of a bit, a name, the name in messages, and the earlier rows that it implies.
#[macro_export]
macro_rules! features {
    ($($bit:literal $name:ident $label:literal $(=> $($implied:ident)+)?;)*) => {
        /// A set of architecture features: those that a CPU has, or those that an instruction needs.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct Features(u64);

        /// Each feature, its name in messages, and what it implies.
        const CATALOGUE: &[(Features, &str, Features)] =
            &[$((Features::$name, $label, Features(0 $($(| Features::$implied.0)+)?))),*];

        impl Features {
            /// The empty set.
            pub const NONE: Self = Self(0);
            $(#[doc = $label] pub const $name: Self = Self(1 << $bit);)*

            /// Both sets; `|` for constants.
            #[must_use]
            pub const fn and(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }

            /// Whether every feature of `needed` is here.
            pub const fn has(self, needed: Self) -> bool {
                self.0 & needed.0 == needed.0
            }

            /// This set less the features of `other`.
            #[must_use]
            pub const fn without(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }

            /// With all that its features imply.
            fn closed(self) -> Self {
                let add_implied = |all: Self, row: &(Self, &str, Self)| if all.has(row.0) { all | row.2 } else { all };
                CATALOGUE.iter().rev().fold(self, add_implied)
            }

            /// Less `removed`, and all that implies it.
            fn without_dependants(self, removed: Self) -> Self {
                let dependants = CATALOGUE.iter().filter(|(feature, ..)| feature.closed().has(removed));
                dependants.fold(self, |left, (feature, ..)| left.without(*feature))
            }
        }

        impl std::ops::BitOr for Features {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                self.and(other)
            }
        }

        /// The features by name, leaving out those that the others imply.
        impl std::fmt::Display for Features {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let named = CATALOGUE.iter().filter(|row| self.has(row.0) && !self.without(row.0).closed().has(row.0));
                f.write_str(&named.map(|row| row.1).collect::<Vec<_>>().join(" and "))
            }
        }
    };
}
