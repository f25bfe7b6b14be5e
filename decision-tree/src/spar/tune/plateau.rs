//! Beyond some value a knob may do no more, and a climb cannot tell that it has gone past it.

use alloc::{rc::Rc, vec::Vec};
use core::ops::Range;

use super::{Setting, Tuner, land::differing};

/// Settings that end this many matches alike are within about 0.3 points of each other.
const MATCHES_ALIKE: u64 = 1000;
/// The edge of a plateau is found to within a 64th of the way that the knob came.
const HALVINGS: usize = 6;

/// A setting's leads, on a run of matches.
struct Standard {
    leads: Vec<i32>,
    numbers: Range<u64>,
}

impl<P: Fn(u64) -> i32 + Sync> Tuner<'_, P> {
    /// Draws back each knob that went twice as far as it had to, as far as no match ends differently.
    pub(super) fn leave_plateaus(&mut self, mut setting: Rc<Setting<P>>) -> Rc<Setting<P>> {
        let start = self.space.start();
        let moved = differing(&start, &setting.point);
        if moved.is_empty() || self.ring.left() < 2 * MATCHES_ALIKE {
            return setting;
        }
        let numbers = self.ring.deal(MATCHES_ALIKE);
        let leads = self.ring.play(&[&*setting], numbers.clone()).remove(0);
        let standard = Standard { leads, numbers };

        for axis in moved {
            let (mut too_near, mut enough) = (start[axis], setting.point[axis]);
            for halving in 0..HALVINGS {
                let middle = too_near.midpoint(enough);
                if middle == too_near || middle == enough {
                    break;
                }
                match self.alike(&standard, &setting, axis, middle) {
                    Some(nearer) => (setting, enough) = (nearer, middle),
                    // A step shorter than half of the way could pass on a gentle slope too.
                    None if halving == 0 => break,
                    None => too_near = middle,
                }
            }
        }
        setting
    }

    /// `base` with one knob changed, if that ends every match as the standard did.
    fn alike(
        &mut self,
        standard: &Standard,
        base: &Setting<P>,
        axis: usize,
        value: i64,
    ) -> Option<Rc<Setting<P>>> {
        const BATCH: usize = 100;
        if self.ring.left() < MATCHES_ALIKE {
            return None;
        }
        let mut point = base.point.clone();
        point[axis] = value;
        let rival = self.setting(point);
        let firsts = standard.numbers.clone().step_by(BATCH);
        let mut batches = standard.leads.chunks(BATCH).zip(firsts);
        let is_alike = batches.all(|(expected, first)| {
            let numbers = first..first + expected.len() as u64;
            let leads = self.ring.play(&[&*rival], numbers).remove(0);
            let mut pairs = leads.iter().zip(expected);
            pairs.all(|(lead, expected)| lead.signum() == expected.signum())
        });
        is_alike.then_some(rival)
    }
}
