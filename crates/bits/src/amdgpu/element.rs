//! The elements of formatted buffers: up to four components, each converted on its way between memory and a register.

use crate::FloatFormat::{self, Half, Single};
use crate::lane::mask;

/// The data formats, from number 1 on. A name lists the highest component first, and the widths the lowest.
pub const DATA_FORMATS: [(&str, &[u32]); 14] = [
    ("8", &[8]),
    ("16", &[16]),
    ("8_8", &[8, 8]),
    ("32", &[32]),
    ("16_16", &[16, 16]),
    ("10_11_11", &[11, 11, 10]),
    ("11_11_10", &[10, 11, 11]),
    ("10_10_10_2", &[2, 10, 10, 10]),
    ("2_10_10_10", &[10, 10, 10, 2]),
    ("8_8_8_8", &[8, 8, 8, 8]),
    ("32_32", &[32, 32]),
    ("16_16_16_16", &[16, 16, 16, 16]),
    ("32_32_32", &[32, 32, 32]),
    ("32_32_32_32", &[32, 32, 32, 32]),
];

/// What a component's bits stand for, numbered as before gfx10.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numeric {
    /// A fraction from 0 to 1.
    Unorm,
    /// A fraction from -1 to 1.
    Snorm,
    /// An integer in memory, and a float in the register.
    Uscaled,
    Sscaled,
    Uint,
    Sint,
    Float = 7,
}

impl Numeric {
    pub const ALL: [Numeric; 7] =
        [Self::Unorm, Self::Snorm, Self::Uscaled, Self::Sscaled, Self::Uint, Self::Sint, Self::Float];

    fn is_signed(self) -> bool {
        matches!(self, Self::Snorm | Self::Sscaled | Self::Sint)
    }

    fn is_integer(self) -> bool {
        matches!(self, Self::Uint | Self::Sint)
    }
}

/// What one channel of a load gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Select {
    Zero,
    One,
    Component(usize),
}

/// One component's bits within its element. None lies across two words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Component {
    pub low: u32,
    pub width: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Element {
    widths: &'static [u32],
    numeric: Numeric,
    selects: [Select; 4],
}

/// The exponent of the unsigned floats of 10 and 11 bits is a half's.
const SMALL_EXPONENT_BITS: u32 = 5;

impl Element {
    /// With each channel taken from its own component. `None` if there are no floats so narrow.
    pub fn new(widths: &'static [u32], numeric: Numeric) -> Option<Element> {
        let is_valid = numeric != Numeric::Float || widths.iter().all(|&width| width >= 10);
        is_valid.then_some(Element { widths, numeric, selects: std::array::from_fn(Select::Component) })
    }

    #[must_use]
    pub fn selecting(self, selects: [Select; 4]) -> Element {
        Element { selects, ..self }
    }

    pub fn bytes(self) -> u64 {
        (self.widths.iter().sum::<u32>() / 8).into()
    }

    pub fn components(self) -> impl Iterator<Item = Component> {
        self.widths.iter().scan(0, |end, &width| Some(Component { low: std::mem::replace(end, *end + width), width }))
    }

    /// Whether a channel of `bits` bits holds a component's bits as they are.
    pub fn is_copied(self, component: Component, bits: u32) -> bool {
        component.width == bits && (self.numeric.is_integer() || self.numeric == Numeric::Float)
    }

    /// The component that a load puts in a channel of 16 or 32 bits, or else the constant that it puts there.
    pub fn source(self, channel: usize, bits: u32) -> Result<Component, u64> {
        match self.selects[channel] {
            Select::Zero => Err(0),
            Select::One if self.numeric.is_integer() => Err(1),
            Select::One => Err(float_of(bits).one()),
            Select::Component(number) => self.components().nth(number).ok_or(0),
        }
    }

    /// A component's `stored` bits as a channel of `bits` bits.
    pub fn unpack(self, component: Component, stored: u64, bits: u32) -> u64 {
        let (width, float) = (component.width, float_of(bits));
        let spare = 64 - width;
        let integer = if self.numeric.is_signed() { (stored << spare) as i64 >> spare } else { stored as i64 };
        match self.numeric {
            _ if self.is_copied(component, bits) => stored,
            Numeric::Uint | Numeric::Sint => integer as u64 & mask(bits),
            Numeric::Uscaled | Numeric::Sscaled => float.from_f64(integer as f64),
            Numeric::Unorm | Numeric::Snorm => float.from_f64((integer as f64 / self.range(width).1).max(-1.0)),
            Numeric::Float if width >= 16 => float_of(width).convert(float, stored),
            Numeric::Float => Half.convert(float, stored << dropped_fraction_bits(width)),
        }
    }

    /// A channel of `bits` bits as a component. What does not fit is clamped.
    pub fn pack(self, component: Component, channel: u64, bits: u32) -> u64 {
        let (width, float) = (component.width, float_of(bits));
        let (least, most) = self.range(width);
        let spare = 64 - bits;
        let number = match self.numeric {
            _ if self.is_copied(component, bits) => return channel,
            Numeric::Float if width >= 16 => return float.convert(float_of(width), channel),
            Numeric::Float if float.is_negative(channel) && !float.is_nan(channel) => return 0,
            Numeric::Float => return Half.abs(float.convert(Half, channel)) >> dropped_fraction_bits(width),
            Numeric::Uint => channel as f64,
            Numeric::Sint => ((channel << spare) as i64 >> spare) as f64,
            Numeric::Uscaled | Numeric::Sscaled => float.to_f64(channel).trunc(),
            Numeric::Unorm | Numeric::Snorm => (float.to_f64(channel).clamp(-1.0, 1.0) * most).round_ties_even(),
        };
        number.clamp(least, most) as i64 as u64 & mask(width)
    }

    /// The least and the greatest integer of a component.
    fn range(self, width: u32) -> (f64, f64) {
        let most = mask(width - u32::from(self.numeric.is_signed())) as f64;
        (if self.numeric.is_signed() { -most - 1.0 } else { 0.0 }, most)
    }
}

fn float_of(bits: u32) -> FloatFormat {
    if bits == 16 { Half } else { Single }
}

fn dropped_fraction_bits(width: u32) -> u32 {
    Half.fraction_bits() - (width - SMALL_EXPONENT_BITS)
}
