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
use crate::rating::Rule;

/// Reports every step of a rule in a position.
type Finder = fn(&Position, &mut Found);
/// States the reason and the conclusion of a step that the rule's finder made.
type Wording = fn(&Step) -> String;

pub struct Definition {
    pub find: Finder,
    pub words: Wording,
}

/// The table of the rules.
pub fn definition(rule: Rule) -> Definition {
    use Rule::*;
    let (find, words): (Finder, Wording) = match rule {
        FullHouse => (singles::full_house, singles::full_house_words),
        HiddenSingleBox => (singles::hidden_in_boxes, singles::hidden_words),
        HiddenSingleLine => (singles::hidden_in_lines, singles::hidden_words),
        DirectPointing => (locks::direct_pointing, locks::direct_words),
        DirectClaiming => (locks::direct_claiming, locks::direct_words),
        DirectHiddenPair => (subsets::direct_hidden::<2>, subsets::direct_words),
        NakedSingle => (singles::naked, singles::naked_words),
        DirectHiddenTriple => (subsets::direct_hidden::<3>, subsets::direct_words),
        Pointing => (locks::pointing, locks::words),
        Claiming => (locks::claiming, locks::words),
        NakedPair => (subsets::naked::<2>, subsets::naked_words),
        XWing => (fish::find::<2>, fish::words),
        HiddenPair => (subsets::hidden::<2>, subsets::hidden_words),
        NakedTriple => (subsets::naked::<3>, subsets::naked_words),
        Swordfish => (fish::find::<3>, fish::words),
        HiddenTriple => (subsets::hidden::<3>, subsets::hidden_words),
        XyWing => (wings::xy_wing, wings::words),
        XyzWing => (wings::xyz_wing, wings::words),
        UniqueRectangle => (unique_loops::find, unique_loops::words),
        NakedQuad => (subsets::naked::<4>, subsets::naked_words),
        Jellyfish => (fish::find::<4>, fish::words),
        HiddenQuad => (subsets::hidden::<4>, subsets::hidden_words),
        Bug => (bug::find, bug::words),
        AlignedPair => (aligned::pairs, aligned::words),
        Chain => (static_chains::find, static_chains::words),
        AlignedTriple => (aligned::triples, aligned::words),
        Nishio => (dynamic_chains::find, dynamic_chains::words),
        MultipleChains => (dynamic_chains::find, dynamic_chains::words),
        DynamicChains => (dynamic_chains::find, dynamic_chains::words),
        DynamicChainsPlus => (dynamic_chains::find, dynamic_chains::words),
        NestedChains => (dynamic_chains::find, dynamic_chains::words),
        NestedMultipleChains => (dynamic_chains::find, dynamic_chains::words),
        NestedDynamicChains => (dynamic_chains::find, dynamic_chains::words),
        NestedDynamicChainsPlus => (dynamic_chains::find, dynamic_chains::words),
        DoublyNestedChains => (dynamic_chains::find, dynamic_chains::words),
    };
    Definition { find, words }
}

impl Step {
    /// The reason and the conclusion in words, without the links of any chain.
    pub fn reason(&self) -> String {
        (definition(self.rule).words)(self)
    }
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
    fn length_adds_a_tenth_past_each_threshold() {
        let tenths = [2, 6, 7, 8, 9, 10, 11, 14, 15, 98, 99].map(tenths_for_length);
        assert_eq!(tenths, [0, 0, 1, 1, 2, 2, 3, 3, 4, 9, 10]);
    }
}
