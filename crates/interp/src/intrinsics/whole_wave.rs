//! The `llvm.amdgcn.*` intrinsics that decide which lanes of a wave run, or ask.
//!
//! Most only mark a value. `prepare/attendance.rs` works out what that means for the steps that compute it.

use lanestep_target::{Convention, Grid};

use crate::ops::{Operation, Semantics, Site, Steering, leaves_of};
use crate::{Lane, Stop};

pub(super) fn prepare(name: &str, site: &Site) -> Option<Semantics> {
    let is_shader = matches!(Convention::from_keyword(&site.function.convention), Convention::Shader(_));
    let operation = match name {
        "wqm" | "softwqm" | "strict.wqm" | "wwm" | "strict.wwm" => {
            site.has_form("?:=").map(|()| Semantics::identity().operation)
        }
        "set.inactive" => site.has_form("?:==").map(|()| Operation::Steer(Steering::SetInactive)),
        "kill" | "wqm.demote" if !is_shader => site.has_form("-:b").map(|()| kill_in_callee()),
        "kill" => site.has_form("-:b").map(|()| Operation::Steer(Steering::Kill)),
        "wqm.demote" => site.has_form("-:b").map(|()| Operation::Steer(Steering::Demote)),
        "endpgm" => site.has_form("-:").map(|()| Operation::Steer(Steering::EndWave)),
        // These take effect before the first step.
        "init.exec" => site.has_form("-:i").map(|()| Operation::nothing()),
        "init.exec.from.input" => site.has_form("-:ii").map(|()| Operation::nothing()),
        "ps.live" | "live.mask" => site.has_form("b:").map(|()| is_live(name == "ps.live")),
        "wqm.vote" => site.has_form("b:b").map(|()| quad_vote()),
        "wave.id" => site.has_form("i:").map(|()| wave_id(site.result_scalar().bits())),
        "dead" => {
            let leaves = leaves_of(site.result, site.layout).ok()?;
            Some(Operation::pure(move |_, result| result.extend(leaves.iter().map(|leaf| Lane::poison(leaf.bits())))))
        }
        _ => None,
    };
    Some(operation?.without_terms("it depends on which lanes of the wave run"))
}

/// No calling convention says how a caller learns of it.
fn kill_in_callee() -> Operation {
    Operation::general(|cx| match cx.known(0)?.is_zero() {
        true => Err(Stop::ambiguous("a work-item is killed outside a shader")),
        false => Ok(()),
    })
}

/// `ps.live` may move across a demotion, and `live.mask` may not.
fn is_live(may_move: bool) -> Operation {
    Operation::general(move |cx| {
        let (item, is_helper) = (cx.item(), cx.is_helper());
        let is_demoted = is_helper && cx.grid().is_active(item);
        cx.push(if may_move && is_demoted { Lane::any(1) } else { (!is_helper).into() });
        Ok(())
    })
}

/// llc takes the bits of lanes that are off as it finds them.
fn quad_vote() -> Operation {
    Operation::convergent(|wave, lane| {
        let quad = (0..wave.size).filter(|other| Grid::whole_quads(1 << lane) >> other & 1 == 1);
        let votes: Vec<_> = quad.map(|other| Some(!wave.operand(other, 0)?.first()?.exact()?.is_zero())).collect();
        let is_carried = votes.contains(&Some(true));
        Ok(vec![if !is_carried && votes.contains(&None) { Lane::any(1) } else { is_carried.into() }])
    })
}

fn wave_id(width: u32) -> Operation {
    Operation::general(move |cx| {
        let (item, grid) = (cx.item(), cx.grid());
        cx.push(Lane::int(width, (grid.wave_of(item) % grid.waves_per_group()).into()));
        Ok(())
    })
}
