//! How a process without every piece finds the verdict from a move's annotation.

use crate::game::{Annotation, Outcome, Result, Verdict, refusal};

/// The index of the verdict that the annotation means. `is_possible` is asked as seldom as can be.
///
/// What can be deduced may be left out of an annotation. Any other flag or out that is left out did not happen.
pub fn choose(
    verdicts: &[&Verdict],
    written: Option<&Annotation>,
    mut is_possible: impl FnMut(usize) -> bool,
) -> Result<usize> {
    let nothing = Annotation::default();
    let annotation = written.unwrap_or(&nothing);
    let fits = |verdict: &Verdict| {
        let mut outs = verdict.outs().iter();
        annotation.outs.iter().all(|out| outs.any(|other| other == out))
            && verdict.confirm(annotation).is_ok()
    };
    let mut fitting: Vec<usize> = (0..verdicts.len()).filter(|&index| fits(verdicts[index])).collect();
    let differ = |indices: &[usize], same: fn(&Verdict, &Verdict) -> bool| {
        indices.iter().any(|&index| !same(verdicts[index], verdicts[indices[0]]))
    };
    let same_outcome = |a: &Verdict, b: &Verdict| (a.outcome, a.piece) == (b.outcome, b.piece);
    if differ(&fitting, same_outcome) {
        fitting.retain(|&index| is_possible(index));
        if differ(&fitting, same_outcome) {
            return Err(match verdicts[fitting[0]].outcome {
                Outcome::Flip => refusal!(moves::PIECE_NEEDED),
                _ => refusal!(moves::OUTCOME_NEEDED),
            });
        }
    }
    let says_it_all =
        |it: &Verdict| (it.flags().len(), it.outs().len()) == (annotation.flags.len(), annotation.outs.len());
    let (mut meant, mut fuller): (Vec<_>, Vec<_>) =
        fitting.iter().partition(|&&index| says_it_all(verdicts[index]));
    meant.retain(|&index| is_possible(index));
    if meant.is_empty() {
        fuller.retain(|&index| is_possible(index));
        let is_part_of = |a: &Verdict, b: &Verdict| {
            a.flags().iter().all(|flag| b.flags().contains(flag))
                && a.outs().iter().all(|out| b.outs().contains(out))
        };
        let is_deduced =
            |&index: &usize| fuller.iter().all(|&other| is_part_of(verdicts[index], verdicts[other]));
        meant = fuller.iter().copied().filter(is_deduced).collect();
    }
    match meant.first() {
        Some(_) if differ(&meant, |a, b| a == b) => Err(refusal!(moves::OUTS_NEEDED)),
        Some(&index) => Ok(index),
        None if written.is_none() && !fuller.is_empty() => Err(refusal!(moves::FLAG_NEEDED)),
        None if written.is_none() => Err(refusal!(moves::IMPOSSIBLE_MOVE)),
        None if fuller.is_empty() => Err(refusal!(moves::IMPOSSIBLE_ENDING, annotation)),
        None => Err(refusal!(moves::IMPOSSIBLE_BARE_ENDING, annotation)),
    }
}
