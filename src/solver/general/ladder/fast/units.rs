//! The search for hidden singles, which takes most of a climb's time.

use crate::solver::general::cells::CellSet;

/// A unit of a 9x9 board as its first cell sees it, and the first cells of all nine such units.
type Nine = (u128, u128);

const ROWS: Nine = (cells(1, 3), cells(9, 27));
const COLUMNS: Nine = (cells(9, 27), cells(1, 3));
const BOXES: Nine = (cells(1, 9), cells(3, 27));

/// Three cells that are `near` apart, and that three times, `far` apart.
const fn cells(near: u32, far: u32) -> u128 {
    (1 | 1 << near | 1 << (2 * near)) * (1 | 1 << far | 1 << (2 * far))
}

/// How many of the first units are the lines and the boxes of a 9x9 board. Those are tested nine at a time.
pub fn count_usual<const W: usize>(units: &[CellSet<W>], size: usize) -> usize {
    let is_box = |unit: &CellSet<W>| {
        let first = unit.low_bits().trailing_zeros();
        unit.low_bits() >> first == BOXES.0 && BOXES.1 >> first & 1 == 1
    };
    match size {
        9 if units.get(18..27).is_some_and(|units| units.iter().all(is_box)) => 27,
        9 => 18,
        _ => 0,
    }
}

/// The places that are alone in some unit, and whether any unit has none.
#[inline(always)]
pub fn lone_places<const W: usize>(
    units: &[CellSet<W>],
    usual: usize,
    places: CellSet<W>,
) -> (CellSet<W>, bool) {
    let (mut alone, mut is_empty) = (CellSet::EMPTY, false);
    if W == 2 && usual > 0 {
        let each = (places.low_bits(), 0);
        let mut test = |(unit, firsts): Nine, (some, several): (u128, u128)| {
            alone |= CellSet::of_low_bits((firsts & !several) * unit);
            is_empty |= firsts & !some != 0;
        };
        test(ROWS, join_three(join_three(each, 1), 3));
        test(COLUMNS, join_three(join_three(each, 9), 27));
        if usual > 18 {
            test(BOXES, join_three(join_three(each, 1), 9));
        }
    }
    for &unit in &units[usual..] {
        alone |= unit.only_if(!(places & unit).has_several());
        is_empty |= !places.meets(unit);
    }
    (alone & places, is_empty)
}

/// Each cell stands for a group, which may have some places or several. This joins it to two more groups, `step` apart.
#[inline(always)]
fn join_three((some, several): (u128, u128), step: u32) -> (u128, u128) {
    let (second, third) = (some >> step, some >> (2 * step));
    let within = several | several >> step | several >> (2 * step);
    (some | second | third, within | (some & second) | ((some | second) & third))
}
