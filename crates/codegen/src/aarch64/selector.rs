//! Chooses the register bank for each node and hands it to its rule; also branches, calls and the return.

use super::Aarch64;
use super::names::{self, Name, general_letter, physical, scalar, whole};
use crate::arm_common::Frame;
use crate::code::Bank::{self, General, Vector};
use crate::code::Reg;
use crate::graph::{FloatOp, Graph, Id, Op, Ty};
use crate::select::{Rules, Selection, emit};

pub(super) const LINK: u32 = 30;

pub(super) struct Selector<'a> {
    pub machine: &'a Aarch64<'a>,
    pub graph: &'a Graph,
    pub frame: &'a Frame,
    pub state: Selection<'a>,
    /// The constants that follow the function, each with its label.
    pub pool: Vec<(String, Vec<u8>)>,
    /// The bank that each node is computed in, unless its rule can do either.
    homes: Vec<Bank>,
    uses: Vec<u32>,
    /// For each node, a number that changes at each block and after each effect.
    stretches: Vec<u32>,
    /// That of the node being selected.
    stretch: Option<u32>,
    /// What the branch being selected passes on, and where. Testing it there lets a loop's counter keep one register.
    passed: Vec<(Id, Reg)>,
}

impl<'a> Selector<'a> {
    pub fn new(machine: &'a Aarch64, graph: &'a Graph, frame: &'a Frame) -> Selector<'a> {
        let (count, state) = (graph.nodes.len(), Selection::new(graph, machine.subject.number));
        let (homes, uses, stretches) = (vec![General; count], vec![0; count], vec![0; count]);
        let mut selector = Selector {
            machine,
            graph,
            frame,
            state,
            pool: Vec::new(),
            homes,
            uses,
            stretches,
            stretch: None,
            passed: Vec::new(),
        };
        let edges: Vec<(Id, Id)> = (0..graph.blocks.len()).flat_map(|at| selector.state.edge_arguments(at)).collect();
        selector.find_homes();
        for &(phi, value) in &edges {
            if selector.home(value) == Vector {
                selector.homes[phi.index()] = Vector;
            }
        }
        selector.find_homes();
        // A scalar in several lanes of one vector is used once.
        let operands = graph.scheduled().flat_map(|id| {
            let args = &graph[id].args;
            (0..args.len())
                .filter(move |&at| graph[id].op != Op::Build || !args[..at].contains(&args[at]))
                .map(|at| args[at])
        });
        let ends = graph.blocks.iter().filter_map(|block| block.condition).chain(graph.results.iter().map(|it| it.0));
        operands.chain(ends).chain(edges.iter().map(|edge| edge.1)).for_each(|id| selector.uses[id.index()] += 1);
        let mut stretch = 0;
        for block in &graph.blocks {
            stretch += 1;
            for &id in &block.nodes {
                selector.stretches[id.index()] = stretch;
                stretch += u32::from(graph[id].op.has_effect() || matches!(graph[id].op, Op::Call { .. }));
            }
        }
        selector
    }

    fn find_homes(&mut self) {
        for id in self.graph.scheduled() {
            let node = &self.graph[id];
            let in_vector = |at: usize| self.home(node.args[at]) == Vector;
            let is_vector = match node.op {
                _ if node.ty.is_vector() => true,
                Op::Input(reg) => reg.bank == Vector,
                Op::Output => self.is_output_in_vector(id),
                Op::Phi => self.home(id) == Vector,
                Op::Lane(_) | Op::Across(_) => true,
                Op::Low => in_vector(0),
                Op::High | Op::Pair => self.lane_of(id).is_some(),
                Op::Select => node.args[1..].iter().any(|&arm| self.home(arm) == Vector && self.lane_of(arm).is_none()),
                Op::Float(op, _) => !matches!(op, FloatOp::Compare(_) | FloatOp::ToInt { .. }),
                _ => false,
            };
            self.homes[id.index()] = if is_vector { Vector } else { General };
        }
    }

    pub fn home(&self, id: Id) -> Bank {
        self.homes[id.index()]
    }

    pub fn is_used_once(&self, id: Id) -> bool {
        self.uses[id.index()] == 1
    }

    /// The arguments of an `op` that nothing else needs, so that absorbing it repeats no work.
    pub fn sole<const N: usize>(&self, id: Id, op: Op) -> Option<[Id; N]> {
        self.graph.matching(id, op).filter(|_| self.is_used_once(id))
    }

    /// Whether nothing that could change memory stands between a node and the one being selected.
    pub fn is_undisturbed(&self, id: Id) -> bool {
        self.stretch == Some(self.stretches[id.index()])
    }

    /// The value that `id` is with junk added above.
    pub fn unpadded(&self, id: Id) -> Id {
        match self.graph.matching(id, Op::Pair) {
            Some([low, high]) if self.graph[high].op == Op::Undef => low,
            _ => id,
        }
    }

    /// A register whose low bits are a node's value. It is narrower than the node where the rest is junk.
    pub fn get(&mut self, id: Id, bank: Bank) -> Reg {
        if let Some(&(_, reg)) = self.passed.iter().find(|(value, reg)| *value == id && reg.bank == bank) {
            return reg;
        }
        let (node, words) = (&self.graph[id], self.graph[id].ty.words());
        let host = match node.op {
            Op::Cast => Some(node.args[0]),
            Op::Pair if self.unpadded(id) != id => Some(node.args[0]),
            Op::Low | Op::High | Op::Lane(_) | Op::Pair | Op::Build if bank == Vector => self.host_of(id),
            Op::Low => Some(node.args[0]),
            _ => None,
        };
        match host {
            Some(host) => {
                let reg = self.get(host, bank);
                reg.part(0, reg.width.min(words))
            }
            None => self.state.want(id, bank, words),
        }
    }

    /// A scalar in a general register.
    pub fn r(&mut self, id: Id) -> Name {
        self.r_as(id, self.graph[id].ty.bits)
    }

    /// The same register under the name for `bits`.
    pub fn r_as(&mut self, id: Id, bits: u32) -> Name {
        scalar(self.get(id, General), bits)
    }

    /// The same, where the zero register may stand.
    pub fn r_or_zero(&mut self, id: Id, bits: u32) -> String {
        if self.is_zero(id) { format!("{}zr", general_letter(bits)) } else { self.r_as(id, bits).to_string() }
    }

    pub fn is_zero(&self, id: Id) -> bool {
        self.graph[id].op == Op::Undef || self.graph.constant(id) == Some(0)
    }

    /// A node in a vector register, seen as `ty`.
    pub fn v_as(&mut self, id: Id, ty: Ty) -> Name {
        names::lanes(self.get(id, Vector), ty)
    }

    pub fn v(&mut self, id: Id) -> Name {
        self.v_as(id, self.graph[id].ty)
    }

    /// Gives `to` the value of a node.
    pub fn assign(&mut self, to: Reg, id: Id) {
        match self.graph[id].op {
            Op::Undef if to.bank == Vector || to.number.is_none() => self.state.undefined(to),
            Op::Const(value) if to.bank == General => self.constant(to, value),
            _ => {
                let from = self.get(id, to.bank);
                self.state.copy(to, from.part(0, from.width.min(to.width)));
            }
        }
    }

    /// The banks to compute a node in. It crosses to any other that it is wanted in.
    fn banks(&self, id: Id) -> Vec<Bank> {
        let (node, wanted) = (&self.graph[id], self.state.wanted(id));
        let asked: Vec<Bank> = wanted.iter().flatten().map(|reg| reg.bank).collect();
        match node.op {
            Op::Load(access) if access.acquires => vec![General],
            _ if node.ty.is_vector() => vec![Vector],
            Op::Const(_) | Op::Undef => asked,
            Op::Lane(_) | Op::Low | Op::High | Op::Pair if self.lane_of(id).is_some() => asked,
            Op::Low | Op::High | Op::Pair => vec![General],
            Op::Load(_) | Op::Select if asked == [Vector] => asked,
            Op::Select if asked == [General] && node.args[1..].iter().any(|&arm| self.home(arm) == General) => asked,
            _ => vec![self.home(id)],
        }
    }

    fn compute(&mut self, id: Id, to: Reg) {
        let node = &self.graph[id];
        self.state.rule("move");
        if let Some((vector, bits, index)) = self.lane_of(id) {
            return self.read_lane(to, vector, bits, index);
        }
        match node.op {
            Op::Undef if to.bank == Vector => self.state.undefined(to),
            Op::Undef => self.constant(to, 0),
            Op::Input(reg) => self.state.copy(to, reg),
            Op::Output if self.graph.output_of(id).is_some() => self.state.ask_for(node.args[0]),
            // The compare-and-swap that it is half of gives it its value.
            Op::Output => {}
            Op::Phi => {
                self.state.rule("phi");
                let incoming = self.state.incoming(id, to.bank);
                self.state.copy(to, incoming);
            }
            Op::Const(value) if to.bank == General => {
                self.state.rule("constant");
                self.constant(to, value);
            }
            Op::Const(value) => self.float_constant(to, value),
            Op::Low => self.assign(to, id),
            Op::High | Op::Pair => self.halves(to, id),
            Op::Build => self.build(to, id),
            Op::MaskLane(index) => {
                self.read_lane(to, node.args[0], self.graph[node.args[0]].ty.bits.min(32), self.low_part(id, index));
                emit!(self, "and {}, {}, #0x1", whole(to).written(), whole(to));
            }
            Op::Select => self.select(to, id),
            Op::Load(access) => self.load(to, access, node.args[0], false),
            Op::Atomic(op, access) => self.atomic(to, op, access, &node.args),
            Op::CompareExchange(access) => self.compare_exchange(to, access, id),
            Op::Symbol(index) => self.symbol(to, index),
            Op::Frame(area) => self.frame_address(to, area, 0),
            Op::StackPointer => emit!(self, "mov {}, sp", whole(to).written()),
            Op::GrowStack => {
                let bytes = self.r(node.args[0]);
                emit!(self, "sub sp, sp, {bytes}");
                self.add_to_base(to, "sp", self.frame.outgoing.into());
            }
            Op::Across(name) => self.across(to, name, node.args[0]),
            Op::Compare(_) | Op::Float(FloatOp::Compare(_), _) if !node.ty.is_vector() => self.truth(to, id),
            Op::Float(op, format) => self.float(to, op, format, id),
            _ if node.ty.is_vector() => self.vector(to, id),
            _ => self.integer(to, id),
        }
    }

    /// A lane of a mask, counted in parts of at most a word.
    fn low_part(&self, mask_lane: Id, index: u32) -> u32 {
        index * self.graph[self.graph[mask_lane].args[0]].ty.bits.div_ceil(32)
    }

    /// Puts values in the registers that a call or return needs them in, and gives those as implicit operands.
    fn pass(&mut self, values: &[(Id, Reg)]) -> String {
        values.iter().for_each(|&(value, reg)| self.assign(reg, value));
        values.iter().map(|(_, reg)| reg.to_string()).collect()
    }

    fn call(&mut self, site: u32, args: &[Id]) {
        self.state.rule("call");
        let registers = &self.graph.calls[site as usize].registers;
        let passed = self.pass(&args.iter().copied().zip(registers.iter().copied()).collect::<Vec<_>>());
        let saved = self.machine.abi.saved(None);
        let general = (0..=LINK).filter(|number| saved.general >> number & 1 == 0).map(|it| physical(General, it, 2));
        let vector = (0..32).map(|number| match saved.doubles >> number & 1 {
            0 => physical(Vector, number, 4),
            _ => physical(Vector, number, 4).part(2, 2),
        });
        let clobbered: String = general.chain(vector).map(|reg| format!(" ={reg}")).collect();
        let callee = args[registers.len()];
        let jump = match self.graph[callee].op {
            Op::Symbol(index) => format!("bl {}", self.graph.symbols[index as usize].name),
            _ => format!("blr {}", self.r(callee)),
        };
        emit!(self, "{jump} ;; {passed}{clobbered}");
    }

    fn value(&mut self, id: Id) {
        let (banks, words) = (self.banks(id), self.graph[id].ty.words());
        let computed: Vec<Reg> = banks.iter().map(|&bank| self.state.want(id, bank, words)).collect();
        computed.iter().for_each(|&reg| self.compute(id, reg));
        for other in self.state.wanted(id).into_iter().flatten().filter(|reg| !banks.contains(&reg.bank)) {
            self.state.rule("cross-banks");
            emit!(self, "fmov {}, {}", whole(other).written(), whole(computed[0]));
        }
    }
}

impl<'a> Rules<'a> for Selector<'a> {
    fn state(&mut self) -> &mut Selection<'a> {
        &mut self.state
    }

    fn open(&mut self, block: usize) {
        let label = self.state.block_label(block);
        emit!(self, "{label}:");
    }

    fn node(&mut self, id: Id) {
        self.stretch = Some(self.stretches[id.index()]);
        let node = &self.graph[id];
        let (rule, text) = match node.op {
            Op::Store(access) => return self.store(access, node.args[0], node.args[1]),
            Op::Call { site, .. } => return self.call(site, &node.args),
            Op::Instruction { .. } => return self.instruction(id),
            Op::SetRegister(_) => ("restore-stack", format!("mov sp, {}", self.r(node.args[0]))),
            Op::Fence(fence) => ("fence", format!("dmb {}", if fence.releases { "ish" } else { "ishld" })),
            Op::Trap => ("trap", "brk #0x1".to_owned()),
            _ => return self.value(id),
        };
        self.state.rule(rule);
        self.state.push(&text);
    }

    fn close(&mut self, index: usize) {
        self.stretch = None;
        self.state.rule("phi");
        let mut passed = Vec::new();
        for (phi, value) in self.state.edge_arguments(index) {
            let incoming = self.state.incoming(phi, self.home(phi));
            self.assign(incoming, value);
            passed.extend(Some((value, incoming)).filter(|_| self.graph[value].op != Op::Undef));
        }
        let block = &self.graph.blocks[index];
        self.state.rule("branch");
        let onward = match (block.condition, &block.edges[..]) {
            (Some(condition), [if_true, if_false]) => {
                let falls_if_true = if_true.to == index + 1;
                let (taken, onward) = if falls_if_true { (if_false, if_true) } else { (if_true, if_false) };
                self.passed = passed;
                self.branch(condition, !falls_if_true, taken.to);
                self.passed.clear();
                onward.to
            }
            (_, [only]) => only.to,
            _ => {
                self.state.rule("result");
                let passed = self.pass(&self.graph.results);
                return emit!(self, ";; {passed}");
            }
        };
        if onward != index + 1 {
            emit!(self, "b {}", self.state.block_label(onward));
        }
    }
}
