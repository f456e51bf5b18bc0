// The two ways in: the whole page, and an embed in someone else's page.

import init, { mount as mountWithJson } from "lanestep-app";
import { asset, fetchAsset } from "./assets";
import { workOffline } from "./offline";
import { FIRST_PART, loadProgram } from "./parts";

/** What an embed shows. It needs `text` or `link`; the rest may be left out. */
export interface EmbedOptions {
  /** IR, a whole test, or bare asm. */
  text?: string;
  /** What follows `#` in a share link. */
  link?: string;
  /** Asm to step in place of the CHECK lines or the built-in compiler's. */
  asm?: string;
  function?: string;
  /** A name from the Target list, or llc flags. */
  target?: string;
  /** One value for each argument, written as in the page. */
  args?: string[];
  step?: number;
  /** Any of `ir`, `asm`, `input`, `picture`, `registers` and `memory`. */
  panes?: string[];
  readonly?: boolean;
  /** Without it, the embed takes the `color-scheme` of the element that it is in. */
  theme?: "light" | "dark";
  /** What was wrong with the options as the author wrote them, a sentence each. The embed shows these. */
  mistakes?: string[];
}

let loaded: Promise<unknown> | undefined;
let styles: Promise<CSSStyleSheet> | undefined;

/** A failure shows when the engine is first asked for something. */
function preloadEngine(): Promise<unknown> {
  return loadProgram([FIRST_PART]).catch(() => undefined);
}

function load(): Promise<unknown> {
  void preloadEngine();
  return (loaded ??= init({ module_or_path: asset("app.wasm") }));
}

function mountApp(root: HTMLElement, options: object): void {
  // Half of a surrogate pair can be written in JSON, but is not text to Rust.
  const wellFormed = (_: string, value: unknown): unknown =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;
  mountWithJson(root, JSON.stringify(options, wellFormed));
}

export async function startPage(root: HTMLElement): Promise<void> {
  await load();
  const query = new URLSearchParams(location.search);
  root.replaceChildren();
  if (query.has("embed")) {
    document.body.className = "frame";
    const [theme, panes] = [query.get("theme"), query.get("panes")?.split(/[\s,]+/)];
    mountApp(root, { embedded: true, link: location.hash.slice(1), theme, panes, readonly: query.has("readonly") });
  } else {
    mountApp(root, {});
    workOffline(preloadEngine());
  }
}

/** Shows an embed in a shadow root of `element`, so that no style passes either way. */
export async function mount(element: HTMLElement, options: EmbedOptions): Promise<void> {
  styles ??= fetchAsset("app.css").then(async (response) => new CSSStyleSheet().replace(await response.text()));
  const [sheet] = await Promise.all([styles, load()]);
  const shadow = element.shadowRoot ?? element.attachShadow({ mode: "open" });
  const root = document.createElement("div");
  shadow.adoptedStyleSheets = [sheet];
  shadow.replaceChildren(root);
  mountApp(root, { ...options, embedded: true });
}
