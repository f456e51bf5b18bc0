//! Moves, selects and cross-lane instructions.

use super::{GFX9_UP, GFX10_UP, GFX11_UP, UNARY};
use crate::gpu::{ALL, GFX6, GFX8, GFX10, GFX11, GFX12, GFX90A, GFX908, GFX942, GFX950, Gpus};
use crate::valu::definition::Slot::{Count, Is, Named};
use crate::valu::definition::Variant::{Accumulators, Relative, Scalar, Swapping};
use crate::valu::definition::{Compute, Definition, Shape, Spelling, Variant, define, long, packed, short, vectorised};
use crate::valu::route::Route;
use crate::valu::types::Type::{B16, B32, B64, Mask};

const MOVREL: Gpus = GFX6.to(GFX8).or(GFX10.onward());
const PICKED: Shape = (Named, &[Named, Count]);
const PICKED_BY_PAIR: Shape = (Named, &[Named, Count, Count]);
const OWN_ROW: Route = Route::Row { neighbour: false, fetch_inactive: false, zero_fill: false };
const OTHER_ROW: Route = Route::Row { neighbour: true, fetch_inactive: false, zero_fill: false };
const SWAP: Variant = Swapping { relative: false };

const fn copy(spellings: &'static [Spelling], shape: Shape, explanation: &'static str) -> Definition {
    define(spellings, shape, Compute::Vectorised(|results, [a, ..], _| results.copy_from_slice(a)), "", explanation)
        .copying()
}

#[rustfmt::skip]
pub(super) const DEFINITIONS: &[Definition] = &[
    copy(&[short("mov_#", &[B32], ALL), short("mov_#", &[B16], GFX11_UP), short("mov_#", &[B64], GFX942.to(GFX950))], UNARY, "Copies a value in each lane."),
    define(&[short("cndmask_#", &[B32], ALL), long("cndmask_#", &[B16], GFX11_UP)], (Named, &[Named, Named, Is(Mask)]), vectorised!(|x| x.a ^ (x.a ^ x.b) & x.c.wrapping_neg()), "{2} ? {1} : {0}",
        "Picks the second source in lanes whose bit of the mask is set, and the first in the others.").copying(),
    copy(&[packed("pk_mov_#", &[B32], GFX90A.to(GFX950))], (Named, &[Named, Named]), "Fills a register pair with a word of each source, as op_sel picks."),
    copy(&[short("nop", &[B32], ALL), short("pipeflush", &[B32], GFX10_UP), short("clrexcp", &[B32], GFX6.to(GFX10))], (Named, &[]), "Changes no register."),

    copy(&[long("accvgpr_read_#", &[B32], GFX908.to(GFX950)).with(Accumulators(false, true)), long("accvgpr_read", &[B32], GFX908.to(GFX950)).with(Accumulators(false, true))], UNARY, "Copies an AGPR to a VGPR."),
    copy(&[long("accvgpr_write_#", &[B32], GFX908.to(GFX950)).with(Accumulators(true, false)), long("accvgpr_write", &[B32], GFX908.to(GFX950)).with(Accumulators(true, false))], UNARY, "Copies a value to an AGPR."),
    copy(&[short("accvgpr_mov_#", &[B32], GFX90A.to(GFX950)).with(Accumulators(true, true))], UNARY, "Copies one AGPR to another."),

    copy(&[short("movreld_#", &[B32], MOVREL).with(Relative(Some(0), None))], UNARY, "Copies a value to the VGPR that lies M0 registers past the one named."),
    copy(&[short("movrels_#", &[B32], MOVREL).with(Relative(None, Some(0)))], UNARY, "Copies from the VGPR that lies M0 registers past the one named."),
    copy(&[short("movrelsd_#", &[B32], MOVREL).with(Relative(Some(0), Some(0)))], UNARY, "Copies between the VGPRs that lie M0 registers past the two named."),
    copy(&[short("movrelsd_2_#", &[B32], GFX10_UP).with(Relative(Some(16), Some(0)))], UNARY, "Copies between VGPRs: M0's low half is added to the source's number, and its high half to the destination's."),
    copy(&[short("swap_#", &[B32], GFX9_UP).with(SWAP), short("swap_#", &[B16], GFX11.onward()).with(SWAP)], UNARY, "Exchanges two VGPRs in each lane."),
    copy(&[short("swaprel_#", &[B32], GFX10_UP).with(Swapping { relative: true })], UNARY, "Exchanges two VGPRs: M0's high half is added to the first one's number, and its low half to the second's."),

    copy(&[short("readfirstlane_#", &[B32], ALL).with(Scalar)], UNARY, "Copies the lowest active lane of a VGPR to an SGPR.").routed(Route::First),
    copy(&[long("readlane_#", &[B32], ALL).with(Scalar)], PICKED, "Copies one lane of a VGPR to an SGPR, whatever EXEC says.").routed(Route::Read),
    copy(&[long("writelane_#", &[B32], ALL)], PICKED, "Copies a scalar to one lane of a VGPR, whatever EXEC says.").routed(Route::Write),
    copy(&[long("permlane16_#", &[B32], GFX10_UP)], PICKED_BY_PAIR, "Each lane reads a lane of its own row of 16, picked by four bits of the two scalars.").routed(OWN_ROW),
    copy(&[long("permlanex16_#", &[B32], GFX10_UP)], PICKED_BY_PAIR, "Each lane reads a lane of the neighbouring row of 16, picked by four bits of the two scalars.").routed(OTHER_ROW),
    copy(&[long("permlane16_var_#", &[B32], GFX12)], PICKED, "Each lane reads the lane of its own row of 16 that its second source names.").routed(OWN_ROW),
    copy(&[long("permlanex16_var_#", &[B32], GFX12)], PICKED, "Each lane reads the lane of the neighbouring row of 16 that its second source names.").routed(OTHER_ROW),
    copy(&[short("permlane64_#", &[B32], GFX11_UP)], UNARY, "Each lane reads the same lane of the other half of a wave of 64; in a wave of 32, nothing happens.").routed(Route::OtherHalf),
    copy(&[short("permlane16_swap_#", &[B32], GFX950).with(SWAP)], UNARY, "Exchanges the first VGPR's odd rows of 16 lanes with the second's even rows.").routed(Route::Exchange { distance: 16, into_upper: true }),
    copy(&[short("permlane32_swap_#", &[B32], GFX950).with(SWAP)], UNARY, "Exchanges the first VGPR's upper 32 lanes with the second's lower 32.").routed(Route::Exchange { distance: 32, into_upper: true }),
];
