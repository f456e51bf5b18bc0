// Requests that wait for a part of the engine, and what every app on the page is told of that.

import { type Program, loadProgram } from "./parts";

const SLOW_AFTER_MS = 1000;

const slow = new Set<number>();
const failed: { why: string; resume: () => void }[] = [];

/** The detail is why a part could not be loaded, or else whether one is slow to come. */
function announce(): void {
  dispatchEvent(new CustomEvent("lanestep-loading", { detail: failed[0]?.why ?? slow.size > 0 }));
}

export function retryLoading(): void {
  if (failed.length === 0) return;
  for (const { resume } of failed.splice(0)) resume();
  announce();
}

addEventListener("online", retryLoading);

/** A lost network says nothing of a case, so it fails no request. This then waits for a retry, and gives nothing. */
export async function loadOrWait(part: number): Promise<Program | undefined> {
  const timer = window.setTimeout(() => {
    slow.add(timer);
    announce();
  }, SLOW_AFTER_MS);
  try {
    return await loadProgram([part]);
  } catch (error) {
    return await new Promise<undefined>((resolve) => {
      failed.push({ why: error instanceof Error ? error.message : String(error), resume: () => resolve(undefined) });
      announce();
    });
  } finally {
    clearTimeout(timer);
    if (slow.delete(timer)) announce();
  }
}
