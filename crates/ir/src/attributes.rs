//! Attributes of functions, parameters, results and calls, with their `#n` groups resolved.

use std::sync::Arc;

use lanestep_bits::Bits;

use crate::Type;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attributes(pub(crate) Option<Arc<[Attribute]>>);

#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    /// Without quotes, for a string attribute too.
    pub name: Arc<str>,
    pub value: AttributeValue,
}

#[derive(Clone, Debug, PartialEq)]
pub enum AttributeValue {
    None,
    /// `align 4`, `dereferenceable(8)`.
    Int(u64),
    /// `byval(T)`, `sret(T)`; for typed pointers, a bare `byval` or `sret` has the pointee.
    Type(Type),
    /// The value of `"key"="value"`, or the text in the parentheses of any other attribute, such as `memory(read)`.
    Text(Arc<str>),
    Range(IntRange),
    FloatClasses(FloatClasses),
}

/// The integers from `start` up to but not including `end`, wrapping around.
#[derive(Clone, Debug, PartialEq)]
pub struct IntRange {
    pub start: Bits,
    pub end: Bits,
}

/// A set of float classes, with the bits of `llvm.is.fpclass`.
pub type FloatClasses = u16;

impl Attributes {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Attribute> {
        self.0.as_deref().unwrap_or_default().iter()
    }

    pub fn get(&self, name: &str) -> Option<&AttributeValue> {
        self.iter().rfind(|attribute| &*attribute.name == name).map(|attribute| &attribute.value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn int(&self, name: &str) -> Option<u64> {
        match self.get(name)? {
            AttributeValue::Int(value) => Some(*value),
            _ => None,
        }
    }

    pub fn ty(&self, name: &str) -> Option<&Type> {
        match self.get(name)? {
            AttributeValue::Type(ty) => Some(ty),
            _ => None,
        }
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            AttributeValue::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn range(&self) -> Option<&IntRange> {
        match self.get("range")? {
            AttributeValue::Range(range) => Some(range),
            _ => None,
        }
    }

    /// The classes that `nofpclass` excludes; 0 without it.
    pub fn nofpclass(&self) -> FloatClasses {
        match self.get("nofpclass") {
            Some(AttributeValue::FloatClasses(classes)) => *classes,
            _ => 0,
        }
    }
}

impl From<Vec<Attribute>> for Attributes {
    fn from(list: Vec<Attribute>) -> Self {
        Attributes((!list.is_empty()).then(|| list.into()))
    }
}
