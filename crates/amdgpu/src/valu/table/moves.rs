//! Moves, selects and cross-lane instructions.

use super::{GFX9_UP, GFX10_UP, GFX11_UP, TERNARY, UNARY};
use crate::gpu::{ALL, GFX6, GFX8, GFX10, GFX11, GFX12, GFX90A, GFX908, GFX942, GFX950, GFX1250, Gpus};
use crate::valu::definition::Slot::{Count, Is, Named};
use crate::valu::definition::{Definition, vectorised};
use crate::valu::relative::Relative;
use crate::valu::route::Route;
use crate::valu::spelling::Variant::{self, Accumulators, Scalar, Swapping};
use crate::valu::spelling::{long, packed, short};
use crate::valu::types::Type::{B16, B32, B64, Mask};

const COPY: Definition = Definition { compute: vectorised!(|x| x.a), copies: true, ..UNARY };
const PICKED: Definition = Definition { sources: &[Named, Count], ..COPY };
const PICKED_BY_PAIR: Definition = Definition { sources: &[Named, Count, Count], ..COPY };

const FROM_AGPR: Variant = Accumulators { destination: false, source: true };
const TO_AGPR: Variant = Accumulators { destination: true, source: false };
const BETWEEN_AGPRS: Variant = Accumulators { destination: true, source: true };

const MOVREL: Gpus = GFX6.to(GFX8).or(GFX10.onward());
const INDEXED_DESTINATION: Variant = Variant::Relative(Relative { destination: Some(0), source: None });
const INDEXED_SOURCE: Variant = Variant::Relative(Relative { destination: None, source: Some(0) });
const BOTH_INDEXED: Variant = Variant::Relative(Relative { destination: Some(0), source: Some(0) });
const TWO_INDICES: Variant = Variant::Relative(Relative { destination: Some(16), source: Some(0) });
const SWAP: Variant = Swapping { relative: false };

const OWN_ROW: Route = Route::Row { neighbour: false, fetch_inactive: false, zero_fill: false };
const OTHER_ROW: Route = Route::Row { neighbour: true, fetch_inactive: false, zero_fill: false };

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        explanation: "Copies a value in each lane.",
        spellings: &[
            short("mov_#", &[B32], ALL),
            short("mov_#", &[B16], GFX11_UP),
            short("mov_#", &[B64], GFX942.to(GFX950).or(GFX1250)),
        ],
        ..COPY
    },
    Definition {
        compute: vectorised!(|x| x.c.cast::<bool>().select(x.b, x.a)),
        explanation: "Picks the second source in lanes whose bit of the mask is set, and the first in the others.",
        spellings: &[short("cndmask_#", &[B32], ALL), long("cndmask_#", &[B16], GFX11_UP)],
        sources: &[Named, Named, Is(Mask)],
        copies: true,
        ..TERNARY
    },
    Definition {
        explanation: "Fills a register pair with a word of each source, as op_sel picks.",
        spellings: &[packed("pk_mov_#", &[B32], GFX90A.to(GFX950))],
        sources: &[Named, Named],
        ..COPY
    },
    Definition {
        explanation: "Changes no register.",
        spellings: &[
            short("nop", &[B32], ALL),
            short("pipeflush", &[B32], GFX10_UP),
            short("clrexcp", &[B32], GFX6.to(GFX10)),
        ],
        sources: &[],
        ..COPY
    },
    Definition {
        explanation: "Copies an AGPR to a VGPR.",
        spellings: &[
            long("accvgpr_read_#", &[B32], GFX908.to(GFX950)).with(FROM_AGPR),
            long("accvgpr_read", &[B32], GFX908.to(GFX950)).with(FROM_AGPR),
        ],
        ..COPY
    },
    Definition {
        explanation: "Copies a value to an AGPR.",
        spellings: &[
            long("accvgpr_write_#", &[B32], GFX908.to(GFX950)).with(TO_AGPR),
            long("accvgpr_write", &[B32], GFX908.to(GFX950)).with(TO_AGPR),
        ],
        ..COPY
    },
    Definition {
        explanation: "Copies one AGPR to another.",
        spellings: &[short("accvgpr_mov_#", &[B32], GFX90A.to(GFX950)).with(BETWEEN_AGPRS)],
        ..COPY
    },
    Definition {
        explanation: "Copies a value to the VGPR that lies M0 registers past the one named.",
        spellings: &[short("movreld_#", &[B32], MOVREL).with(INDEXED_DESTINATION)],
        ..COPY
    },
    Definition {
        explanation: "Copies from the VGPR that lies M0 registers past the one named.",
        spellings: &[short("movrels_#", &[B32], MOVREL).with(INDEXED_SOURCE)],
        ..COPY
    },
    Definition {
        explanation: "Copies between the VGPRs that lie M0 registers past the two named.",
        spellings: &[short("movrelsd_#", &[B32], MOVREL).with(BOTH_INDEXED)],
        ..COPY
    },
    Definition {
        explanation: "Copies between VGPRs: M0's low half is added to the source's number, and its high half to the \
            destination's.",
        spellings: &[short("movrelsd_2_#", &[B32], GFX10_UP).with(TWO_INDICES)],
        ..COPY
    },
    Definition {
        explanation: "Exchanges two VGPRs in each lane.",
        spellings: &[short("swap_#", &[B32], GFX9_UP).with(SWAP), short("swap_#", &[B16], GFX11.onward()).with(SWAP)],
        ..COPY
    },
    Definition {
        explanation: "Exchanges two VGPRs: M0's high half is added to the first one's number, and its low half to the \
            second's.",
        spellings: &[short("swaprel_#", &[B32], GFX10_UP).with(Swapping { relative: true })],
        ..COPY
    },
    Definition {
        explanation: "Copies the lowest active lane of a VGPR to an SGPR.",
        spellings: &[short("readfirstlane_#", &[B32], ALL).with(Scalar)],
        route: Some(Route::First),
        ..COPY
    },
    Definition {
        explanation: "Copies one lane of a VGPR to an SGPR, whatever EXEC says.",
        spellings: &[long("readlane_#", &[B32], ALL).with(Scalar)],
        route: Some(Route::Read),
        ..PICKED
    },
    Definition {
        explanation: "Copies a scalar to one lane of a VGPR, whatever EXEC says.",
        spellings: &[long("writelane_#", &[B32], ALL)],
        route: Some(Route::Write),
        ..PICKED
    },
    Definition {
        explanation: "Each lane reads a lane of its own row of 16, picked by four bits of the two scalars.",
        spellings: &[long("permlane16_#", &[B32], GFX10_UP)],
        route: Some(OWN_ROW),
        ..PICKED_BY_PAIR
    },
    Definition {
        explanation: "Each lane reads a lane of the neighbouring row of 16, picked by four bits of the two scalars.",
        spellings: &[long("permlanex16_#", &[B32], GFX10_UP)],
        route: Some(OTHER_ROW),
        ..PICKED_BY_PAIR
    },
    Definition {
        explanation: "Each lane reads the lane of its own row of 16 that its second source names.",
        spellings: &[long("permlane16_var_#", &[B32], GFX12)],
        route: Some(OWN_ROW),
        ..PICKED
    },
    Definition {
        explanation: "Each lane reads the lane of the neighbouring row of 16 that its second source names.",
        spellings: &[long("permlanex16_var_#", &[B32], GFX12)],
        route: Some(OTHER_ROW),
        ..PICKED
    },
    Definition {
        explanation: "Each lane reads the same lane of the other half of a wave of 64; in a wave of 32, nothing \
            happens.",
        spellings: &[short("permlane64_#", &[B32], GFX11_UP)],
        route: Some(Route::OtherHalf),
        ..COPY
    },
    Definition {
        explanation: "Exchanges the first VGPR's odd rows of 16 lanes with the second's even rows.",
        spellings: &[short("permlane16_swap_#", &[B32], GFX950.or(GFX1250)).with(SWAP)],
        route: Some(Route::Exchange { distance: 16, into_upper: true }),
        ..COPY
    },
    Definition {
        explanation: "Exchanges the first VGPR's upper 32 lanes with the second's lower 32.",
        spellings: &[short("permlane32_swap_#", &[B32], GFX950).with(SWAP)],
        route: Some(Route::Exchange { distance: 32, into_upper: true }),
        ..COPY
    },
];
