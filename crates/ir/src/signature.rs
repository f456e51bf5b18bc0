//! Describes functions and call sites to the calling conventions, which do not know the IR.

use lanestep_target::{Convention, Extension, Field, Parameter, Scalar, Signature, ValueType};

use crate::{AttributeValue, Attributes, Call, DataLayout, Function, Module, Type, limits};

impl DataLayout {
    /// The error names a type that cannot be passed. Floats wider than `double` pass as integers of their width.
    pub fn value_type(&self, ty: &Type) -> Result<ValueType, String> {
        if scalar_count(ty) > limits::VALUE_SCALARS {
            return Err(format!("a value of more than the limit of {} scalars", limits::VALUE_SCALARS));
        }
        Ok(match ty {
            Type::Void => ValueType::Void,
            Type::Vector(lanes, element) => ValueType::Vector { element: self.scalar(element)?, lanes: *lanes },
            Type::Array(length, element) => ValueType::Array {
                element: Box::new(self.value_type(element)?),
                length: *length as u32,
                stride: self.alloc_size(element),
            },
            Type::Struct(structure) => {
                let fields = structure.fields.iter().zip(self.field_offsets(structure));
                let field = |(ty, offset)| Ok(Field { ty: self.value_type(ty)?, offset });
                ValueType::Struct(fields.map(field).collect::<Result<_, String>>()?)
            }
            _ => ValueType::Scalar(self.scalar(ty)?),
        })
    }

    fn scalar(&self, ty: &Type) -> Result<Scalar, String> {
        match ty {
            Type::Int(bits) => Ok(Scalar::Int(*bits)),
            Type::Float(kind) => Ok(kind.format().map_or(Scalar::Int(kind.bits()), Scalar::Float)),
            Type::Ptr(space) => Ok(Scalar::Pointer { address_space: *space, bits: self.pointer_bits(*space) }),
            _ => Err(format!("a value of type `{ty}`")),
        }
    }

    /// `attributes` are those of a call site and of its callee's declaration; the earlier ones win.
    fn parameter(&self, name: &str, ty: &Type, attributes: &[&Attributes]) -> Result<Parameter, String> {
        let has = |name| attributes.iter().any(|list| list.has(name));
        let pointee = |name| attributes.iter().find_map(|list| list.ty(name));
        let copied = pointee("byval").or(pointee("byref"));
        let stated_align = attributes.iter().find_map(|list| list.int("align"));
        let flags = attributes.iter().flat_map(|list| list.iter()).filter(|flag| flag.value == AttributeValue::None);
        Ok(Parameter {
            name: name.to_owned(),
            extension: match (has("signext"), has("zeroext")) {
                (true, _) => Extension::Sign,
                (_, true) => Extension::Zero,
                _ => Extension::None,
            },
            inreg: has("inreg"),
            sret: has("sret"),
            byval: pointee("byval").map(|ty| self.alloc_size(ty)),
            byref: pointee("byref").map(|ty| self.alloc_size(ty)),
            align: stated_align.or(copied.map(|ty| self.abi_align(ty))),
            stack_align: attributes.iter().find_map(|list| list.int("alignstack")),
            has_quads: has_quads(ty),
            flags: flags.map(|flag| flag.name.to_string()).collect(),
            ..Parameter::plain(self.value_type(ty)?, self.alloc_size(ty), self.abi_align(ty))
        })
    }
}

/// An empty member counts as one, so that the count also bounds a walk over the type.
fn scalar_count(ty: &Type) -> u64 {
    match ty {
        Type::Array(length, element) => length.saturating_mul(scalar_count(element)).max(1),
        Type::Struct(structure) => structure.fields.iter().map(scalar_count).fold(1, u64::saturating_add),
        _ => ty.lanes().into(),
    }
}

fn has_quads(ty: &Type) -> bool {
    match ty {
        Type::Float(kind) => kind.bits() == 128,
        Type::Vector(_, element) | Type::Array(_, element) => has_quads(element),
        Type::Struct(structure) => structure.fields.iter().any(has_quads),
        _ => false,
    }
}

fn key_values(attributes: &Attributes) -> impl Iterator<Item = (String, String)> {
    attributes.iter().map(|attribute| {
        let value = match &attribute.value {
            AttributeValue::Text(text) => text.to_string(),
            AttributeValue::Int(number) => number.to_string(),
            _ => String::new(),
        };
        (attribute.name.to_string(), value)
    })
}

fn as_passed(mut parameters: Vec<Parameter>, convention: &Convention) -> Vec<Parameter> {
    let mut words = 0;
    for parameter in &mut parameters {
        parameter.byval.take_if(|_| !convention.copies_byval(words));
        words += if parameter.inreg { 0 } else { parameter.size.div_ceil(4) };
    }
    parameters
}

impl Function {
    /// The parameter that takes a call's argument. A whole-wave function's first takes none.
    pub fn passed_parameter(&self, argument: usize) -> Option<&crate::Parameter> {
        self.parameters.get(argument + usize::from(Convention::from_keyword(&self.convention) == Convention::WholeWave))
    }

    /// The error names a type that cannot be passed.
    pub fn signature(&self, layout: &DataLayout) -> Result<Signature, String> {
        let parameters = self.parameters.iter().map(|p| layout.parameter(&p.name, &p.ty, &[&p.attributes]));
        let convention = Convention::from_keyword(&self.convention);
        Ok(Signature {
            parameters: as_passed(parameters.collect::<Result<_, _>>()?, &convention),
            convention,
            result: layout.parameter("", &self.result, &[&self.result_attributes])?,
            variadic_after: self.variadic.then_some(self.parameters.len()),
            body: None,
            attributes: key_values(&self.attributes).collect(),
        })
    }
}

impl Call {
    /// How this call passes its arguments, variadic ones included. `result` is the instruction's type.
    pub fn signature(&self, result: &Type, module: &Module, layout: &DataLayout) -> Result<Signature, String> {
        let callee = self.function().map(|id| module.function(id));
        let none = Attributes::default();
        let mut parameters = Vec::new();
        for (index, (argument, attributes)) in self.arguments.iter().zip(&self.argument_attributes).enumerate() {
            let declared = callee.and_then(|callee| callee.passed_parameter(index));
            let (name, declared) = declared.map_or(("", &none), |declared| (&declared.name, &declared.attributes));
            parameters.push(layout.parameter(name, &argument.ty, &[attributes, declared])?);
        }
        let (declared_result, declared) = callee.map_or((&none, &none), |f| (&f.result_attributes, &f.attributes));
        let convention = Convention::from_keyword(&self.convention);
        Ok(Signature {
            parameters: as_passed(parameters, &convention),
            convention,
            result: layout.parameter("", result, &[&self.result_attributes, declared_result])?,
            variadic_after: self.fixed_arguments,
            body: None,
            attributes: key_values(declared).chain(key_values(&self.attributes)).collect(),
        })
    }
}
