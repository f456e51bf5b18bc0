//! Struct literals for the engine.

/// A struct literal of one of this crate's types. They are `#[non_exhaustive]`, so that a release can add a field, and
/// Rust allows no other crate a literal of such a type. A field that is not named keeps its default.
///
/// ```
/// use lanestep_data::{CheckOptions, build};
///
/// let seed = 7;
/// let options = build!(CheckOptions { seed, inputs: Some(3) });
/// let longer = build!(CheckOptions { inputs: Some(30), ..options });
/// assert_eq!((longer.seed, longer.inputs, longer.proof_effort), (7, Some(30), 1));
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! build {
    ($kind:ident { $($field:ident $(: $value:expr)?,)+ ..$rest:expr }) => {{
        let mut built: $kind = $rest;
        $(built.$field = $crate::build!(@value $field $($value)?);)+
        built
    }};
    ($kind:ident { $($field:ident $(: $value:expr)?),+ $(,)? }) => {
        $crate::build!($kind { $($field $(: $value)?,)+ ..$kind::default() })
    };
    (@value $field:ident) => { $field };
    (@value $field:ident $value:expr) => { $value };
}
