// Installs the service worker, and tells the app when a newer release has been fetched.

import { asset } from "./assets";

export function workOffline(): void {
  if (!("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  let hasRelease = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    if (hasRelease) dispatchEvent(new Event("lanestep-release"));
    hasRelease = true;
  });
  // Either step fails when offline or in a private window, where the page works on as it is.
  const refresh = (): void => {
    workers
      .register(asset("sw.js"))
      .then((registration) => registration.update())
      .catch(() => undefined);
  };
  refresh();
  // A tab may stay open for days.
  addEventListener("focus", refresh);
}
