// Binary files, and two asm texts with only a declaration.

import { NEON, expect, test } from "./playground";

test("a dropped object file gets the command that disassembles it", async ({ app }) => {
  await app.drop(app.ir, { "sum.o": "\x7fELF\x01\x01\x01\0\0\0\0\0\0\0\0\0\x01\0\x28\0" });
  await expect(app.page.getByRole("alert")).toContainText("llvm-objdump -drst sum.o > sum.lst");
});

test("with only a declaration, the verdict compares the two sides", async ({ app }) => {
  await app.paste(app.ir, "declare i32 @twice(i32 %x)\n");
  await app.pick("Target", NEON);
  await app.paste(app.asm, "add r0, r0, r0\nbx lr\n");
  await app.pick("Compare", NEON);
  const second = app.field("Assembly, second side");
  await app.paste(second, "lsl r0, r0, #1\nbx lr\n");
  await expect(app.verdict).toContainText("same on");

  await app.paste(second, "qadd r0, r0, r0\nbx lr\n");
  await expect(app.verdict).toContainText("different: the result was");
  await expect(app.page.getByText("only declares the function")).toHaveCount(0);
  await app.press("Use that input");
  await expect(app.field("%x")).not.toHaveValue("13");
  await expect(app.asm).toContainText("add r0, r0, r0");
});
