// LLVM's own tests, and text copied from its reviews, pasted whole. These run where `../shared` holds them.

import { shared } from "./outside";
import { expect, test } from "./playground";

for (const [file, name, verdict] of [
  ["sdiv64", "v_test_sdiv", /^match/],
  ["sdiv64", "s_test_sdiv32_64", /^mismatch/],
  ["vrev", "test_vrev64Q16", /^match/],
  ["vsra", "vrsras8", /^match/],
  ["mve-vecreduce-fminmax", "fmin_v8f16", /^match/],
] as const) {
  test(`${name} of ${file}.ll steps to its end`, async ({ app }) => {
    await app.paste(app.ir, shared(`llvm-tests/flagship/${file}.ll`));
    await app.pick("Function", name);
    await expect(app.ir).toContainText(`@${name}(`);
    await app.press("Step", 2);
    await app.expectStep(2);
    await app.press("Run");
    await expect(app.timeline).toHaveAttribute("aria-valuetext", /done$/);
    await expect(app.verdict).toHaveText(verdict);
  });
}

test("hits from a code search step", async ({ app }) => {
  for (const name of ["ir-vrev", "ir-vsra", "mve-minmax", "amdgpu-alloca"]) {
    await app.paste(app.ir, shared(`pastes/search-hits-${name}.txt`));
    await app.press("Step");
    await app.expectStep(1);
  }
});

test("a patch that swaps the operands of adds is the same, until one is a subtraction", async ({ app }) => {
  const patch = shared("pastes/patch-add-sub-i64.txt");
  const outcome = app.page.getByRole("status", { name: "Outcome" });
  await app.paste(app.ir, patch);
  await expect(outcome).toHaveText("2 same, 0 different, 0 undecided");
  await app.paste(app.ir, patch.replace(/^([^]*\n\+[^\n]*)v_add_i32/, "$1v_sub_i32"));
  await expect(outcome).toHaveText("1 same, 1 different, 0 undecided");
});
