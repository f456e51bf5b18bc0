// The engine's worker: the first message is the compiled module, and each later one is a request.

import { Engine, initSync } from "lanestep-engine";

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  initSync({ module });
  const engine = new Engine();
  onmessage = ({ data: request }: MessageEvent<Uint8Array>) => postMessage(engine.call(request));
};
