// The page as the tests see it: by roles and accessible names, as a screen reader does.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Locator, type Page, test as base, expect } from "@playwright/test";
import { ROOT, hostSite } from "./host";

export { expect };

export const NEON = "ARMv7 NEON, hard float";
export const MVE = "MVE with floats";
export const GFX900 = "gfx900, wave64";

/** A gallery file, such as `neon/01-reverse`. */
export function exampleText(name: string): string {
  return readFileSync(join(ROOT, "examples", `${name}.ll`), "utf8");
}

export class Playground {
  readonly ir: Locator;
  readonly asm: Locator;
  readonly verdict: Locator;
  readonly timeline: Locator;

  constructor(
    readonly page: Page,
    readonly url: string,
  ) {
    this.ir = page.getByRole("textbox", { name: "LLVM IR", exact: true });
    this.asm = page.getByRole("textbox", { name: "Assembly", exact: true });
    this.verdict = page.getByRole("status", { name: "Verdict", exact: true });
    this.timeline = page.getByRole("slider", { name: "Timeline" });
  }

  async open(url = this.url): Promise<this> {
    await this.page.goto(url);
    await expect(this.asm).not.toContainText("Paste or type asm");
    await this.settled();
    return this;
  }

  /** Waits until the engine has done all that it was asked. */
  async settled(): Promise<void> {
    await expect(this.page.getByRole("main")).toHaveAttribute("aria-busy", "false");
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  select(name: string): Locator {
    return this.page.getByRole("combobox", { name, exact: true });
  }

  region(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  field(name: string): Locator {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  register(name: string): Locator {
    return this.region("Registers").getByRole("group", { name, exact: true });
  }

  /** A register's values, lowest lane first. For a register of a wave, the followed lane's. */
  lanes(name: string): Locator {
    return this.register(name).locator(".cell");
  }

  async press(name: string, times = 1): Promise<void> {
    for (let count = 0; count < times; count++) await this.button(name).click();
    await this.settled();
  }

  /** Picks an option by its value or its label. */
  async pick(select: string, option: string): Promise<void> {
    await this.select(select).selectOption(option);
    await this.settled();
  }

  /** Gives one of the views under the editors its turn. */
  async show(view: string): Promise<void> {
    await this.page.getByRole("tab", { name: view }).click();
  }

  async openExercise(title: string): Promise<void> {
    await this.page.getByRole("navigation", { name: "Exercise list" }).getByRole("button", { name: title }).click();
  }

  /** Drops files on the page, by name and text. */
  async drop(target: Locator, files: Record<string, string>): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle((texts) => {
      const data = new DataTransfer();
      for (const [name, text] of Object.entries(texts)) data.items.add(new File([text], name));
      return data;
    }, files);
    await target.dispatchEvent("drop", { dataTransfer });
  }

  async paste(editor: Locator, text: string): Promise<void> {
    await editor.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await editor.evaluate((element, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      // Firefox empties the data of a ClipboardEvent that a script makes.
      element.dispatchEvent(Object.assign(new Event("paste", { bubbles: true, cancelable: true }), { clipboardData }));
    }, text);
    await editor.blur();
    await this.settled();
  }

  /** Types over the line of an editor that holds `old`. */
  async retype(editor: Locator, old: string, line: string): Promise<void> {
    // A click in the same frame as a change of layout may land on another line.
    await expect(async () => {
      await editor.locator(".cm-line", { hasText: old }).click({ position: { x: 20, y: 8 } });
      await this.page.keyboard.press("End");
      await this.page.keyboard.press("Shift+Home");
      const selected = (): Promise<string> => this.page.evaluate(() => String(getSelection()));
      await expect.poll(selected, { timeout: 2000 }).toContain(old);
    }).toPass();
    await this.page.keyboard.type(line);
    await editor.blur();
    await this.settled();
  }

  async set(field: string, value: string): Promise<void> {
    // Firefox sends no change event for a value that a script has set.
    await this.field(field).clear();
    await this.field(field).pressSequentially(value);
    await this.field(field).press("Enter");
    await this.settled();
  }

  async expectStep(step: number): Promise<void> {
    await expect(this.timeline).toHaveValue(String(step));
  }

  async share(): Promise<string> {
    await this.press("Share");
    await expect(this.page.getByText("The link is copied.")).toBeVisible();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

export const test = base.extend<{ app: Playground }, { site: string }>({
  site: [
    async ({}, use) => {
      const host = await hostSite();
      await use(host.url);
      host.close();
    },
    { scope: "worker" },
  ],
  app: async ({ page, site }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(await new Playground(page, site).open());
    expect(errors).toEqual([]);
  },
});
