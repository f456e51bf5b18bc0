//! The vector ALU runs in columns and builds its terms lane by lane. This holds the two together.

use std::collections::{BTreeMap, BTreeSet};

use lanestep_amdgpu::gpu::ALL;
use lanestep_amdgpu::{Form, Gpu, assemble, forms};
use lanestep_bits::FloatFormat::{self, Double, Half, Single};
use lanestep_bits::Rng;
use lanestep_machine::{Executor, Meaning, Memory, Program, RegisterKind, RegisterSetting};

use crate::script::assembly;
use crate::states::start_wave;

/// Which registers these name depends on M0, so a term would have to choose among hundreds in each lane.
const WITHOUT_TERMS: [&str; 5] =
    ["v_movreld_b32", "v_movrels_b32", "v_movrelsd_2_b32", "v_movrelsd_b32", "v_swaprel_b32"];

/// The bits of MODE for floats: rounding, denormals, DX10_CLAMP, IEEE and FP16_OVFL.
const FLOAT_MODES: u32 = 0x80_03ff;

/// What a line may become.
struct Encoding {
    suffix: &'static str,
    /// Each source becomes one of these, with `@` for itself.
    sources: &'static [&'static str],
    /// It gets one of each list.
    modifiers: &'static [&'static [&'static str]],
}

const LONG: Encoding = Encoding { suffix: "_e64", sources: &["@"], modifiers: &[] };
const ENCODINGS: [Encoding; 7] = [
    Encoding { sources: &["@", "@", "-@", "|@|", "-|@|", "s4", "s[4:5]", "-1", "0.5", "scc", "execz"], ..LONG },
    Encoding { modifiers: &[&["clamp"]], ..LONG },
    Encoding { modifiers: &[&["mul:2", "mul:4", "div:2", "clamp div:2"]], ..LONG },
    Encoding {
        suffix: "",
        sources: &["@"],
        modifiers: &[
            &["op_sel:[1,0]", "op_sel:[0,1]", "op_sel:[0,1,1]", "op_sel:[1,0,1,1]", "bitop3:0x6c", "byte_sel:2"],
            &["", "op_sel_hi:[0,1]", "op_sel_hi:[1,0,1]"],
            &["", "neg_lo:[1,0]", "neg_lo:[0,1] neg_hi:[1,0]"],
        ],
    },
    Encoding {
        suffix: "_sdwa",
        sources: &["@", "sext(@)", "-@", "|@|"],
        modifiers: &[
            &["", "clamp"],
            &["dst_sel:DWORD", "dst_sel:BYTE_1", "dst_sel:WORD_1"],
            &["dst_unused:UNUSED_PAD", "dst_unused:UNUSED_SEXT", "dst_unused:UNUSED_PRESERVE"],
            &["src0_sel:BYTE_3", "src0_sel:WORD_1", "src0_sel:BYTE_0 src1_sel:WORD_1"],
        ],
    },
    Encoding {
        suffix: "_dpp",
        sources: &["@", "-@"],
        modifiers: &[
            &["row_shr:3", "row_ror:5", "quad_perm:[3,3,0,1]", "row_mirror", "row_bcast:15", "wave_shl:1"],
            &["", "bank_mask:0x6", "row_mask:0xe"],
            &["", "bound_ctrl:1", "fi:1"],
        ],
    },
    Encoding { suffix: "_dpp", sources: &["@"], modifiers: &[&["dpp8:[7,7,0,2,1,6,5,3]"], &["", "fi:1"]] },
];

impl Encoding {
    fn line(&self, form: &Form, rng: &mut Rng) -> String {
        let mut operands: Vec<String> = form.operands.split(", ").map(str::to_owned).collect();
        // A constant here names a lane, which a register can do too.
        for source in operands.iter_mut().skip(1).filter(|operand| !operand.starts_with("vcc")) {
            *source = rng.pick(self.sources).replace('@', if source == "1" { "s6" } else { source });
        }
        let modifiers: Vec<&str> = self.modifiers.iter().map(|choices| *rng.pick(choices)).collect();
        format!("{}{} {} {}", form.mnemonic, self.suffix, operands.join(", "), modifiers.join(" "))
    }
}

fn edge_float(format: FloatFormat, rng: &mut Rng) -> u64 {
    let (infinity, least) = (format.infinity(false), format.min_normal());
    let ordinary = [format.from_f64(rng.below(600) as f64 / 2.0), format.abs(rng.next_u64())];
    let large = [infinity - 1, infinity, infinity + 1, format.default_nan() + 1];
    let size = match rng.below(3) {
        0 => *rng.pick(&ordinary),
        1 => *rng.pick(&large),
        _ => *rng.pick(&[0, 0, least - 1, least, 2 * least - 1, format.one() - 1, format.one()]),
    };
    size | format.zero(rng.one_in(3))
}

fn edge_integer(rng: &mut Rng) -> u64 {
    let (power, random) = (1 << rng.below(32), rng.next_u64());
    *rng.pick(&[0, random % 70, !(random % 4), power, power - 1, random & 0x0f0f_0f0f, random]) & 0xffff_ffff
}

/// Two registers' worth of values of one of the types that a line names.
fn edge_pair(line: &str, rng: &mut Rng) -> u64 {
    let formats = [("f16", Half), ("f32", Single), ("f64", Double)];
    let named: Vec<FloatFormat> = formats.iter().filter(|(name, _)| line.contains(name)).map(|it| it.1).collect();
    if named.is_empty() || rng.one_in(8) {
        return edge_integer(rng) << 32 | edge_integer(rng);
    }
    let format = *rng.pick(&named);
    (0..64 / format.bits()).fold(0, |pair, index| pair | edge_float(format, rng) << (index * format.bits()))
}

/// A wave at the line, with edge values in all the registers that it names.
fn seeded(program: &dyn Program, line: &str, rng: &mut Rng) -> Box<dyn Executor> {
    let (named, is_uniform, random) = (program.describe(0).units, rng.one_in(12), rng.next_u64());
    let mut settings = Vec::new();
    for register in program.registers() {
        let (unit, is_vector) = (register.first_unit, register.kind == RegisterKind::PerThread);
        let pairs = match register.name.as_str() {
            "exec" | "exec_lo" => vec![*rng.pick(&[0, random, random, random, !0, !0, !0, !0])],
            "mode" => {
                settings.push(RegisterSetting { unit, values: vec![rng.next_u64() as u32 & FLOAT_MODES] });
                continue;
            }
            "scc" => continue,
            _ if unit % 2 == 1 || !named.contains(&unit) => continue,
            _ => (0..if is_vector && !is_uniform { program.wave_size() } else { 1 })
                .map(|_| edge_pair(line, rng))
                .collect(),
        };
        for word in 0..2 {
            let values = pairs.iter().map(|pair| (pair >> (32 * word)) as u32).collect();
            settings.push(RegisterSetting { unit: unit + word, values });
        }
    }
    start_wave(program, &settings, Memory::default(), rng.next_u64(), false)
}

/// `None` if the GPU refuses the line.
fn decoded(gpu: Gpu, features: &str, line: &str) -> Option<Box<dyn Program>> {
    assemble(&assembly(gpu.name, features, &format!("{line}\ns_endpgm"))).ok().filter(|it| it.problem(0).is_none())
}

fn assert_agrees(program: &dyn Program, meaning: &Meaning, line: &str, states: usize, rng: &mut Rng) {
    for _ in 0..states {
        let before = seeded(program, line, rng);
        let mut after = before.clone_box();
        after.run(1);
        assert_eq!(meaning.disagreement(program, &*before, &*after), None, "{line}");
    }
}

/// The vector ALU's forms on all GPUs, in groups with the same key.
fn forms_by<K: Ord>(key: impl Fn(&Form) -> K) -> Vec<Vec<(Gpu, Form)>> {
    let mut groups = BTreeMap::<K, Vec<_>>::new();
    for gpu in ALL.representatives() {
        let is_alu = |form: &Form| {
            form.mnemonic.starts_with("v_") && !["Matrices", "Interpolation and exports"].contains(&form.group)
        };
        for form in forms(gpu).into_iter().filter(is_alu) {
            groups.entry(key(&form)).or_default().push((gpu, form));
        }
    }
    groups.into_values().collect()
}

/// The explanation tells apart the rows that share a mnemonic on different GPUs.
#[test]
fn every_spelling_has_terms_that_agree_with_a_run() {
    let (mut rng, mut without_terms) = (Rng::new(1), BTreeSet::new());
    for group in forms_by(|form| (form.mnemonic.clone(), form.explanation.clone())) {
        let (gpu, form) = group.last().unwrap();
        let line = format!("{} {}", form.mnemonic, form.operands);
        let program = decoded(*gpu, "", &line).unwrap();
        match program.meaning(0) {
            Ok(meaning) => assert_agrees(&*program, &meaning, &line, 2, &mut rng),
            Err(_) => drop(without_terms.insert(form.mnemonic.clone())),
        }
    }
    assert_eq!(Vec::from_iter(without_terms), WITHOUT_TERMS);
}

#[test]
fn every_row_agrees_in_each_encoding_that_it_has() {
    const TRIES: usize = 24;
    let (mut rng, mut counts) = (Rng::new(2), [0; ENCODINGS.len()]);
    // The first sentence of an explanation is its row's, and the others are its spelling's.
    for group in forms_by(|form| form.explanation.split(". ").next().map(|it| it.trim_end_matches('.').to_owned())) {
        for (encoding, count) in ENCODINGS.iter().zip(&mut counts) {
            let attempt = |_| {
                let (gpu, form) = &group[rng.below(group.len() as u64) as usize];
                let line = encoding.line(form, &mut rng);
                let program = decoded(*gpu, if rng.one_in(8) { "+wavefrontsize64" } else { "" }, &line)?;
                (!WITHOUT_TERMS.contains(&form.mnemonic.as_str())).then_some((program, line))
            };
            let Some((program, line)) = (0..TRIES).find_map(attempt) else { continue };
            let meaning = program.meaning(0).unwrap_or_else(|why| panic!("{line}: {why:?}"));
            assert_agrees(&*program, &meaning, &line, 3, &mut rng);
            *count += 1;
        }
    }
    assert!(counts.iter().all(|&count| count >= 40), "too few rows took some encoding: {counts:?}");
}

/// A prover takes the lanes apart, so a lane's term must not mention another's registers.
#[test]
fn a_lane_depends_only_on_the_lanes_that_it_reads() {
    let gpu = Gpu::named("gfx900").unwrap();
    let lanes_behind_5 = |line: &str| {
        let mut meaning = decoded(gpu, "", line).unwrap().meaning(0).unwrap();
        meaning.writes.retain(|unit, _| unit.thread == 5);
        BTreeSet::from_iter(meaning.reads().iter().map(|unit| unit.thread).filter(|&thread| thread != 0))
    };
    assert_eq!(lanes_behind_5("v_add_f32 v0, v1, v2"), [5].into());
    assert_eq!(lanes_behind_5("v_add_u32_dpp v0, v1, v2 row_shr:2"), [3, 5].into());
}
