//! Moving through a run.

use lanestep_core::Command;
use lanestep_work::{Action, Place};

use super::jobs::Job;
use super::{App, Check, Side, Turn};

impl App {
    /// Gives a command to every side.
    pub fn drive(&self, command: Command) {
        self.update(|state| state.ir_cursor = None);
        self.enqueue(Job::Drive(None, command));
    }

    pub fn drive_side(&self, side: usize, command: Command) {
        self.enqueue(Job::Drive(Some(side), command));
    }

    /// Stops a run, and any search or proof that the user asked for.
    pub fn stop(&self) {
        self.update(|state| {
            state.jobs.stop();
            for side in &mut state.sides {
                if let Check::Searching(report, true) = &side.check {
                    side.check = Check::Done(report.clone());
                    side.searches += 1;
                }
                if side.proof.is_trying_harder() {
                    (side.searches, side.proof.running) = (side.searches + 1, None);
                }
            }
        });
    }

    pub fn step_ir(&self, by: i32) {
        let step = self.state().sides[0].snapshot().map_or(0, |now| now.ir.step);
        self.drive(Command::IrSeek(step.saturating_add_signed(by)));
    }

    pub fn follow_lane(&self, lane: u32) {
        self.act(Action::FollowLane(lane));
        if self.state().sides.iter().filter_map(Side::snapshot).any(|now| now.wave_size > 1) {
            self.enqueue(Job::Drive(None, Command::Lane(lane)));
        }
    }

    pub fn shift_lane(&self, by: i32) {
        let (lane, last) = {
            let state = self.state();
            let last = state.sides[0].snapshot().map_or(0, |now| {
                let drawn = now.picture.iter().flat_map(|picture| &picture.rows).flat_map(|row| &row.lanes);
                drawn.map(|lane| lane.index).fold(now.wave_size.saturating_sub(1), u32::max)
            });
            (state.work().lane, last)
        };
        self.follow_lane(lane.min(last).saturating_add_signed(by).min(last));
    }

    /// Puts the cursor in one editor's line, which lights up the lines that go with it in the other.
    pub fn point_at_asm(&self, side: usize, line: u32) {
        self.update(|state| {
            state.ir_cursor = None;
            state
                .sides
                .iter_mut()
                .enumerate()
                .for_each(|(index, other)| other.cursor = (index == side).then_some(line));
        });
    }

    pub fn point_at_ir(&self, line: u32) {
        self.update(|state| {
            state.ir_cursor = Some(line);
            state.sides.iter_mut().for_each(|side| side.cursor = None);
        });
    }

    fn cursor(&self) -> Option<(usize, u32)> {
        self.state().sides.iter().enumerate().find_map(|(index, side)| Some((index, side.cursor?)))
    }

    pub fn run_to_cursor(&self) {
        if let Some((side, line)) = self.cursor() {
            self.drive_side(side, Command::RunToLine(line));
        }
    }

    pub fn toggle_breakpoint_at_cursor(&self) {
        if let Some((side, line)) = self.cursor() {
            self.toggle_breakpoint(side, line);
        }
    }

    /// On a label or a comment, the breakpoint goes to the next instruction or call of a macro.
    pub fn toggle_breakpoint(&self, index: usize, line: u32) {
        let lines = {
            let state = self.state();
            let mut lines = state.work().sides[index].breakpoints.clone();
            let count = lines.len();
            let instructions = state.sides[index].asm.lines.iter();
            let stops =
                instructions.flat_map(|instruction| instruction.starts_calls.iter().chain([&instruction.asm_line]));
            let next = stops.copied().filter(|next| *next >= line).min();
            lines.retain(|known| *known != line && Some(*known) != next);
            lines.extend(next.filter(|_| lines.len() == count));
            lines
        };
        self.act(Action::SetBreakpoints { side: index, lines: lines.clone() });
        self.drive_side(index, Command::Breakpoints(lines));
    }

    /// Loads a mismatch's input and follows the lane at fault. With `to_cause`, goes to where the values first part.
    pub fn load_witness(&self, side: usize, to_cause: bool) {
        let Some(report) = self.state().sides[side].check.report().cloned() else { return };
        let Some(witness) = report.witness else { return };
        let explanation = report.explanation.unwrap_or_default();
        let mut place = Place { wave: 0, step: explanation.step.filter(|_| to_cause).unwrap_or(0) };
        if let Some(item) = explanation.item {
            let wave_size = self.state().sides[side].snapshot().map_or(1, |now| now.wave_size.max(1));
            let group_items = witness.grid.as_ref().map_or(u32::MAX, |grid| grid.group_size.iter().product()).max(1);
            let (group, within) = (item / group_items, item % group_items);
            place.wave = group * group_items.div_ceil(wave_size) + within / wave_size;
            self.act(Action::FollowLane(within % wave_size));
        }
        self.act(Action::UseWitness { start: Box::new(witness), side, place });
        self.update(|state| state.turn = Some(Turn::Result));
        self.enqueue(Job::FollowDifference(side));
    }
}
