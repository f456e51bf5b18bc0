// Pasted patches and fragments.

import AxeBuilder from "@axe-core/playwright";
import { NEON, expect, test } from "./playground";

const PATCH = `+ unsigned Opc = OpcMap[IsAdd];
 ; GFX9-NEXT: v_mul_lo_u32 v2, v0, v1
-; GFX9-NEXT: v_add_co_u32_e32 v3, vcc, v2, v0
+; GFX9-NEXT: v_add_co_u32_e32 v3, vcc, v0, v2
-; NEON-NEXT: vadd.i32 d2, d0, d1
+; NEON-NEXT: vsub.i32 d2, d0, d1
`;

test("a patch is reviewed by prefix, and both sides step together", async ({ app }) => {
  await app.paste(app.ir, PATCH);
  await expect(app.page.getByRole("status", { name: "Outcome" })).toHaveText("1 same, 1 different, 0 undecided");
  const neon = app.region("Patch review").getByRole("listitem").filter({ hasText: "≠ different" });
  await expect(neon).toContainText("is a guess");
  await expect(neon.getByRole("table", { name: "Differences" })).toContainText("d2");

  await neon.getByRole("button", { name: "Step both" }).click();
  await neon.getByRole("button", { name: "Step", exact: true }).click();
  await expect(neon.getByRole("heading", { name: /^(Old|New)$/ })).toHaveText(["Old", "New"]);
  const first = async (region: string, register: string): Promise<number> => {
    const group = neon
      .getByRole("region", { name: region, exact: true })
      .getByRole("group", { name: register, exact: true });
    return Number(await group.locator(".cell").first().textContent()) | 0;
  };
  await expect(neon.getByRole("slider", { name: "Timeline" })).toHaveValue("1");
  const [a, b] = [await first("Registers", "d0"), await first("Registers", "d1")];
  await expect.poll(() => first("Registers", "d2")).toBe(a + b);
  await expect.poll(() => first("Registers, second side", "d2")).toBe(a - b);
  expect((await new AxeBuilder({ page: app.page }).analyze()).violations).toEqual([]);
});

test("loose CHECK lines step by prefix, on a target that is shown as a guess", async ({ app }) => {
  const hits = [
    "15 ; GFX9-NEXT: s_mov_b32 s4, 3",
    "20 ; GFX9-NEXT: s_lshl_b32 s4, s4, 6",
    "32 ; GFX10-NEXT: s_mov_b32 s4, 7",
  ];
  await app.paste(app.ir, `Lines Matching full:s4\n${hits.join("\n")}\n`);
  await expect(app.select("Target").locator("option:checked")).toHaveText("GFX9: gfx900 (a guess)");
  await expect(app.page.getByText("lines are missing between 15 and 20")).toBeVisible();
  await app.press("Step", 2);
  await expect(app.lanes("s4")).toHaveText(["192"]);
  await app.pick("Target", "GFX10: gfx1010 (a guess)");
  await app.press("Run");
  await expect(app.lanes("s4")).toHaveText(["7"]);
});

test("loose IR steps as a function", async ({ app }) => {
  await app.paste(
    app.ir,
    "7 …%x = add <8 x i8> %v, < i8 1, i8…\n18 %x = ashr <2 x i32> %v, < i32 1, i32 1 >\n19 %y = add <2 x i32> %sum, %x\n",
  );
  await app.pick("Target", NEON);
  await expect(app.select("Function")).toHaveValue("line_18");
  await expect(app.page.getByText("line 7 was cut short")).toBeVisible();
  await expect(app.asm).toContainText("vsra.s32");
  await expect(app.verdict).toHaveText(/^match/);
});
