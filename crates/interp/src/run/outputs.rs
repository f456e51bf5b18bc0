//! A run's exports, and its accesses to images.

use lanestep_target::Scalar;
use lanestep_target::graphics::{Image, MAX_OUTPUTS, Output, Texels};
use rustc_hash::FxHashSet;

use super::Context;
use crate::{Lane, Sent, Stop, StopKind};

#[derive(Default)]
pub(super) struct Outputs {
    pub sent: Vec<Sent>,
    texels: Texels,
    /// The work-items that have written a texel that the IR leaves open.
    unsure: FxHashSet<u32>,
}

impl Context<'_, '_> {
    /// That of the stand-ins.
    pub fn seed(&self) -> u32 {
        self.world.host.seed()
    }

    pub fn send(&mut self, output: Output<(Lane, Scalar)>) -> Result<(), Stop> {
        if self.world.outputs.sent.len() >= MAX_OUTPUTS {
            return Err(Stop::new(StopKind::Limit, "limit on exports and writes to images"));
        }
        self.world.outputs.sent.push(Sent { line: self.line, output });
        Ok(())
    }

    /// How often the work-item has written what an access reads, if that is known. A write then counts as one more.
    /// `place` is its descriptors' words and its address, unless the IR leaves those open.
    pub fn meet_texel(&mut self, image: &Image, place: Option<(&[u64], &[u64])>) -> Option<u64> {
        let (item, outputs) = (self.item, &mut self.world.outputs);
        let Some((descriptors, address)) = place else {
            outputs.unsure.extend(image.writes().then_some(item));
            return None;
        };
        let seen = image.writes_seen(&outputs.texels, item, descriptors, address);
        if image.writes() {
            image.note_write(&mut outputs.texels, item, descriptors, address);
        }
        (!image.sees_writes() || !outputs.unsure.contains(&item)).then_some(seen)
    }
}
