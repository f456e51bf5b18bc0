//! The preprocessor's macros that do not depend on which ARM it is. Each is written as the rest of a `#define` line.

use lanestep_target::Target;

/// Defines as 1 each of the names, which spaces separate, whose condition holds.
pub fn flags(rows: impl IntoIterator<Item = (&'static str, bool)>) -> Vec<String> {
    let names = rows.into_iter().filter(|(_, holds)| *holds).flat_map(|(names, _)| names.split(' '));
    names.map(|name| format!("{name} 1")).collect()
}

/// Those for the operating system, the object format and the byte order.
pub fn of_system(target: &Target, big_endian: bool) -> Vec<String> {
    let is_apple = target.triple_has("apple");
    let mut all = flags([
        ("__ARM_BIG_ENDIAN __BIG_ENDIAN__", big_endian),
        ("__LITTLE_ENDIAN__", !big_endian),
        ("__APPLE__ __MACH__", is_apple),
        ("__ELF__", !is_apple && !target.triple_has("windows")),
        ("_WIN32", target.triple_has("windows")),
        ("__linux__", target.triple_has("linux")),
    ]);
    all.push(format!("__BYTE_ORDER__ __ORDER_{}_ENDIAN__", if big_endian { "BIG" } else { "LITTLE" }));
    all.push(format!("__USER_LABEL_PREFIX__ {}", if is_apple { "_" } else { "" }));
    all
}
