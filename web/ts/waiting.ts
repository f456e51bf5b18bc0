// Requests that wait for a part of the engine, and what every app on the page is told of that.

import { FIRST_PART, type Program, loadProgram } from "./parts";

const SLOW_AFTER_MS = 1000;

const slow = new Set<number>();
const failed: { why: string; resume: () => void }[] = [];
/** Each ends the wait for a part that is on its way. The download goes on. */
const waits = new Set<() => void>();

/** The detail is why a part could not be loaded, or else whether one is slow to come. */
function announce(): void {
  dispatchEvent(new CustomEvent("lanestep-loading", { detail: failed[0]?.why ?? slow.size > 0 }));
}

/** Has each waiting request made again, which shows whether it still needs its part. */
export function retryLoading(): void {
  for (const end of waits) end();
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
  let end = (): void => undefined;
  const ended = new Promise<undefined>((resolve) => (end = () => resolve(undefined)));
  if (part !== FIRST_PART) waits.add(end);
  try {
    return await Promise.race([loadProgram([part]), ended]);
  } catch (error) {
    return await new Promise<undefined>((resolve) => {
      failed.push({ why: error instanceof Error ? error.message : String(error), resume: () => resolve(undefined) });
      announce();
    });
  } finally {
    waits.delete(end);
    clearTimeout(timer);
    if (slow.delete(timer)) announce();
  }
}
