// Everything that the Rust app asks of the browser through JavaScript. `web/src/host.rs` declares the other side.

import { asset } from "./assets";

export { Editor } from "./editor/editor";
export { callEngine } from "./engine";
export { Fitter, bringIntoView } from "./fitting";
export { readSet } from "./sets";
export { commitTyping } from "./typing";
export { retryLoading } from "./waiting";

const REQUEST_TIMEOUT_MS = 30_000;

export function assetUrl(name: string): string {
  return asset(name).href;
}

/** A GET, or a POST of `json`. Resolves to the status and the body, whatever the status. */
export async function request(url: string, json: string | undefined): Promise<[number, string]> {
  const response = await fetch(url, {
    ...(json === undefined ? {} : { method: "POST", body: json }),
    headers: { Accept: "application/json", ...(json === undefined ? {} : { "Content-Type": "application/json" }) },
    referrerPolicy: "no-referrer",
    signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
  });
  return [response.status, await response.text()];
}

export async function copyText(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
}

export function saveFile(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export function listen(event: string, handler: (event: Event) => void): void {
  addEventListener(event, handler);
}

/** Rust's `None` is `null` in JSON, and `undefined` here. */
export function fromJson(json: string): unknown {
  return JSON.parse(json) ?? undefined;
}

/** Takes a link out of the address bar once it is open, so that a reload brings back the edits made since. */
export function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

/** Whether a key press is someone typing or working a control, and so is not a debugger command. */
export function isTyping(event: Event): boolean {
  const target = event.composedPath()[0];
  const fields = "input:not([type=range], [type=checkbox]), textarea, select, dialog, [contenteditable=true]";
  return target instanceof Element && target.closest(fields) !== null;
}

/** Among many cells Tab stops at one, and the arrow keys, Home and End lead to the others. */
export function rove(event: KeyboardEvent): void {
  const from = event.composedPath()[0];
  if (!(from instanceof HTMLElement) || event.defaultPrevented || event.altKey) return;
  const cells = [...(from.closest("[data-roves]")?.querySelectorAll<HTMLElement>("button[tabindex]") ?? [])];
  const at = cells.indexOf(from);
  const isInColumn = (cell: HTMLElement): boolean =>
    Math.abs(cell.getBoundingClientRect().left - from.getBoundingClientRect().left) < 2;
  const moves: Record<string, () => HTMLElement | undefined> = {
    ArrowLeft: () => cells[at - 1],
    ArrowRight: () => cells[at + 1],
    ArrowUp: () => cells.slice(0, at).findLast(isInColumn),
    ArrowDown: () => cells.slice(at + 1).find(isInColumn),
    Home: () => cells[0],
    End: () => cells.at(-1),
  };
  const to = at < 0 ? undefined : moves[event.key]?.();
  if (!to) return;
  event.preventDefault();
  to.focus();
}
