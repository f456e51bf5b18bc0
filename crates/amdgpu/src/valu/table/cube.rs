//! Where a direction meets a cube map.

use lanestep_bits::FloatFormat::Single;
use lanestep_term::Value;

use super::TERNARY;
use crate::float::Float;
use crate::float::arithmetic::{Control, add};
use crate::float::bits::{at_least, less, magnitude, negated};
use crate::gpu::ALL;
use crate::valu::definition::Compute::OnFloats;
use crate::valu::definition::Definition;
use crate::valu::inputs::Floats;
use crate::valu::spelling::long;
use crate::valu::types::Type::F32;

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        compute: OnFloats(|x| x.float(Face::of(x).number).named("face", x.three())),
        explanation: "Gives the face of a cube map that a direction points at.",
        spellings: &[long("cubeid_#", &[F32], ALL)],
        ..TERNARY
    },
    Definition {
        compute: OnFloats(|x| doubled(Face::of(x).major.named("major", x.three()))),
        explanation: "Doubles a direction's component of greatest magnitude.",
        spellings: &[long("cubema_#", &[F32], ALL)],
        ..TERNARY
    },
    Definition {
        compute: OnFloats(|x| Face::of(x).s.named("s", x.three())),
        explanation: "Gives a direction's s coordinate on its face of a cube map.",
        spellings: &[long("cubesc_#", &[F32], ALL)],
        ..TERNARY
    },
    Definition {
        compute: OnFloats(|x| Face::of(x).t.named("t", x.three())),
        explanation: "Gives a direction's t coordinate on its face of a cube map.",
        spellings: &[long("cubetc_#", &[F32], ALL)],
        ..TERNARY
    },
];

struct Face {
    /// 0, 2 or 4 for the x, y or z axis, and one more on its negative side.
    number: Value<u64>,
    /// The component of greatest magnitude. A tie goes to the later axis.
    major: Float,
    s: Float,
    t: Float,
}

impl Face {
    fn of(direction: &Floats) -> Face {
        let [x, y, z] = direction.three();
        let reaches = |a, b| at_least(Single, magnitude(Single, a), magnitude(Single, b));
        let (is_z, is_y) = (reaches(z, x) & reaches(z, y), reaches(y, x));
        let by_axis = |[of_x, of_y, of_z]: [Value<u64>; 3]| is_z.select(of_z, is_y.select(of_y, of_x));
        let major = by_axis([x, y, z]);
        let is_negative = less(Single, major, Value::new(0));
        let mirrored = |value| is_negative.select(negated(Single, value), value);
        Face {
            number: by_axis([0, 2, 4].map(Value::new)) + is_negative.cast::<u64>(),
            major,
            s: by_axis([mirrored(negated(Single, z)), x, mirrored(x)]),
            t: by_axis([negated(Single, y), mirrored(z), negated(Single, y)]),
        }
    }
}

fn doubled(x: Float) -> Float {
    add(Single, Control::NEAREST, x, x).named("*", [Value::new(2), x])
}
