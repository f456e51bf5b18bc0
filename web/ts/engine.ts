// Runs the engine in workers. Every request but a proof is a short slice of work. A worker that dies or stalls is
// replaced, and so is one whose proof is no longer wanted, or one that comes to a part of the engine that it lacks.

import { FIRST_PART, type Program } from "./parts";
import { loadOrWait } from "./waiting";

/** No slice comes near this, even on a slow phone. */
const STALLED_AFTER_MS = 60_000;
/** Most proofs end sooner than this, and so keep their worker even if they were overtaken. */
const ASK_IF_WANTED_EVERY_MS = 100;
const UNWANTED = "it was no longer wanted";

/** Without a reply, the worker has been replaced, and the app has to tell the next one what the request builds on. */
type Reply = Uint8Array | undefined;

interface Call {
  request: Uint8Array;
  isWanted: () => boolean;
  resolve: (reply: Reply) => void;
  reject: (error: Error) => void;
}

/** One worker and its queue. Requests go one at a time, so a crash fails only the request that caused it. */
class EngineWorker {
  private worker: Worker | undefined;
  private readonly queue: Call[] = [];
  private watchdog: number | undefined;

  constructor(private readonly patienceMs = STALLED_AFTER_MS) {}

  call(request: Uint8Array, isWanted: () => boolean): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.queue.push({ request, isWanted, resolve, reject }) === 1) void this.sendNext();
    });
  }

  private async sendNext(): Promise<void> {
    const next = this.queue[0];
    if (!next) return;
    try {
      if (!this.worker) {
        const program = await loadOrWait(FIRST_PART);
        if (!program) return this.finish((call) => call.resolve(undefined));
        this.worker = this.spawn(program);
      }
      this.worker.postMessage(next.request);
      this.watch(next);
    } catch (error) {
      this.fail(String(error));
    }
  }

  /** Counts ticks and not time, so that a computer that has slept finds no stall. */
  private watch({ isWanted }: Call): void {
    let waited = 0;
    this.watchdog = window.setInterval(() => {
      waited += ASK_IF_WANTED_EVERY_MS;
      if (!isWanted()) this.fail(UNWANTED);
      else if (waited >= this.patienceMs) this.fail("it stopped answering");
    }, ASK_IF_WANTED_EVERY_MS);
  }

  private spawn({ module, scriptUrl }: Program): Worker {
    const worker = new Worker(scriptUrl);
    worker.onmessage = ({ data }: MessageEvent<Uint8Array | number>) => {
      // A reply may have been on its way when its worker was ended.
      if (this.worker !== worker) return;
      if (typeof data === "number") void this.replaceWith(data);
      else this.finish((call) => call.resolve(data));
    };
    worker.onerror = (event) => {
      event.preventDefault();
      this.fail(event.message || "the worker could not start");
    };
    worker.postMessage(module);
    return worker;
  }

  private async replaceWith(part: number): Promise<void> {
    this.end();
    await loadOrWait(part);
    this.finish((call) => call.resolve(undefined));
  }

  private end(): void {
    clearInterval(this.watchdog);
    this.worker?.terminate();
    this.worker = undefined;
  }

  private fail(reason: string): void {
    this.end();
    this.finish((call) => call.reject(new Error(reason)));
  }

  private finish(settle: (call: Call) => void): void {
    clearInterval(this.watchdog);
    const call = this.queue.shift();
    if (call) settle(call);
    void this.sendNext();
  }
}

/** In the order of `Worker` in `web/src/engine.rs`. Each starts at its first request. */
const workers = [new EngineWorker(), new EngineWorker(), new EngineWorker(), new EngineWorker(Infinity)] as const;

export function callEngine(request: Uint8Array, worker: 0 | 1 | 2 | 3, isWanted: () => boolean): Promise<Reply> {
  return workers[worker].call(request, isWanted);
}
