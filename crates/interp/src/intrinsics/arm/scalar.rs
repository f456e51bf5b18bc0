//! The `llvm.arm.*` intrinsics on core registers: saturation, packed bytes and halfwords, checksums and hints.

use lanestep_bits::{FloatEnv, Rounding, lane};

use crate::ops::{Operation, Site};
use crate::{Lane, Stop};

/// The operands as signed numbers, with zeros for those that the intrinsic lacks.
type Operands = [i64; 3];

pub(super) fn prepare(name: &str, site: &Site) -> Option<Operation> {
    match name {
        "hint" | "dmb" | "dsb" | "isb" | "dbg" => site.has_form("-:i").map(|()| Operation::nothing()),
        "sel" => takes_two_words(site).then(select_bytes),
        "undefined" => Some(Operation::general(|_| Err(Stop::undefined("undefined instruction")))),
        "vcvtr" | "vcvtru" => {
            let (format, signed) = (site.has_form("f:f").and(site.format(0))?, name == "vcvtr");
            // The integer comes back as the bits of a float.
            Some(site.lanewise(move |x| {
                Lane::int(32, FloatEnv::new(Rounding::NearestEven).float_to_int(format, x[0].to_u64(), 32, signed, 0))
            }))
            .filter(|_| site.result_scalar().bits() == 32)
        }
        "qadd" => integer(site, 2, |[a, b, _]| clamp(a + b, 32, true)),
        "qsub" => integer(site, 2, |[a, b, _]| clamp(a - b, 32, true)),
        "ssat" | "usat" | "ssat16" | "usat16" => {
            let (signed, lane_bits) = (name.starts_with('s'), if name.ends_with("16") { 16 } else { 32 });
            let width = site.literal(1).filter(|width| (u64::from(signed)..=lane_bits.into()).contains(width))? as u32;
            integer(site, 2, move |[a, ..]| pack(lane_bits, |k| clamp(part(a, lane_bits, k, true), width, signed)))
        }
        "sxtb16" | "uxtb16" | "sxtab16" | "uxtab16" => {
            let (signed, adds) = (name.starts_with('s'), name.contains("ab"));
            integer(site, 1 + usize::from(adds), move |[a, b, _]| {
                let (addend, bytes) = if adds { (a, b) } else { (0, a) };
                pack(16, |k| part(addend, 16, k, false) + part(bytes, 8, 2 * k, signed))
            })
        }
        "usad8" | "usada8" => integer(site, 2 + usize::from(name == "usada8"), |[a, b, c]| {
            (0..4).map(|k| (part(a, 8, k, false) - part(b, 8, k, false)).abs()).sum::<i64>() + c
        }),
        "cls" | "cls64" => {
            let unused = if name == "cls" { 32 } else { 0 };
            integer(site, 1, move |[a, ..]| i64::from((a ^ a >> 63).leading_zeros()) - 1 - unused)
        }
        _ => checksum(name, site).or_else(|| multiply(name, site)).or_else(|| parallel(name, site)),
    }
}

fn integer(site: &Site, count: usize, compute: impl Fn(Operands) -> i64 + Send + Sync + 'static) -> Option<Operation> {
    site.has_form(&"i:iii"[..2 + count])?;
    let width = site.result_scalar().bits();
    // Only an accumulator, or the operand of `cls64`, has 64 bits.
    let fits = |(index, bits): (usize, u32)| bits == 32 || bits == 64 && (index == 2 && width == 64 || count == 1);
    site.scalars().iter().map(|scalar| scalar.bits()).enumerate().all(fits).then_some(())?;
    Some(site.lanewise(move |x| {
        Lane::int(width, compute([0, 1, 2].map(|index| x.get(index).map_or(0, |lane| lane.to_i64()))) as u64)
    }))
}

fn part(word: i64, bits: u32, index: u32, signed: bool) -> i64 {
    lane::widen((word >> (bits * index)) as u64 & lane::mask(bits), bits, signed) as i64
}

fn pack(bits: u32, part: impl Fn(u32) -> i64) -> i64 {
    (0..32 / bits).map(|index| (part(index) & lane::mask(bits) as i64) << (bits * index)).sum()
}

fn clamp(value: i64, bits: u32, signed: bool) -> i64 {
    let high = (1 << (bits - u32::from(signed))) - 1;
    value.clamp(if signed { -high - 1 } else { 0 }, high)
}

fn checksum(name: &str, site: &Site) -> Option<Operation> {
    let size = name.strip_prefix("crc32")?;
    let (polynomial, size): (u32, _) = size.strip_prefix('c').map_or((0xedb8_8320, size), |size| (0x82f6_3b78, size));
    let bits = 8 << ["b", "h", "w"].iter().position(|known| *known == size)?;
    integer(site, 2, move |[crc, data, _]| {
        let feed = |crc: u32, bit: u32| (crc >> 1) ^ (((crc ^ (data as u32 >> bit)) & 1) * polynomial);
        (0..bits).fold(crc as u32, feed).into()
    })
}

fn multiply(name: &str, site: &Site) -> Option<Operation> {
    let half = |word, index| part(word, 16, index, true);
    if let Some((stem, &[x, y])) = name.split_at_checked(4).map(|(stem, rest)| (stem, rest.as_bytes()))
        && matches!((stem, x, y), ("smul" | "smla", b'b' | b't' | b'w', b'b' | b't'))
    {
        return integer(site, 2 + usize::from(stem == "smla"), move |[a, b, c]| {
            let b = half(b, (y == b't').into());
            c.wrapping_add(if x == b'w' { (a * b) >> 16 } else { half(a, (x == b't').into()) * b })
        });
    }
    let (stem, swap) = name.strip_suffix('x').map_or((name, 0), |stem| (stem, 1));
    let (count, sign) = match stem {
        "smuad" => (2, 1),
        "smusd" => (2, -1),
        "smlad" | "smlald" => (3, 1),
        "smlsd" | "smlsld" => (3, -1),
        _ => return None,
    };
    integer(site, count, move |[a, b, c]| {
        c.wrapping_add(half(a, 0) * half(b, swap) + sign * half(a, 1) * half(b, 1 - swap))
    })
}

/// A prefix for the signedness and the overflow, then an operation: `uqadd8`, `shsax`.
fn parallel(name: &str, site: &Site) -> Option<Operation> {
    // The size of a lane, the sign of the second operand in even and in odd lanes, and whether its lanes swap.
    let operations = [
        ("add8", 8, [1, 1], 0),
        ("sub8", 8, [-1, -1], 0),
        ("add16", 16, [1, 1], 0),
        ("sub16", 16, [-1, -1], 0),
        ("asx", 16, [-1, 1], 1),
        ("sax", 16, [1, -1], 1),
    ];
    let (prefix, (_, bits, signs, swap)) =
        operations.into_iter().find_map(|row| Some((name.strip_suffix(row.0)?, row)))?;
    ["s", "u", "q", "uq", "sh", "uh"].contains(&prefix).then_some(())?;
    let (signed, saturates, halves) = (!prefix.starts_with('u'), prefix.ends_with('q'), prefix.ends_with('h'));
    let exact = move |a, b, k: u32| part(a, bits, k, signed) + signs[k as usize % 2] * part(b, bits, k ^ swap, signed);
    let finish = move |exact| if saturates { clamp(exact, bits, signed) } else { exact >> u32::from(halves) };
    let operation = integer(site, 2, move |[a, b, _]| pack(bits, |k| finish(exact(a, b, k))))?;
    let Operation::Lanewise(rule) = operation else { return None };
    if saturates || halves {
        return Some(Operation::Lanewise(rule));
    }
    // GE is the carry of an unsigned sum, and otherwise says that the exact result is not negative.
    let least = move |k: u32| if !signed && signs[k as usize % 2] > 0 { 1 << bits } else { 0 };
    Some(Operation::general(move |cx| {
        let operands = [cx.scalar(0), cx.scalar(1)];
        let known = operands[0].exact().zip(operands[1].exact());
        cx.hidden().greater_or_equal =
            known.map(|(a, b)| pack(bits, |k| -i64::from(exact(a.to_i64(), b.to_i64(), k) >= least(k))) as u64);
        cx.push(rule(&operands));
        Ok(())
    }))
}

fn takes_two_words(site: &Site) -> bool {
    site.has_form("i:==").is_some() && site.result_scalar().bits() == 32
}

fn select_bytes() -> Operation {
    Operation::general(|cx| {
        let mask = cx.hidden().greater_or_equal.ok_or(Stop::ambiguous("sel of GE flags that nothing set"))?;
        let bytes = [0, 8, 16, 24].map(|at| cx.scalar(usize::from(mask >> at & 1 == 0)).field(at, 8));
        cx.push(Lane::concatenate(bytes.iter()));
        Ok(())
    })
}
