// Everything that the Rust app asks of the browser through JavaScript. `web/src/host.rs` declares the other side.

import { asset } from "./assets";

export { Editor } from "./editor/editor";
export { callEngine } from "./engine";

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

/** Scrolls the pane that holds `element` just enough to show it, and leaves the page where it is. */
export function revealInPane(element: Element): void {
  const pane = element.closest(".scroll");
  if (!pane) return;
  const [inner, outer] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  // A row may be stuck to the top of the pane, so one row's room is left there.
  if (inner.top < outer.top + inner.height) pane.scrollTop += inner.top - outer.top - 2 * inner.height;
  else if (inner.bottom > outer.bottom) pane.scrollTop += Math.min(inner.bottom - outer.bottom + 8, inner.top - outer.top);
}
