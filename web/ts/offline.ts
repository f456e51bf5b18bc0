// Installs the service worker, and tells the app when a newer release has been fetched.

import { asset } from "./assets";
import { loadWholeProgram } from "./parts";

/** The service worker fetches the whole site, so it waits for `firstLoad`. */
export function workOffline(firstLoad: Promise<unknown>): void {
  if (!("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  let hasRelease = workers.controller !== null;
  // From the cache the engine's parts cost nothing, and the next release will take them out of it.
  const takeParts = (): void => void loadWholeProgram().catch(() => undefined);
  if (hasRelease) takeParts();
  workers.addEventListener("controllerchange", () => {
    if (hasRelease) dispatchEvent(new Event("lanestep-release"));
    else takeParts();
    hasRelease = true;
  });
  // Either step fails when offline or in a private window, where the page works on as it is.
  const refresh = (): void => {
    workers
      .register(asset("sw.js"))
      .then((registration) => registration.update())
      .catch(() => undefined);
  };
  void firstLoad.then(refresh);
  // A tab may stay open for days.
  addEventListener("focus", refresh);
}
