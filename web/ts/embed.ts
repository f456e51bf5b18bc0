// The one script that a documentation page includes. It defines <lanestep-embed>, turns marked code blocks into
// embeds, and fetches the rest of lanestep only when one of them comes into view.

import type { EmbedOptions, mount } from "./app";

const TAG = "lanestep-embed";
const MARKER = /^\s*; lanestep:(.*)(?:\r?\n|$)/;
const ASM_DIVIDER = /^[ \t]*; lanestep: asm[ \t]*\r?\n/m;
const OPTION = /([\w-]+)(?:=(?:"([^"]*)"|'([^']*)'|(\S*)))?/g;
const OPTIONS = ["function", "target", "args", "step", "panes", "readonly", "theme", "expect"];
/** Holds the names in a block's first line that are no options. */
const UNKNOWN = "data-unknown-options";
/** What mdBook, Sphinx and MkDocs put around a code block, with its frame and its copy button. */
const BLOCK_FRAME = "div[class*='highlight-'], div.highlight";

const script = document.currentScript ?? document.querySelector("script[src*='embed.js']");
const appAddress = new URL("app.js", (script as HTMLScriptElement).src).href;
const shown = new Set<HTMLElement>();

const followThemes = (): void => shown.forEach(followTheme);
const themeSwitches = new MutationObserver(followThemes);

const nearView = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      nearView.unobserve(target);
      void show(target as HTMLElement);
    }
  },
  { rootMargin: "200px" },
);

/** Until it is shown, and if that fails, an embed is its source text. */
class Embed extends HTMLElement {
  connectedCallback(): void {
    this.style.display ||= "block";
    this.style.minWidth ||= "0";
    if (!shown.has(this)) nearView.observe(this);
  }
}

async function show(element: HTMLElement): Promise<void> {
  shown.add(element);
  followTheme(element);
  for (let around = element.parentElement; around; around = around.parentElement) {
    themeSwitches.observe(around, { attributes: true });
  }
  try {
    const app = import(appAddress) as Promise<{ mount: typeof mount }>;
    const [loaded, given] = await Promise.all([app, options(element)]);
    await loaded.mount(element, given);
  } catch (error) {
    const note = document.createElement("p");
    note.setAttribute("role", "alert");
    note.textContent = `This example cannot be stepped here: ${error instanceof Error ? error.message : String(error)}`;
    element.append(note);
  }
}

async function options(element: HTMLElement): Promise<EmbedOptions> {
  const attribute = (name: string): string | undefined => element.getAttribute(name) ?? undefined;
  const [text, asm] = (await source(element)).replace(MARKER, "").split(ASM_DIVIDER);
  const [theme, step] = [attribute("theme"), attribute("step")];
  const isTheme = theme === "light" || theme === "dark";
  const isStep = /^\d{1,9}$/.test(step ?? "");
  const unknown = attribute(UNKNOWN)?.split(" ") ?? [];
  const mistakes = unknown.map((name) => `\`${name}\` is none of ${OPTIONS.join(", ")}.`);
  if (theme !== undefined && !isTheme) mistakes.push("`theme` is light or dark.");
  if (step !== undefined && !isStep) mistakes.push("`step` is a whole number.");
  return {
    text,
    asm,
    link: attribute("link"),
    function: attribute("function"),
    target: attribute("target"),
    args: splitArguments(attribute("args") ?? ""),
    step: isStep ? Number(step) : undefined,
    panes: attribute("panes")?.match(/[^\s,]+/g) ?? undefined,
    readonly: (attribute("readonly") ?? "false") !== "false",
    theme: isTheme ? theme : undefined,
    mistakes,
  };
}

async function source(element: HTMLElement): Promise<string> {
  const address = element.getAttribute("src");
  if (address !== null) {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address}: HTTP ${response.status}`);
    return response.text();
  }
  if (document.readyState === "loading") await documentRead();
  // A script element holds `<4 x i32>` and `&` as they are.
  const holder = element.querySelector("script") ?? markedBlocks(element)[0] ?? element;
  return dedent(codeIn(holder));
}

/** The text of a code block, without the line numbers that a highlighter may have added. */
function codeIn(block: Element): string {
  const copy = (block.querySelector("code") ?? block).cloneNode(true) as Element;
  for (const number of copy.querySelectorAll(".linenos")) number.remove();
  for (const lineBreak of copy.querySelectorAll("br")) {
    lineBreak.replaceWith(lineBreak.nextSibling?.textContent?.startsWith("\n") ? "" : "\n");
  }
  return copy.textContent ?? "";
}

function dedent(text: string): string {
  const lines = text
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const indents = lines.filter((line) => line.trim()).map((line) => line.search(/\S/));
  const indent = indents.reduce((least, next) => Math.min(least, next), Infinity);
  return lines.map((line) => `${line.slice(indent)}\n`).join("");
}

/** Splits at the commas that are outside brackets. */
function splitArguments(text: string): string[] {
  const values = text.match(/(?:<[^>]*>|\[[^\]]*\]|\{[^}]*\}|[^,])+/g) ?? [];
  return values.map((value) => value.trim());
}

/** Hosts switch themes in many ways, but a dark one always has light text. */
function followTheme(element: HTMLElement): void {
  const colour = getComputedStyle(element.parentElement ?? element).color;
  const pixel = document.createElement("canvas").getContext("2d");
  if (!pixel) return;
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = pixel.getImageData(0, 0, 1, 1).data;
  element.style.colorScheme = red + green + blue > 3 * 128 ? "dark" : "light";
}

function markedBlocks(root: ParentNode): Element[] {
  return [...root.querySelectorAll("pre")].filter((block) => MARKER.test(codeIn(block)));
}

function upgradeBlocks(): void {
  for (const block of markedBlocks(document).filter((block) => !block.closest(TAG))) {
    const element = document.createElement(TAG);
    for (const [, name = "", ...values] of (MARKER.exec(codeIn(block))?.[1] ?? "").matchAll(OPTION)) {
      if (OPTIONS.includes(name)) element.setAttribute(name, values.join(""));
      else element.setAttribute(UNKNOWN, `${element.getAttribute(UNKNOWN) ?? ""} ${name}`.trim());
    }
    const frame = block.closest(BLOCK_FRAME) ?? block;
    const outer = frame.parentElement?.matches(BLOCK_FRAME) ? frame.parentElement : frame;
    element.style.margin = "1em 0";
    outer.replaceWith(element);
    element.append(outer);
  }
}

function documentRead(): Promise<unknown> {
  return new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
}

function start(): void {
  upgradeBlocks();
  addEventListener("transitionend", (event) => event.propertyName === "color" && followThemes());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", followThemes);

  // Some hosts replace the page's content without loading it again.
  const addsBlock = (node: Node): boolean => node instanceof Element && node.querySelector("pre") !== null;
  new MutationObserver((changes) => {
    if (changes.some((change) => [...change.addedNodes].some(addsBlock))) upgradeBlocks();
  }).observe(document.body, { childList: true, subtree: true });
}

if (!customElements.get(TAG)) {
  customElements.define(TAG, Embed);
  if (document.readyState === "loading") void documentRead().then(start);
  else start();
}
