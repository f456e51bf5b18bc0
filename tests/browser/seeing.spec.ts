// What the views show: the picture of a step, registers, memory, and the IR beside the asm.

import { expect, test } from "./playground";

test("the picture shows where lanes go, with a sentence and a sum", async ({ app }) => {
  await app.press("Step");
  const picture = app.region("Picture");
  await expect(picture.getByRole("heading")).toHaveText(/vrev64\.16/);
  await expect(picture.locator("figcaption")).toContainText(/revers/i);
  await expect(picture.locator(".destination .cell")).toHaveText(["13", "12", "11", "10", "17", "16", "15", "14"]);
  await expect(picture.locator(".arrows g")).toHaveCount(8);

  await app.pick("Example", "shift-accumulate");
  await app.press("Step");
  await picture.locator(".destination .cell").nth(1).click();
  await expect(picture.locator(".sum")).toHaveText(/200.*-64.*3.*192/);
});

test("a carry is drawn, lane by lane", async ({ app }) => {
  await app.pick("Example", "carry");
  await app.pick("Lane", "16");
  await app.press("Step", 2);
  await expect(app.region("Picture").locator(".arrows .carry.picked")).toBeAttached();
  await expect(app.register("vcc").getByRole("img")).toHaveAccessibleName("vcc: 48 of 64 lanes on");
});

test("a mnemonic is explained on hover, and on a tap", async ({ app }) => {
  await app.asm.getByText("vext.16").hover();
  const hint = await app.page.locator(".cm-tooltip .hint").innerText();
  expect(hint.length).toBeGreaterThan(20);
  await app.asm.getByText("vext.16").click();
  await expect(app.page.locator(".asm .pane-foot")).toContainText(hint);
});

test("registers show overlap, junk, changes and every notation", async ({ app }) => {
  await expect(app.register("q0")).toContainText(/d0.*d1/);
  await expect(app.lanes("q8").first()).toHaveClass(/junk/);
  await expect(app.register("q3")).toHaveCount(0);
  await app.pick("Example", "minimum");
  await expect(app.lanes("q0").nth(3)).toHaveText(/^-1/);
  const bits = `101111111${"0".repeat(23)}`;
  for (const [notation, text] of Object.entries({
    Hex: "0xbf800000",
    Signed: "-1082130432",
    Unsigned: "3212836864",
    Bits: bits,
  })) {
    await app.pick("Notation", notation);
    await expect(app.lanes("q0").nth(3)).toHaveText(text);
  }
});

test("memory is named, editable and marked, and a byte leads to the step that wrote it", async ({ app }) => {
  await app.pick("Example", "tail");
  const out = app.region("Memory").getByRole("group", { name: "%out" });
  await app.press("Run");
  await expect(out.locator(".cell")).toHaveText(["7", "7", "7"]);
  await out.locator(".cell").nth(1).click();
  await app.expectStep(4);
  await expect(out.locator(".cell.written")).toHaveCount(3);

  await app.pick("Example", "byte-swap");
  await app.region("Memory").getByRole("group", { name: "%in" }).getByRole("button", { name: "Edit" }).click();
  await app.set("Contents of %in", "0x11223344, 1, 2, 3");
  await app.pick("Notation", "Hex");
  await app.press("Step");
  await expect(app.region("Memory").locator(".cell.read").first()).toHaveText(/0x11223344|read/);
  await app.press("Run");
  await expect(out.locator(".cell").first()).toHaveText("0x44332211");
});

test("editing memory after a run changes only what is typed, and Input follows", async ({ app }) => {
  await app.pick("Example", "saxpy");
  await app.set("%y", "[1, 2, 3]");
  await app.press("Run");
  const y = app.region("Memory").getByRole("group", { name: "%y" });
  await y.getByRole("button", { name: "Edit" }).click();
  const start = await app.field("Contents of %y").inputValue();
  expect(start).toMatch(/^1\.0, 2\.0, 3\.0, /);
  await app.field("Contents of %y").fill(start.replace("2.0", "9.5"));
  await app.field("Contents of %y").press("Enter");
  await expect(y.locator(".cell")).toHaveText(start.replace("2.0", "9.5").split(", "));
  await expect(app.field("%y")).toHaveValue(/^0x/);
});

test("a long region has pages", async ({ app }) => {
  await app.paste(app.ir, "define void @f(ptr %p) {\n  store <600 x i8> zeroinitializer, ptr %p\n  ret void\n}");
  await app.paste(app.asm, "bx lr");
  await app.press("Next page");
  await expect(app.region("Memory").locator(".cell")).toHaveCount(88);
  await expect(app.region("Memory").locator(".cell").last()).toHaveAttribute("title", /^%p\[599\]/);
});

test("a junk operand is marked in the picture", async ({ app }) => {
  await app.paste(app.ir, "add r2, r0, r1");
  await app.set("r0", "1");
  await app.press("Step");
  await expect(app.region("Picture").locator(".junk")).toHaveAttribute("title", "r1, junk");
});

test("a lane of a register leads to the step that wrote it", async ({ app }) => {
  await app.press("Run");
  await app.lanes("q8").nth(2).click();
  await app.expectStep(1);
});

test("the stack shows frames, and a lane's scratch against the wave's pointer", async ({ app }) => {
  await app.pick("Example", "alloca");
  await app.pick("Lane", "9");
  await app.asm.getByText("buffer_load_dword").click();
  await app.press("To cursor");
  const scratch = app.region("Memory").getByRole("group", { name: "Scratch of lane 9" });
  await expect(scratch).toContainText(/s32 = 0x\w+ for the wave, ÷ 64/);
  await expect(scratch).toContainText("scratch_round_trip");
  await expect(scratch.getByRole("button", { name: "9", exact: true })).toBeVisible();
});

test("IR values show, the IR steps, and registers and lines are tied to it", async ({ app }) => {
  await app.pick("Example", "widen");
  const product = app.ir.locator(".cm-line", { hasText: "%product = " });
  await expect(product.locator(".note")).toHaveAttribute("title", /<0, 4096, 8192,/);
  await app.press("Next IR instruction", 3);
  await expect(app.ir.locator(".line-ir-next")).toContainText("%high = ");
  await app.press("Reset");
  await app.press("Step");
  await expect(app.register("q8")).toContainText("%product");
  await app.asm.getByText("vmull.u8").click();
  await expect(product).toHaveClass(/line-linked/);
});

test("a kernel's waves can be switched, its grid set, and loads show as pending", async ({ app }) => {
  await app.pick("Example", "saxpy");
  await app.press("Step");
  await expect(app.region("Registers").locator(".pending").first()).toContainText("pending lgkmcnt");
  await expect(app.select("Wave").locator("option")).toHaveCount(2);
  await app.pick("Wave", "1");
  await expect(app.region("Picture").locator(".cell")).toHaveCount(0);
  await app.asm.getByText("s_cbranch_execz").click();
  await app.press("To cursor");
  await expect(app.register("exec").getByRole("img")).toHaveAccessibleName("exec: 36 of 64 lanes on");
  await app.set("Workgroups", "3");
  await expect(app.select("Wave").locator("option")).toHaveCount(3);
});

test("a missing wait is reported at the step that needed it", async ({ app }) => {
  await app.pick("Example", "global");
  await app.retype(app.asm, "s_waitcnt lgkmcnt(0)", "s_nop 0");
  await app.press("Run");
  await expect(app.asm.locator(".cm-lintRange-warning").first()).toContainText("global_load_dword");
});

test("long runs of CHECK lines and directives are folded until they are wanted", async ({ app }) => {
  await app.pick("Example", "branch");
  await expect(app.ir).not.toContainText("s_and_saveexec_b64");
  await app.ir
    .getByRole("button", { name: /CHECK lines/ })
    .first()
    .click();
  await expect(app.ir).toContainText("s_and_saveexec_b64");
  await app.pick("Example", "byte-swap");
  await app.asm.getByRole("button", { name: /directives/ }).click();
  await expect(app.asm).toContainText(".globl");
});
