// The browser tests. `cargo xtask test` builds what they need, and names the browsers and the binary in the environment.
import { type Project, defineConfig } from "@playwright/test";

const { CHROMIUM, FIREFOX, SUITE = "tests" } = process.env;

/** Each of these is a suite of its own, with its own xtask. The rest are the suite `tests`. */
const APART = ["bench", "packages", "screenshot"];

const offTheNetwork = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

const chromium: Project = {
  name: "chromium",
  use: {
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { args: offTheNetwork, ...(CHROMIUM ? { executablePath: CHROMIUM } : {}) },
  },
};

const firefox: Project = {
  name: "firefox",
  grep: /@firefox/,
  use: { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: FIREFOX } },
};

export default defineConfig({
  testDir: "tests/browser",
  ...(SUITE === "tests" ? { testIgnore: APART.map((name) => `${name}.spec.ts`) } : { testMatch: `${SUITE}.spec.ts` }),
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { viewport: { width: 1440, height: 900 } },
  projects: FIREFOX ? [chromium, firefox] : [chromium],
});
