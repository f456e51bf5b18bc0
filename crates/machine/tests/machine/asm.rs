use std::sync::Arc;

use lanestep_machine::{
    Assembly, Memory,
    asm::{Destination, Layout, Listing, Symbol, constant},
};
use lanestep_target::{Address, address};

fn layout(triple: &str, text: &str) -> Layout {
    let global = Symbol::data("g", 0x1234_5678);
    let mut assembly = Assembly::bare(lanestep_isa::target(triple, "", "").unwrap(), text);
    assembly.symbols = Arc::new([global].into_iter().collect());
    Layout::new(&assembly, Listing::parse(&assembly), |_, _| 4)
}

fn bytes(layout: &Layout, address: u64, length: usize) -> Vec<u8> {
    let (mut memory, mut bytes) = (Memory::default(), vec![0; length]);
    layout.data(&mut memory);
    memory.peek(Address::global(address), &mut bytes);
    bytes
}

#[test]
fn constants_follow_gnu_precedence() {
    // As llvm-mc evaluates them: `|` binds tighter than `+`, and a leading zero means octal.
    for (text, value) in
        [("1 + 2 * 3", 7), ("1 + 1 | 1", 2), ("-0x10", -16), ("010", 8), ("~0b11 & 15", 12), ("'a'", 97)]
    {
        assert_eq!(constant(text), Some(value), "{text}");
    }
    for text in ["", "1 +", "(1", "1 / 0", "x", &"(".repeat(10_000)] {
        assert_eq!(constant(text), None);
    }
}

#[test]
fn comments_and_odd_spacing_change_nothing() {
    let text = "\u{feff}f: MOV\u{a0}r0, r1 @ one\r\n\r\n\t/* two\r\n */ add r0, #1; bx lr // three\r\n";
    let statements: Vec<_> = layout("arm", text).statements.iter().map(|s| (s.line, s.to_string())).collect();
    assert_eq!(statements, [(1, "mov r0, r1".to_owned()), (4, "add r0, #1".to_owned()), (4, "bx lr".to_owned())]);
}

#[test]
fn numbered_labels_look_both_ways() {
    let layout = layout("arm", "1: nop\n1: b 1b\nb 1f\n1: nop");
    let target = |index: usize| {
        let statement = &layout.statements[index];
        layout.destination(layout.evaluate(&statement.operands, statement.address).unwrap() as u64)
    };
    assert_eq!((target(1), target(2)), (Some(Destination::Instruction(1)), Some(Destination::Instruction(3))));
}

#[test]
fn data_is_aligned_and_in_the_targets_byte_order() {
    let text = ".byte 1\n.p2align 2\n.long g+1\n.asciz \"a\\n\\101\"";
    assert_eq!(bytes(&layout("arm", text), address::CODE + 4, 8), [0x79, 0x56, 0x34, 0x12, b'a', 10, b'A', 0]);
    assert_eq!(bytes(&layout("armeb", text), address::CODE + 4, 4), [0x12, 0x34, 0x56, 0x79]);
}

#[test]
fn a_got_relative_pair_leads_to_the_global() {
    let layout = layout("amdgcn", "s_nop 0");
    // s_getpc_b64 gives the address of the s_add_u32, and the s_addc_u32 is eight bytes on.
    let pc = address::CODE + 4;
    let low = layout.evaluate("g@gotpcrel32@lo+4", pc).unwrap() as u64;
    let high = layout.evaluate("g@gotpcrel32@hi+12", pc + 8).unwrap() as u64;
    assert_eq!(bytes(&layout, pc + (high << 32 | low), 8), 0x1234_5678u64.to_le_bytes());
}

#[test]
fn what_cannot_be_laid_out_is_named_with_its_line() {
    for (text, reason) in [
        ("a:\na:", "label defined twice"),
        ("nop\n.long nowhere", "undefined symbol"),
        ("nop\n.wrod 3", "directive .wrod"),
        ("f:\n.word 0xe2800001\nbx lr", "data that would run as code"),
        (".set a, a+a\n.long a", "expression nested more than 64 deep"),
        ("nop\n.zero -1", "bad argument of .zero"),
        ("nop\n.zero 99999999999", "more than the limit of 32 MB of data"),
    ] {
        let layout = layout("arm", text);
        let problems: Vec<_> =
            layout.problems().iter().map(|problem| (problem.line, problem.reason.as_str())).collect();
        assert_eq!(problems, [(2, reason)]);
    }
}
