use super::Rating;
use crate::support::named::named_enum;

named_enum! {
    /// A rule of the rating. Rules are ordered as they are tried.
    // The numbers are frozen, since stored tallies and seeds may hold them.
    #[non_exhaustive]
    pub enum Rule {
        /// The last empty cell of a unit.
        FullHouse = 0,
        /// A digit's only place in a box.
        HiddenSingleBox = 1,
        /// A digit's only place in a row or column.
        HiddenSingleLine = 2,
        /// Pointing that leaves a hidden single.
        DirectPointing = 3,
        /// Claiming that leaves a hidden single.
        DirectClaiming = 4,
        /// A hidden pair that leaves a hidden single.
        DirectHiddenPair = 5,
        /// A cell's only candidate.
        NakedSingle = 6,
        /// A hidden triple that leaves a hidden single.
        DirectHiddenTriple = 7,
        /// A digit's places in a box share a line.
        Pointing = 8,
        /// A digit's places in a line share a box.
        Claiming = 9,
        /// Two cells of a unit hold two digits.
        NakedPair = 10,
        /// A digit's places in two lines lie in two crossing lines.
        XWing = 11,
        /// Two digits of a unit lie in two cells.
        HiddenPair = 12,
        /// Three cells of a unit hold three digits.
        NakedTriple = 13,
        /// An X-wing of three lines.
        Swordfish = 14,
        /// Three digits of a unit lie in three cells.
        HiddenTriple = 15,
        /// A cell xy sees a cell xz and a cell yz.
        XyWing = 16,
        /// A cell xyz sees a cell xz and a cell yz.
        XyzWing = 17,
        /// A rectangle or longer loop that would give two solutions.
        UniqueRectangle = 18,
        /// Four cells of a unit hold four digits.
        NakedQuad = 19,
        /// An X-wing of four lines.
        Jellyfish = 20,
        /// Four digits of a unit lie in four cells.
        HiddenQuad = 21,
        /// A bivalue universal grave: a position that would not have exactly one solution.
        Bug = 22,
        /// A candidate is in no possible way to fill two cells.
        AlignedPair = 23,
        /// A chain or cycle of pairs.
        Chain = 24,
        /// A candidate is in no possible way to fill three cells.
        AlignedTriple = 25,
        /// A trial on one digit ends in a contradiction.
        Nishio = 26,
        /// Chains from every candidate of a cell, or every place of a digit in a unit, agree.
        MultipleChains = 27,
        /// Trials that remove candidates as they go.
        DynamicChains = 28,
        /// Dynamic chains that also use locked candidates, pairs and X-wings.
        DynamicChainsPlus = 29,
        /// Dynamic chains with chains inside.
        NestedChains = 30,
        /// Dynamic chains with multiple chains inside.
        NestedMultipleChains = 31,
        /// Dynamic chains with dynamic chains inside.
        NestedDynamicChains = 32,
        /// Dynamic chains with [`Rule::DynamicChainsPlus`] inside.
        NestedDynamicChainsPlus = 33,
        /// Dynamic chains with nested chains inside.
        DoublyNestedChains = 34,
    }
}

impl Rule {
    /// The difficulty of the rule's easiest steps. A longer loop or chain adds to that. It never falls
    /// from one rule to the next.
    #[inline(always)]
    pub const fn difficulty(self) -> Rating {
        Rating::from_tenths(match self {
            Rule::FullHouse => 10,
            Rule::HiddenSingleBox => 12,
            Rule::HiddenSingleLine => 15,
            Rule::DirectPointing => 17,
            Rule::DirectClaiming => 19,
            Rule::DirectHiddenPair => 20,
            Rule::NakedSingle => 23,
            Rule::DirectHiddenTriple => 25,
            Rule::Pointing => 26,
            Rule::Claiming => 28,
            Rule::NakedPair => 30,
            Rule::XWing => 32,
            Rule::HiddenPair => 34,
            Rule::NakedTriple => 36,
            Rule::Swordfish => 38,
            Rule::HiddenTriple => 40,
            Rule::XyWing => 42,
            Rule::XyzWing => 44,
            Rule::UniqueRectangle => 45,
            Rule::NakedQuad => 50,
            Rule::Jellyfish => 52,
            Rule::HiddenQuad => 54,
            Rule::Bug => 56,
            Rule::AlignedPair => 62,
            Rule::Chain => 65,
            Rule::AlignedTriple => 75,
            Rule::Nishio => 75,
            Rule::MultipleChains => 80,
            Rule::DynamicChains => 85,
            Rule::DynamicChainsPlus => 90,
            Rule::NestedChains => 95,
            Rule::NestedMultipleChains => 100,
            Rule::NestedDynamicChains => 105,
            Rule::NestedDynamicChainsPlus => 105,
            Rule::DoublyNestedChains => 105,
        })
    }

    /// The difficulty of a step that is `tenths` harder than the rule's easiest.
    pub(crate) fn difficulty_plus(self, tenths: usize) -> Rating {
        Rating::from_tenths(self.difficulty().tenths() + tenths as u8)
    }
}

/// A set of rules, as a bitmask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct RuleSet(u64);

impl RuleSet {
    pub fn insert(&mut self, rule: Rule) {
        self.0 |= 1 << rule as u32;
    }

    pub fn contains(self, rule: Rule) -> bool {
        self.0 >> rule as u32 & 1 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Rule> + Clone {
        Rule::ALL.iter().copied().filter(move |&rule| self.contains(rule))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_rule_is_easier_than_the_one_before() {
        assert!(Rule::ALL.is_sorted_by_key(|rule| rule.difficulty()));
    }
}
