//! The rules. Each family has a file, which holds its finders and their wording.

mod aligned;
mod bug;
mod dynamic_chains;
mod fish;
mod locks;
mod nested_chains;
mod paths;
mod singles;
mod static_chains;
mod subsets;
mod trial;
mod unique_loops;
mod wings;

#[cfg(all(test, feature = "files"))]
pub use dynamic_chains::Trials;

use super::found::Found;
use super::position::Position;
use super::step::Step;
use crate::rating::{Rating, Rule};

/// Reports every step of a rule in a position.
type Finder = fn(&Position, &mut Found);
/// States the reason and the conclusion of a step that the rule's finder made.
type Wording = fn(&Step) -> String;

pub struct Definition {
    /// The difficulty of the rule's easiest steps. It never falls from one rule to the next.
    pub difficulty: Rating,
    pub find: Finder,
    pub words: Wording,
}

/// The table of the rules.
pub fn definition(rule: Rule) -> Definition {
    use Rule::*;
    let (tenths, find, words): (u8, Finder, Wording) = match rule {
        FullHouse => (10, singles::full_house, singles::full_house_words),
        HiddenSingleBox => (12, singles::hidden_in_boxes, singles::hidden_words),
        HiddenSingleLine => (15, singles::hidden_in_lines, singles::hidden_words),
        DirectPointing => (17, locks::direct_pointing, locks::direct_words),
        DirectClaiming => (19, locks::direct_claiming, locks::direct_words),
        DirectHiddenPair => (20, subsets::direct_hidden::<2>, subsets::direct_words),
        NakedSingle => (23, singles::naked, singles::naked_words),
        DirectHiddenTriple => (25, subsets::direct_hidden::<3>, subsets::direct_words),
        Pointing => (26, locks::pointing, locks::words),
        Claiming => (28, locks::claiming, locks::words),
        NakedPair => (30, subsets::naked::<2>, subsets::naked_words),
        XWing => (32, fish::find::<2>, fish::words),
        HiddenPair => (34, subsets::hidden::<2>, subsets::hidden_words),
        NakedTriple => (36, subsets::naked::<3>, subsets::naked_words),
        Swordfish => (38, fish::find::<3>, fish::words),
        HiddenTriple => (40, subsets::hidden::<3>, subsets::hidden_words),
        XyWing => (42, wings::xy_wing, wings::words),
        XyzWing => (44, wings::xyz_wing, wings::words),
        UniqueRectangle => (45, unique_loops::find, unique_loops::words),
        NakedQuad => (50, subsets::naked::<4>, subsets::naked_words),
        Jellyfish => (52, fish::find::<4>, fish::words),
        HiddenQuad => (54, subsets::hidden::<4>, subsets::hidden_words),
        Bug => (56, bug::find, bug::words),
        AlignedPair => (62, aligned::pairs, aligned::words),
        Chain => (65, static_chains::find, static_chains::words),
        AlignedTriple => (75, aligned::triples, aligned::words),
        Nishio => (75, dynamic_chains::find, dynamic_chains::words),
        MultipleChains => (80, dynamic_chains::find, dynamic_chains::words),
        DynamicChains => (85, dynamic_chains::find, dynamic_chains::words),
        DynamicChainsPlus => (90, dynamic_chains::find, dynamic_chains::words),
        NestedChains => (95, dynamic_chains::find, dynamic_chains::words),
        NestedMultipleChains => (100, dynamic_chains::find, dynamic_chains::words),
        NestedDynamicChains => (105, dynamic_chains::find, dynamic_chains::words),
        NestedDynamicChainsPlus => (105, dynamic_chains::find, dynamic_chains::words),
        DoublyNestedChains => (105, dynamic_chains::find, dynamic_chains::words),
    };
    Definition { difficulty: Rating::from_tenths(tenths), find, words }
}

/// The difficulty that is some tenths above a rule's least.
pub fn difficulty(rule: Rule, tenths: usize) -> Rating {
    Rating::from_tenths(definition(rule).difficulty.tenths() + tenths as u8)
}

/// The tenths that a chain's length adds, for a proof of `size` statements: one for each of 4, 6, 8,
/// 12, 16, 24 and so on that `size - 2` exceeds.
fn tenths_for_length(size: usize) -> usize {
    let thresholds = (1..).flat_map(|power| [2 << power, 3 << power]);
    thresholds.take_while(|threshold: &usize| size > threshold + 2).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_rule_is_easier_than_the_one_before() {
        assert!(Rule::ALL.is_sorted_by_key(|&rule| definition(rule).difficulty));
    }

    #[test]
    fn length_adds_a_tenth_past_each_threshold() {
        let tenths = [2, 6, 7, 8, 9, 10, 11, 14, 15, 98, 99].map(tenths_for_length);
        assert_eq!(tenths, [0, 0, 1, 1, 2, 2, 3, 3, 4, 9, 10]);
    }
}
