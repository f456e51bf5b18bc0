//! Every graphics mnemonic, and who has it.

use lanestep_target::graphics::{Action, Dim, Interpolation, Operation};

use super::interpolate::Form;
use crate::catalog::{self, Add, Row};
use crate::gpu::{GFX6, GFX7, GFX8, GFX9, GFX10, GFX11, GFX90A, GFX942, GFX950, GFX1030, GFX1200, Gpu, Gpus};
use crate::register::Registers;

#[derive(Clone, Copy)]
pub(crate) enum Variant {
    Image { operation: Operation, has_half_gradients: bool },
    Ray { node_words: usize },
    Export,
    Interpolate(Form),
}

const IMAGES: Gpus = GFX6.to(GFX1200).except(GFX942.to(GFX950));
const GRAPHICS: Gpus = IMAGES.except(GFX90A);
const CLASSIC: Gpus = GRAPHICS.and(GFX6.to(GFX10));
const RAYS: Gpus = GFX1030.to(GFX1200);
const OLD_FLOATS: Gpus = GFX6.to(GFX7).or(GFX10);

/// What follows `image_`.
const PLAIN: [(&str, Gpus); 3] =
    [("load load_mip store store_mip get_resinfo sample", IMAGES), ("get_lod", GRAPHICS), ("msaa_load", RAYS)];

/// What follows `image_atomic_`.
const ATOMICS: [(&str, Gpus); 5] = [
    ("swap cmpswap add sub smin umin smax umax and or xor inc dec", IMAGES),
    ("fmin fmax", OLD_FLOATS.or(GFX1200)),
    ("fcmpswap", OLD_FLOATS),
    ("add_uint sub_uint min_int min_uint max_int max_uint inc_uint dec_uint", GFX1200),
    ("add_flt min_flt max_flt min_num_flt max_num_flt pk_add_f16 pk_add_bf16", GFX1200),
];

const INTERPOLATIONS: [(&str, Interpolation, Gpus); 15] = [
    ("v_interp_mov_f32", Interpolation::Vertex, CLASSIC),
    ("v_interp_p1_f32", Interpolation::First, CLASSIC),
    ("v_interp_p2_f32", Interpolation::Second, CLASSIC),
    ("v_interp_p1ll_f16", Interpolation::FirstOfHalf, CLASSIC.and(GFX8.onward())),
    ("v_interp_p1lv_f16", Interpolation::FirstOfHalf, CLASSIC.and(GFX8.onward())),
    ("v_interp_p2_f16", Interpolation::SecondOfHalf, CLASSIC.and(GFX8.onward())),
    ("v_interp_p2_legacy_f16", Interpolation::SecondOfHalf, CLASSIC.and(GFX9)),
    ("lds_param_load", Interpolation::Parameter, GFX11.to(GFX1200)),
    ("ds_param_load", Interpolation::Parameter, GFX1200),
    ("v_interp_p10_f32", Interpolation::FirstInRegisters, GFX11.to(GFX1200)),
    ("v_interp_p2_f32", Interpolation::SecondInRegisters, GFX11.to(GFX1200)),
    ("v_interp_p10_f16_f32", Interpolation::FirstOfHalfInRegisters, GFX11.to(GFX1200)),
    ("v_interp_p2_f16_f32", Interpolation::SecondOfHalfInRegisters, GFX11.to(GFX1200)),
    ("v_interp_p10_rtz_f16_f32", Interpolation::FirstOfHalfTruncated, GFX11.to(GFX1200)),
    ("v_interp_p2_rtz_f16_f32", Interpolation::SecondOfHalfTruncated, GFX11.to(GFX1200)),
];

pub(crate) fn list(add: Add) {
    let mut image = |name: String, gpus| {
        let stem = name.trim_end_matches("_g16");
        if let Some(operation) = Operation::named(stem) {
            let variant = Variant::Image { operation, has_half_gradients: stem != name };
            add(format!("image_{name}"), gpus, Row::Graphics(variant));
        }
    };
    PLAIN.iter().for_each(|(names, gpus)| names.split(' ').for_each(|name| image(name.to_owned(), *gpus)));
    ATOMICS.iter().for_each(|(names, gpus)| names.split(' ').for_each(|name| image(format!("atomic_{name}"), *gpus)));
    list_samples(&mut image);
    for (name, node_words) in [("image_bvh_intersect_ray", 1), ("image_bvh64_intersect_ray", 2)] {
        add(name.to_owned(), RAYS, Row::Graphics(Variant::Ray { node_words }));
    }
    add("exp".to_owned(), GRAPHICS, Row::Graphics(Variant::Export));
    add("export".to_owned(), GFX1200, Row::Graphics(Variant::Export));
    for (name, step, gpus) in INTERPOLATIONS {
        let form = Form { step, is_given_p0: name.contains("p1lv") };
        add(name.to_owned(), gpus, Row::Graphics(Variant::Interpolate(form)));
    }
}

fn list_samples(image: &mut dyn FnMut(String, Gpus)) {
    for (compare, offset) in [("", ""), ("", "_o"), ("_c", ""), ("_c", "_o")] {
        for level in ["", "_cl", "_b", "_b_cl", "_l", "_lz"] {
            let variant = format!("{compare}{level}{offset}");
            let is_kept = offset.is_empty() || level == "_lz" || variant == "_o";
            image(format!("gather4{variant}"), if is_kept { GRAPHICS } else { CLASSIC });
            if !variant.is_empty() {
                image(format!("sample{variant}"), GRAPHICS);
            }
        }
        for (level, gpus) in [("_d", GRAPHICS), ("_d_cl", GRAPHICS), ("_cd", CLASSIC), ("_cd_cl", CLASSIC)] {
            image(format!("sample{compare}{level}{offset}"), gpus);
            image(format!("sample{compare}{level}{offset}_g16"), gpus.and(GFX10.onward()));
        }
    }
}

/// The rows that the catalog cannot find by itself: one with an encoding's suffix, and those that gfx1013 has of
/// gfx1030.
pub(crate) fn find(mnemonic: &str, gpu: Gpu) -> Option<Row> {
    if mnemonic.starts_with("v_interp_") {
        return catalog::find(mnemonic.strip_suffix("_e32").or(mnemonic.strip_suffix("_e64"))?, gpu);
    }
    let later = (gpu.name == "gfx1013" && mnemonic.starts_with("image_")).then(|| Gpu::named("gfx1030"))??;
    catalog::find(mnemonic, later)
}

impl Variant {
    pub fn group(self) -> &'static str {
        match self {
            Variant::Image { .. } | Variant::Ray { .. } => "Images",
            Variant::Export | Variant::Interpolate(_) => "Interpolation and exports",
        }
    }

    pub fn explanation(self) -> String {
        const STAND_IN: &str = "The result here is a stand-in: a seeded function of the operands.";
        let what = match self {
            Variant::Export => {
                return "Hands each lane's values to the next stage of the graphics pipeline.".to_owned();
            }
            Variant::Image { operation, .. } => match operation.action {
                Action::Store => return "Stores the channels in `dmask` to a texel of an image.".to_owned(),
                Action::Load => "Loads the channels in `dmask` from a texel of an image.",
                Action::LoadFragments => "Loads one channel of the fragments of a multisampled texel.",
                Action::Atomic => "Atomically updates a texel of an image. It can return the old value.",
                Action::Sample => "Filters an image through a sampler, and gives the channels in `dmask`.",
                Action::Gather => "Gives one channel of the four texels that a sampler would filter.",
                Action::LevelOfDetail => "Gives the level of detail at which an image would be sampled.",
                Action::Size => "Gives the size of an image at a mip level.",
            },
            Variant::Ray { .. } => "Tests a ray against a node of a bounding volume hierarchy.",
            Variant::Interpolate(Form { step: Interpolation::Vertex, .. }) => "Gives an attribute at one vertex.",
            Variant::Interpolate(Form { step: Interpolation::Parameter, .. }) => "Loads an attribute to interpolate.",
            Variant::Interpolate(_) => "Takes one of the two steps that interpolate an attribute.",
        };
        format!("{what} {STAND_IN}")
    }

    pub fn example(self, gpu: Gpu) -> String {
        match self {
            Variant::Image { operation, has_half_gradients } => image_example(operation, has_half_gradients, gpu),
            Variant::Ray { node_words: 1 } if gpu.is(GFX1200) => {
                "v[0:3], [v4, v5, v[6:8], v[9:11], v[12:14]], s[0:3]".into()
            }
            Variant::Ray { .. } if gpu.is(GFX1200) => "v[0:3], [v[4:5], v6, v[7:9], v[10:12], v[13:15]], s[0:3]".into(),
            Variant::Ray { node_words } => format!("v[0:3], {}, s[0:3]", Registers::vector(4, 10 + node_words as u8)),
            Variant::Export => "mrt0 v0, v1, off, off done".to_owned(),
            Variant::Interpolate(Form { step, is_given_p0 }) => match step {
                Interpolation::Vertex => "v0, p10, attr1.y",
                Interpolation::Parameter => "v0, attr1.y",
                Interpolation::FirstOfHalf if is_given_p0 => "v0, v2, attr1.y, v4",
                Interpolation::First | Interpolation::Second | Interpolation::FirstOfHalf => "v0, v2, attr1.y",
                Interpolation::SecondOfHalf => "v0, v2, attr1.y, v4",
                _ => "v0, v2, v4, v6",
            }
            .to_owned(),
        }
    }
}

fn image_example(operation: Operation, has_half_gradients: bool, gpu: Gpu) -> String {
    let shape = if operation.action == Action::LoadFragments { "2dmsaa" } else { "2d" };
    let dim = Dim::ALL.into_iter().find(|dim| dim.in_ir == shape).unwrap_or(Dim::ALL[0]);
    let operands = operation.operands(dim, 32, if has_half_gradients { 16 } else { 32 });
    let words = operands.last().map_or(1, |last| last.word as u8 + 1);
    // gfx12 has only lists, whose last member may be several registers.
    let singles = (8..).take(words.min(3).into()).map(|vgpr| Registers::vector(vgpr, 1));
    let list = singles.chain((words > 3).then(|| Registers::vector(11, words - 3))).map(|it| it.to_string());
    let address = match gpu.is(GFX1200) && words > 1 {
        true => format!("[{}]", list.collect::<Vec<_>>().join(", ")),
        false => Registers::vector(8, words).to_string(),
    };
    let gathers = operation.action == Action::Gather || operation.action == Action::LoadFragments && !gpu.is(GFX10);
    let (data, mask) = match operation.compares() {
        true => ("v[0:1]", 3),
        false => (if gathers { "v[0:3]" } else { "v0" }, 1),
    };
    let sampler = if operation.has_sampler() { ", s[8:11]" } else { "" };
    let dim = if gpu.is(GFX10.onward()) { format!(" dim:SQ_RSRC_IMG_{}", dim.in_asm) } else { String::new() };
    format!("{data}, {address}, s[0:7]{sampler} dmask:{mask:#x}{dim}")
}
