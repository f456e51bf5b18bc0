//! Atomic operations on integers.

use lanestep_machine::Kind::{Signed, Unsigned};
use lanestep_term::Value;

use super::Family::{Each, Local, Memory};
use super::{Atomic, BITS, LDS, NEW, OLD};
use crate::access::only;
use crate::gpu::{GFX6, GFX10, GFX11, GFX12, GFX1030, Gpus};

const UNSIGNED: Atomic = Atomic { kind: Unsigned, ..BITS };
const SIGNED: Atomic = Atomic { kind: Signed, ..BITS };

pub(super) static ATOMICS: &[Atomic] = &[
    Atomic {
        compute: |x| only(x.data),
        spellings: &[("swap%", OLD), ("swap_b#", NEW), ("wrxchg_b#", LDS), ("storexchg_b#", Local(GFX11.onward()))],
        action: "replaces a value",
        ..BITS
    },
    Atomic {
        compute: |x| x.old.eq(x.other).select(x.data, x.old),
        spellings: &[
            ("cmpswap%", OLD),
            ("cmpswap_b#", NEW),
            ("cmpst_b#", Local(GFX6.to(GFX10))),
            ("cmpstore_b#", Local(GFX11.onward())),
        ],
        has_other: true,
        action: "replaces a value if it equals the expected one",
        ..BITS
    },
    Atomic {
        compute: |x| x.old + x.data,
        spellings: &[("add%", OLD), ("add_u#", NEW), ("add_u#", LDS)],
        action: "adds to a value",
        ..UNSIGNED
    },
    Atomic {
        compute: |x| x.old - x.data,
        spellings: &[("sub%", OLD), ("sub_u#", NEW), ("sub_u#", LDS)],
        action: "subtracts from a value",
        ..UNSIGNED
    },
    Atomic {
        compute: |x| x.data - x.old,
        spellings: &[("rsub_u#", LDS)],
        action: "subtracts a value from the data",
        ..UNSIGNED
    },
    Atomic {
        compute: |x| x.old.min(x.data),
        spellings: &[("smin%", OLD), ("min_i#", NEW), ("min_i#", LDS)],
        action: "keeps the smaller signed value",
        ..SIGNED
    },
    Atomic {
        compute: |x| x.old.max(x.data),
        spellings: &[("smax%", OLD), ("max_i#", NEW), ("max_i#", LDS)],
        action: "keeps the larger signed value",
        ..SIGNED
    },
    Atomic {
        compute: |x| x.old.min(x.data),
        spellings: &[("umin%", OLD), ("min_u#", NEW), ("min_u#", LDS)],
        action: "keeps the smaller unsigned value",
        ..UNSIGNED
    },
    Atomic {
        compute: |x| x.old.max(x.data),
        spellings: &[("umax%", OLD), ("max_u#", NEW), ("max_u#", LDS)],
        action: "keeps the larger unsigned value",
        ..UNSIGNED
    },
    Atomic {
        compute: |x| x.old & x.data,
        spellings: &[("and%", OLD), ("and_b#", NEW), ("and_b#", LDS)],
        action: "ANDs into a value",
        ..BITS
    },
    Atomic {
        compute: |x| x.old | x.data,
        spellings: &[("or%", OLD), ("or_b#", NEW), ("or_b#", LDS)],
        action: "ORs into a value",
        ..BITS
    },
    Atomic {
        compute: |x| x.old ^ x.data,
        spellings: &[("xor%", OLD), ("xor_b#", NEW), ("xor_b#", LDS)],
        action: "XORs into a value",
        ..BITS
    },
    Atomic {
        compute: |x| x.old & !x.data | x.other,
        spellings: &[("mskor_b#", LDS)],
        has_other: true,
        action: "clears some bits of a value and sets others",
        ..BITS
    },
    Atomic {
        compute: |x| x.old.ge(x.data).select(0, x.old + 1),
        spellings: &[("inc%", OLD), ("inc_u#", NEW), ("inc_u#", LDS)],
        action: "counts up, wrapping to 0 past a limit",
        ..UNSIGNED
    },
    Atomic {
        compute: |x| either(x.old.eq(0), x.old.gt(x.data)).select(x.data, x.old - 1),
        spellings: &[("dec%", OLD), ("dec_u#", NEW), ("dec_u#", LDS)],
        action: "counts down, wrapping to a limit past 0",
        ..UNSIGNED
    },
    Atomic {
        compute: |x| (x.old - x.data).max(0),
        spellings: &[
            ("csub", Each { buffer: GFX1030.onward(), flat: Gpus::NONE, global: GFX1030.onward() }),
            ("csub_u32", Each { buffer: GFX11.onward(), flat: Gpus::NONE, global: GFX11.onward() }),
            ("sub_clamp_u32", Memory(GFX12)),
            ("sub_clamp_u32", Local(GFX12)),
        ],
        widths: &[32],
        action: "subtracts from a value, stopping at 0",
        ..UNSIGNED
    },
    Atomic {
        compute: |x| x.old.ge(x.data).select(x.old - x.data, x.old),
        spellings: &[("cond_sub_u32", Memory(GFX12)), ("cond_sub_u32", Local(GFX12))],
        widths: &[32],
        action: "subtracts from a value if it is large enough",
        ..UNSIGNED
    },
];

fn either(a: Value<bool>, b: Value<bool>) -> Value<bool> {
    (a | b).named("||", [a, b])
}
