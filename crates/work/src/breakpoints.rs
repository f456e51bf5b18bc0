//! A breakpoint stays with its instruction when the lines around it change.

/// Where these lines of the old text are in the new one. A line that was deleted has no place.
pub(crate) fn follow_edit(old: &str, new: &str, lines: &[u32]) -> Vec<u32> {
    if lines.is_empty() {
        return Vec::new();
    }
    let (old, new): (Vec<&str>, Vec<&str>) = (old.lines().collect(), new.lines().collect());
    let above = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let below = old[above..].iter().rev().zip(new[above..].iter().rev()).take_while(|(old, new)| old == new).count();
    let follow = |at: usize| {
        let text = old.get(at)?;
        if at < above {
            return Some(at);
        }
        if at >= old.len() - below {
            return Some(at + new.len() - old.len());
        }
        let same_text = (above..new.len() - below).filter(|other| new[*other] == *text);
        same_text.min_by_key(|other| other.abs_diff(at)).or((old.len() == new.len()).then_some(at))
    };
    lines.iter().filter_map(|line| Some(follow((*line as usize).checked_sub(1)?)? as u32 + 1)).collect()
}
