//! Rules for integers and booleans, each with its scalar and its vector form.

use lanestep_ir::IntPredicate;

use super::Amdgpu;
use super::operand::Form::{self, Commutative, Long, OnlyLong, Short};
use super::operand::Operand;
use super::selector::Selector;
use crate::code::{Bank, Reg};
use crate::graph::{FloatOp, Id, Op, Ty, is_signed};
use crate::select::emit;

fn kind(signed: bool) -> char {
    if signed { 'i' } else { 'u' }
}

fn shift_name(op: Op, bits: u32, reversed: bool) -> String {
    let (name, kind) = match op {
        Op::Shl => ("lshl", 'b'),
        Op::Shr { signed: true } => ("ashr", 'i'),
        _ => ("lshr", 'b'),
    };
    format!("{name}{}_{kind}{bits}", if reversed { "rev" } else { "" })
}

fn logic_name(op: Op) -> &'static str {
    match op {
        Op::And => "and",
        Op::Or => "or",
        _ => "xor",
    }
}

impl Amdgpu<'_> {
    pub(super) fn scalar_add(&self) -> &'static str {
        self.spelling(&[(6, "s_add_i32"), (12, "s_add_co_i32")])
    }

    pub(super) fn scalar_carry_pair(&self, op: Op) -> [&'static str; 2] {
        match (op, self.generation) {
            (Op::Add, 12..) => ["s_add_co_u32", "s_add_co_ci_u32"],
            (Op::Add, _) => ["s_add_u32", "s_addc_u32"],
            (_, 12..) => ["s_sub_co_u32", "s_sub_co_ci_u32"],
            _ => ["s_sub_u32", "s_subb_u32"],
        }
    }

    /// The vector instructions that give a carry, and that also take one.
    fn vector_carry_pair(&self, op: Op) -> [String; 2] {
        let (name, carrying) = if op == Op::Add { ("add", "addc") } else { ("sub", "subb") };
        match self.generation {
            6 | 7 => [format!("v_{name}_i32"), format!("v_{carrying}_u32")],
            8 => [format!("v_{name}_u32"), format!("v_{carrying}_u32")],
            9 => [format!("v_{name}_co_u32"), format!("v_{carrying}_co_u32")],
            _ => [format!("v_{name}_co_u32"), format!("v_{name}_co_ci_u32")],
        }
    }
}

impl Selector<'_> {
    /// The scalar name and the vector name, without their prefixes.
    fn alu(&mut self, [scalar, vector]: [&str; 2], form: Form, to: Reg, operands: &[Operand]) {
        match to.bank {
            Bank::General => self.salu(&format!("s_{scalar} ={to},"), operands),
            _ => self.valu(&format!("v_{vector}"), form, to, operands),
        }
    }

    fn words(&mut self, args: &[Id]) -> Vec<Operand> {
        args.iter().map(|&arg| self.word(arg, 0)).collect()
    }

    pub(super) fn integer(&mut self, to: Reg, id: Id) {
        let (node, target) = (&self.graph[id], self.target);
        let (args, scalar) = (&node.args[..], to.bank == Bank::General);
        self.state.rule(if scalar { "scalar-integer" } else { "vector-integer" });
        match node.op {
            Op::Select => return self.select(to, args),
            Op::Add | Op::Sub if node.ty == Ty::DOUBLE => return self.carry_pair(to, node.op, args),
            Op::And | Op::Or | Op::Xor | Op::Build => {}
            _ if node.ty.is_vector() => return self.packed(to, node.op, args),
            Op::Shl | Op::Shr { .. } => return self.shift(to, node.op, args),
            _ => {}
        }
        if !scalar && self.fuse(to, id).is_some() {
            return;
        }
        let mut operands = self.words(args);
        match node.op {
            Op::Add | Op::Sub => self.add(to, node.op, &operands),
            Op::And | Op::Or | Op::Xor => {
                self.alu([&format!("{}_b32", logic_name(node.op)); 2], Commutative, to, &operands)
            }
            Op::Mul => self.alu(["mul_i32", "mul_lo_u32"], OnlyLong, to, &operands),
            Op::MulHigh { signed } => self.alu([&format!("mul_hi_{}32", kind(signed)); 2], OnlyLong, to, &operands),
            Op::Min { signed } => self.alu([&format!("min_{}32", kind(signed)); 2], Commutative, to, &operands),
            Op::Max { signed } => self.alu([&format!("max_{}32", kind(signed)); 2], Commutative, to, &operands),
            Op::AddSat { signed } | Op::SubSat { signed } => {
                let name = if matches!(node.op, Op::AddSat { .. }) { "add" } else { "sub" };
                let name = format!("v_{name}{}_{}32", target.spelling(&[(10, "_nc")]), kind(signed));
                self.valu_with(&name, if signed { OnlyLong } else { Long }, &format!("={to}"), &operands, " clamp");
            }
            Op::SignExtend(bits) => {
                operands.extend(if scalar { vec![Operand::from(bits << 16)] } else { vec![0.into(), bits.into()] });
                self.alu(["bfe_i32"; 2], OnlyLong, to, &operands);
            }
            Op::Lane(_) if scalar => self.salu(&format!("s_lshr_b32 ={to},"), &[operands[0], 16.into()]),
            Op::Lane(_) => self.valu("v_lshrrev_b32", Short, to, &[16.into(), operands[0]]),
            Op::Build if scalar => self.salu(&format!("s_pack_ll_b32_b16 ={to},"), &operands),
            Op::Build => self.valu("v_perm_b32", OnlyLong, to, &[operands[1], operands[0], 0x0504_0100.into()]),
            Op::ReverseBytes => self.valu("v_perm_b32", OnlyLong, to, &[0.into(), operands[0], 0x0001_0203.into()]),
            Op::ReverseBits => self.alu(["brev_b32", "bfrev_b32"], Short, to, &operands),
            Op::CountOnes if scalar => self.salu(&format!("s_bcnt1_i32_b32 ={to},"), &operands),
            Op::CountOnes => self.valu("v_bcnt_u32_b32", OnlyLong, to, &[operands[0], 0.into()]),
            Op::FunnelRight if scalar => {
                let [both, count] = [2, 1].map(|width| self.state.temporary(Bank::General, width));
                self.move_to(both.unit(0), operands[1]);
                self.move_to(both.unit(1), operands[0]);
                self.salu(&format!("s_and_b32 ={count},"), &[operands[2], 31.into()]);
                emit!(self, "s_lshr_b64 ={both}, {both}, {count}");
                self.state.copy(to, both.unit(0));
            }
            Op::FunnelRight => self.valu("v_alignbit_b32", OnlyLong, to, &operands),
            _ => {
                let names = match (node.op, target.generation) {
                    (Op::LeadingZeros, 11..) => ["clz_i32_u32"; 2],
                    (Op::LeadingZeros, _) => ["flbit_i32_b32", "ffbh_u32"],
                    (_, 11..) => ["ctz_i32_b32"; 2],
                    _ => ["ff1_i32_b32", "ffbl_b32"],
                };
                // These give -1 for zero.
                self.alu(names, Short, to, &operands);
                self.alu(["min_u32"; 2], Commutative, to, &[to.into(), 32.into()]);
            }
        }
    }

    /// Two operations that one three-operand instruction does.
    fn fuse(&mut self, to: Reg, id: Id) -> Option<()> {
        let (graph, node) = (self.graph, &self.graph[id]);
        let field = match node.op {
            Op::SignExtend(bits) => Some((bits, true)),
            Op::And => graph
                .constant(node.args[1])
                .filter(|ones| (ones + 1).is_power_of_two())
                .map(|ones| (ones.count_ones(), false)),
            _ => None,
        };
        if let Some((bits, signed)) = field.filter(|_| node.ty == Ty::WORD) {
            let (value, at) = graph
                .with_constant(node.args[0], Op::Shr { signed: false })
                .filter(|(_, at)| *at as u32 + bits <= 32)?;
            self.state.rule("bit-field");
            let operands = [self.word(value, 0), (at as u32).into(), bits.into()];
            self.valu(&format!("v_bfe_{}32", kind(signed)), OnlyLong, to, &operands);
            return Some(());
        }
        let fusions = [
            (Op::Add, Op::Shl, "v_lshl_add_u32"),
            (Op::Add, Op::Add, "v_add3_u32"),
            (Op::Or, Op::Shl, "v_lshl_or_b32"),
            (Op::Or, Op::And, "v_and_or_b32"),
            (Op::Or, Op::Or, "v_or3_b32"),
        ];
        let usable = fusions
            .into_iter()
            .filter(|fusion| fusion.0 == node.op && node.ty == Ty::WORD && self.target.generation >= 9);
        let (name, args) =
            usable.flat_map(|fusion| [(fusion, 0), (fusion, 1)]).find_map(|((_, inner, name), side)| {
                let [x, y] =
                    graph.matching(node.args[side], inner).filter(|_| self.home(node.args[side]) == Bank::Vector)?;
                Some((name, [x, y, node.args[1 - side]]))
            })?;
        self.state.rule("three-operands");
        let operands = self.words(&args);
        self.valu(name, OnlyLong, to, &operands);
        Some(())
    }

    fn add(&mut self, to: Reg, op: Op, operands: &[Operand]) {
        let (target, (name, form)) = (self.target, if op == Op::Add { ("add", Commutative) } else { ("sub", Short) });
        if to.bank == Bank::Vector && target.generation < 9 {
            return self.valu_with(
                &target.vector_carry_pair(op)[0],
                form,
                &format!("={to}, ={}", target.vcc()),
                operands,
                "",
            );
        }
        let names = [
            format!("{name}{}_i32", target.spelling(&[(12, "_co")])),
            format!("{name}{}_u32", target.spelling(&[(10, "_nc")])),
        ];
        self.alu([&names[0], &names[1]], form, to, operands);
    }

    fn carry_pair(&mut self, to: Reg, op: Op, args: &[Id]) {
        let (target, [low, high]) = (self.target, [0, 1].map(|at| [self.word(args[0], at), self.word(args[1], at)]));
        if to.bank == Bank::General {
            self.state.rule("uniform-carry-pair");
            let [first, second] = target.scalar_carry_pair(op);
            self.salu(&format!("{first} ={},", to.unit(0)), &low);
            return self.salu(&format!("{second} ={},", to.unit(1)), &high);
        }
        self.state.rule("divergent-carry-pair");
        let ([first, second], carry, form) =
            (target.vector_carry_pair(op), target.vcc(), if op == Op::Add { Commutative } else { Short });
        self.valu_with(
            &first,
            if target.generation >= 10 { OnlyLong } else { form },
            &format!("={}, ={carry}", to.unit(0)),
            &low,
            "",
        );
        self.valu_with(
            &second,
            form,
            &format!("={}, ={carry}", to.unit(1)),
            &[high[0], high[1], Operand::mask(carry)],
            "",
        );
    }

    fn shift(&mut self, to: Reg, op: Op, args: &[Id]) {
        let (bits, mut operands) = (32 * to.width, [self.operand(args[0]), self.word(args[1], 0)]);
        let reversed = to.bank == Bank::Vector && (bits == 32 || self.target.generation >= 8);
        operands.rotate_left(usize::from(reversed));
        self.alu([&shift_name(op, bits, reversed); 2], if bits == 32 { Short } else { OnlyLong }, to, &operands);
    }

    /// Two 16-bit lanes in one register.
    fn packed(&mut self, to: Reg, op: Op, args: &[Id]) {
        self.state.rule("packed-halves");
        let mut operands = [self.operand(args[0]), self.operand(args[1])];
        let (name, modifier) = match op {
            Op::Add => ("add_u16".into(), ""),
            Op::Sub => ("sub_i16".into(), ""),
            Op::Mul => ("mul_lo_u16".into(), ""),
            Op::Min { signed } => (format!("min_{}16", kind(signed)), ""),
            Op::Max { signed } => (format!("max_{}16", kind(signed)), ""),
            Op::AddSat { signed } => (format!("add_{}16", kind(signed)), " clamp"),
            Op::SubSat { signed } => (format!("sub_{}16", kind(signed)), " clamp"),
            _ => {
                operands.reverse();
                (shift_name(op, 16, true), "")
            }
        };
        self.valu_with(&format!("v_pk_{name}"), OnlyLong, &format!("={to}"), &operands, modifier);
    }

    fn select(&mut self, to: Reg, args: &[Id]) {
        let arms = self.words(&args[1..]);
        if to.bank == Bank::General {
            self.state.rule("scalar-select");
            self.set_scc(args[0]);
            return self.salu(&format!("s_cselect_b32 ={to},"), &arms);
        }
        self.state.rule("vector-select");
        let mask = Operand::mask(self.mask(args[0]));
        self.valu("v_cndmask_b32", Long, to, &[arms[1], arms[0], mask]);
    }

    /// The `s_cmp` that computes a boolean, if there is one.
    fn scalar_comparison(&self, id: Id) -> Option<String> {
        let (node, names) = (&self.graph[id], ["eq", "lg", "gt", "ge", "lt", "le", "gt", "ge", "lt", "le"]);
        let Op::Compare(predicate) = node.op else { return None };
        let bits = self.graph[node.args[0]].ty.bits;
        let exists =
            bits == 32 || matches!(predicate, IntPredicate::Eq | IntPredicate::Ne) && self.target.generation >= 8;
        (exists && self.all_scalar(&node.args))
            .then(|| format!("s_cmp_{}_{}{bits}", names[predicate as usize], kind(is_signed(predicate))))
    }

    /// Puts a uniform boolean in SCC.
    pub(super) fn set_scc(&mut self, id: Id) {
        if let Some(name) = self.scalar_comparison(id) {
            let operands = [0, 1].map(|at| self.operand(self.graph[id].args[at]));
            return self.salu(&name, &operands);
        }
        let (target, mask) = (self.target, self.mask(id));
        emit!(self, "{} ={}, {}, {mask}", target.on_masks("and"), target.vcc(), target.exec());
    }

    pub(super) fn boolean(&mut self, to: Reg, id: Id) {
        let (node, target) = (&self.graph[id], self.target);
        self.state.rule("compare");
        match node.op {
            Op::Compare(_) if self.scalar_comparison(id).is_some() => {
                self.set_scc(id);
                emit!(self, "{} ={to}, -1, 0", target.on_masks("cselect"));
            }
            Op::Compare(predicate) => {
                let name = predicate.name().trim_start_matches(['u', 's']);
                let operands = [0, 1].map(|at| self.operand(node.args[at]));
                self.valu(
                    &format!("v_cmp_{name}_{}{}", kind(is_signed(predicate)), self.graph[node.args[0]].ty.bits),
                    Long,
                    to,
                    &operands,
                );
            }
            Op::Float(FloatOp::Compare(predicate), format) => {
                let names = [
                    "f", "eq", "gt", "ge", "lt", "le", "lg", "o", "u", "nlg", "nle", "nlt", "nge", "ngt", "neq", "tru",
                ];
                let operands = [0, 1].map(|at| self.float_operand(node.args[at], format));
                self.valu(&format!("v_cmp_{}_f{}", names[predicate as usize], format.bits()), Long, to, &operands);
            }
            Op::And | Op::Or | Op::Xor => {
                self.state.rule("mask-logic");
                let [a, b] = [0, 1].map(|at| match self.graph.constant(node.args[at]) {
                    Some(truth) => (-(truth as i64)).to_string(),
                    None => self.mask(node.args[at]).to_string(),
                });
                emit!(self, "{} ={to}, {a}, {b}", target.on_masks(logic_name(node.op)));
            }
            _ => emit!(self, "{} ={to}, {}", target.on_masks("mov"), -(self.graph.constant(id).unwrap_or(0) as i64)),
        }
    }
}
