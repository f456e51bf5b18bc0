//! Branches. Outside a divergent region they are scalar. Inside one, each block has a mask of the lanes waiting at it:
//! a branch adds lanes to its targets' masks, and a loop repeats while its header's mask is not empty.

use std::ops::Range;

use super::selector::Selector;
use crate::code::{Bank, Reg};
use crate::select::emit;

impl Selector<'_> {
    /// The lanes waiting at a block. For the block after a region, that is all those that entered it.
    fn waiting(&mut self, block: usize) -> Reg {
        *self.waiting[block].get_or_insert_with(|| self.state.temporary(Bank::General, self.target.mask_words()))
    }

    fn skip_label(&self, block: usize) -> String {
        format!("{}_end", self.state.block_label(block))
    }

    pub(super) fn open_block(&mut self, block: usize) {
        emit!(self, "{}:", self.state.block_label(block));
        if self.flow.regions[block].as_ref().is_none_or(|region| region.start == block) {
            return;
        }
        self.state.rule("activate-lanes");
        if let Some(mask) = self.flow.masks[block] {
            let (mov, exec, waiting) = (self.target.on_masks("mov"), self.target.exec(), self.waiting(block));
            emit!(self, "{mov} ={exec}, {waiting}");
            if mask.cleared_on_arrival {
                emit!(self, "{mov} ={waiting}, 0");
            }
        }
        emit!(self, "s_cbranch_execz {}", self.skip_label(block));
    }

    pub(super) fn branch(&mut self, index: usize) {
        if let Some(region) = self.flow.regions[index].clone() {
            self.send_lanes(index, &region);
            return self.go_on(index, &region);
        }
        self.state.rule("uniform-branch");
        let block = &self.graph.blocks[index];
        let mut targets: Vec<usize> = block.edges.iter().map(|edge| edge.to).collect();
        if let Some(condition) = block.condition {
            let inverted = targets[0] == index + 1;
            targets.rotate_left(usize::from(inverted));
            self.set_scc(condition);
            emit!(self, "s_cbranch_scc{} {}", u8::from(!inverted), self.state.block_label(targets[0]));
        }
        if let Some(&next) = targets.last().filter(|&&next| next != index + 1) {
            emit!(self, "s_branch {}", self.state.block_label(next));
        }
    }

    fn send_lanes(&mut self, index: usize, region: &Range<usize>) {
        self.state.rule("divergent-branch");
        let (target, block) = (self.target, &self.graph.blocks[index]);
        let (exec, condition) = (target.exec(), block.condition.map(|condition| self.mask(condition)));
        if index == region.start {
            let entered = self.waiting(region.end);
            emit!(self, "{} ={entered}, {exec}", target.on_masks("mov"));
        }
        let mut edges: Vec<(usize, &str)> = block.edges.iter().map(|edge| edge.to).zip(["and", "andn2"]).collect();
        edges.retain(|&(to, _)| to != region.end);
        edges.sort_unstable_by_key(|&(to, _)| to == index + 1);
        for (to, filter) in edges {
            let (direct, assigns) = (to == index + 1 && self.flow.masks[to].is_none(), index == region.start);
            let lanes = match (direct, assigns, condition) {
                (true, ..) | (_, false, None) => exec,
                (_, true, _) => self.waiting(to),
                _ => target.vcc(),
            };
            match condition {
                Some(condition) => emit!(self, "{} ={lanes}, {exec}, {condition}", target.on_masks(filter)),
                None if lanes != exec => emit!(self, "{} ={lanes}, {exec}", target.on_masks("mov")),
                None => {}
            }
            if !direct && !assigns {
                let waiting = self.waiting(to);
                emit!(self, "{} ={waiting}, {waiting}, {lanes}", target.on_masks("or"));
            }
        }
    }

    /// What the wave does after a block, whether or not any lane ran it.
    fn go_on(&mut self, index: usize, region: &Range<usize>) {
        let (target, flow, next) = (self.target, self.flow, index + 1);
        emit!(self, "{}:", self.skip_label(index));
        self.state.rule("repeat-while-lanes-wait");
        let mut successors = vec![next];
        for header in flow.loops.iter().filter(|blocks| *blocks.end() == index).map(|blocks| *blocks.start()) {
            let waiting = self.waiting(header);
            emit!(self, "{} ={}, {waiting}, 0", target.on_masks("or"), target.vcc());
            emit!(self, "s_cbranch_scc1 {}", self.state.block_label(header));
            successors.push(header);
        }
        self.state.reroute(index, successors);
        self.state.rule("clear-mask");
        for block in next + 1..region.end {
            if flow.masks[block].is_some_and(|mask| mask.cleared_before == next) {
                let waiting = self.waiting(block);
                emit!(self, "{} ={waiting}, 0", target.on_masks("mov"));
            }
        }
        if next == region.end {
            self.state.rule("reconverge");
            let entered = self.waiting(region.end);
            emit!(self, "{} ={}, {entered}", target.on_masks("mov"), target.exec());
        }
    }
}
