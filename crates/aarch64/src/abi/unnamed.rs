//! Where a variadic function finds its unnamed arguments under the AAPCS64, once it has saved their registers.

use lanestep_target::{Convention, RegisterAreas, Signature, ValueType};

use super::{Abi, Argument, Location, Piece, System};
use crate::Features;

impl Abi {
    /// `None` where a `va_list` is one pointer.
    pub fn register_areas(&self, signature: &Signature) -> Option<RegisterAreas> {
        if self.system != System::Standard || signature.convention == Convention::Other("win64cc".to_owned()) {
            return None;
        }
        let count = signature.variadic_after.unwrap_or(usize::MAX).min(signature.parameters.len());
        let named = self.place(&Signature { parameters: signature.parameters[..count].to_vec(), ..signature.clone() });
        let (named, all) = (named.ok()?, self.place(signature).ok()?);
        let place = |piece: &Piece| {
            let (area, index, slot) = match piece.location {
                Location::Stack(offset) => return (0, offset.saturating_sub(named.stack_bytes).into()),
                Location::X(number) => (1, number.saturating_sub(named.next_register), 8),
                Location::V(number) => (2, number.saturating_sub(named.next_vector), 16),
            };
            (area, u64::from(u32::from(index) * slot + if self.big_endian { slot - piece.bits / 8 } else { 0 }))
        };
        let places = signature.parameters.iter().zip(&all.arguments).skip(count).map(|(parameter, argument)| {
            let Argument::Pieces(pieces) = argument else { return Vec::new() };
            let is_spread = matches!(parameter.ty, ValueType::Array { length, .. } if length as usize == pieces.len())
                && pieces.iter().all(|piece| matches!(piece.location, Location::V(_)));
            pieces.iter().take(if is_spread { pieces.len() } else { 1 }).map(place).collect()
        });
        let free_vectors = if self.features.has(Features::FP) { 8 - named.next_vector } else { 0 };
        let sizes = [8 * u64::from(8u8.saturating_sub(named.next_register)), 16 * u64::from(free_vectors)];
        Some(RegisterAreas { sizes, places: places.collect() })
    }
}
