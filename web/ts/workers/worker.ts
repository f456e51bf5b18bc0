// The engine's worker: the first message is the compiled module, and each later one is a request. The reply is bytes,
// or else the number of a part that the module lacks, after which this worker is of no more use.

import { Engine, initSync } from "lanestep-engine";

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  const { wanted_part: wantedPart } = initSync({ module });
  const engine = new Engine();
  onmessage = ({ data: request }: MessageEvent<Uint8Array>) => {
    try {
      postMessage(engine.call(request));
    } catch (error) {
      if (wantedPart.value === 0) throw error;
      postMessage(wantedPart.value);
    }
  };
};
