// Runs the engine in workers. Every request is a short slice of work; a worker that dies or stalls is replaced.

import { fetchAsset } from "./assets";

/** No slice comes near this, even on a slow phone. */
const STALLED_AFTER_MS = 60_000;

interface Program {
  module: WebAssembly.Module;
  scriptUrl: string;
}

interface Call {
  request: Uint8Array;
  resolve: (reply: Uint8Array) => void;
  reject: (error: Error) => void;
}

let program: Promise<Program> | undefined;

// The script is kept as a blob: that works from another origin, and a restart cannot mix two releases.
async function download(): Promise<Program> {
  const [module, script] = await Promise.all([
    fetchAsset("engine.wasm").then(async (response) => WebAssembly.compile(await response.arrayBuffer())),
    fetchAsset("worker.js").then((response) => response.text()),
  ]);
  return { module, scriptUrl: URL.createObjectURL(new Blob([script], { type: "text/javascript" })) };
}

/** Starts the one download that all workers of the page share. After a failure, the next call tries again. */
function loadProgram(): Promise<Program> {
  if (!program) {
    program = download();
    program.catch(() => (program = undefined));
  }
  return program;
}

export function preloadEngine(): void {
  void loadProgram();
}

/** One worker and its queue. Requests go one at a time, so a crash fails only the request that caused it. */
class EngineWorker {
  private worker: Worker | undefined;
  private readonly queue: Call[] = [];
  private watchdog: number | undefined;

  call(request: Uint8Array): Promise<Uint8Array> {
    return new Promise((resolve, reject) => {
      if (this.queue.push({ request, resolve, reject }) === 1) void this.sendNext();
    });
  }

  private async sendNext(): Promise<void> {
    const next = this.queue[0];
    if (!next) return;
    try {
      this.worker ??= this.spawn(await loadProgram());
      this.worker.postMessage(next.request);
      this.watchdog = window.setTimeout(() => this.fail("it stopped answering"), STALLED_AFTER_MS);
    } catch (error) {
      this.fail(String(error));
    }
  }

  private spawn({ module, scriptUrl }: Program): Worker {
    const worker = new Worker(scriptUrl);
    worker.onmessage = ({ data }: MessageEvent<Uint8Array>) => this.finish((call) => call.resolve(data));
    worker.onerror = (event) => {
      event.preventDefault();
      this.fail(event.message || "the worker could not start");
    };
    worker.postMessage(module);
    return worker;
  }

  private fail(reason: string): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.finish((call) => call.reject(new Error(reason)));
  }

  private finish(settle: (call: Call) => void): void {
    clearTimeout(this.watchdog);
    const call = this.queue.shift();
    if (call) settle(call);
    void this.sendNext();
  }
}

const stepper = new EngineWorker();
const checker = new EngineWorker();

/** Checking has a worker of its own, so that a long search never delays a step. */
export function callEngine(request: Uint8Array, background: boolean): Promise<Uint8Array> {
  return (background ? checker : stepper).call(request);
}
