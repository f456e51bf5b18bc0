//! Moving through a run, and changing the input that it starts from.

use lanestep_core::{Command, Edit, Preset};
use lanestep_wasm::Recipe;

use super::jobs::Job;
use super::{App, Check, Side};

impl App {
    /// Gives a command to every side.
    pub fn drive(&self, command: Command) {
        self.update(|state| state.ir_cursor = None);
        self.enqueue(Job::Drive(None, command));
    }

    pub fn drive_side(&self, side: usize, command: Command) {
        self.enqueue(Job::Drive(Some(side), command));
    }

    /// Stops a run, and any search that the user asked for.
    pub fn stop(&self) {
        self.update(|state| {
            state.jobs.stop();
            for side in &mut state.sides {
                if let Check::Searching(report, true) = &side.check {
                    side.check = Check::Done(report.clone());
                    side.searches += 1;
                }
            }
        });
    }

    pub fn step_ir(&self, by: i32) {
        let step = self.state().sides[0].snapshot().map_or(0, |now| now.ir.step);
        self.drive(Command::IrSeek(step.saturating_add_signed(by)));
    }

    pub fn follow_lane(&self, lane: u32) {
        self.update(|state| state.lane = lane);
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
            (state.lane, last)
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

    /// On a label or a comment, the breakpoint goes to the next instruction.
    pub fn toggle_breakpoint(&self, index: usize, line: u32) {
        let lines = self.update_side(index, |Side { asm, choice, .. }| {
            let count = choice.breakpoints.len();
            let next = asm.lines.iter().map(|instruction| instruction.asm_line).find(|next| *next >= line);
            choice.breakpoints.retain(|known| *known != line && Some(*known) != next);
            if choice.breakpoints.len() == count {
                choice.breakpoints.extend(next);
            }
            choice.breakpoints.clone()
        });
        self.drive_side(index, Command::Breakpoints(lines.unwrap_or_default()));
    }

    fn restart_from(&self, field: &str, recipe: Recipe) {
        self.enqueue(Job::Restart { field: field.to_owned(), recipe: Box::new(recipe) });
    }

    pub fn edit_input(&self, field: &str, edit: Edit) {
        self.restart_from(field, Recipe { edits: vec![edit], ..Recipe::default() });
    }

    pub fn use_preset(&self, preset: Preset) {
        self.restart_from("", Recipe { preset, ..Recipe::default() });
    }

    /// Loads a mismatch's input and follows the lane at fault. With `to_cause`, goes to where the values first part.
    pub fn load_witness(&self, index: usize, to_cause: bool) {
        let Some(report) = self.state().sides[index].check.report().cloned() else { return };
        let Some(witness) = report.witness else { return };
        let explanation = report.explanation.unwrap_or_default();
        let group_items = witness.grid.as_ref().map_or(u32::MAX, |grid| grid.group_size.iter().product());
        self.update(|state| {
            let side = &mut state.sides[index];
            let wave_size = side.snapshot().map_or(1, |now| now.wave_size.max(1));
            side.choice.step = explanation.step.filter(|_| to_cause).unwrap_or(0);
            if let Some(item) = explanation.item {
                let (group, within) = (item / group_items.max(1), item % group_items.max(1));
                side.choice.wave = group * group_items.div_ceil(wave_size) + within / wave_size;
                state.lane = within % wave_size;
            }
        });
        self.restart_from("", Recipe { state: Some(witness), ..Recipe::default() });
        self.enqueue(Job::FollowDifference(index));
    }
}
