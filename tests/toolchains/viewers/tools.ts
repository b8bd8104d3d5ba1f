// What .ci/install-viewers installed.

import { chromium } from "npm:playwright-core@1.66.1";
import { join } from "../../../src/host/libraries/os_path.ts";

export const TOOLS = join(Deno.env.get("XDG_CACHE_HOME") ?? join(Deno.env.get("HOME")!, ".cache"), "assay-viewers");

/** A page in the system's Chromium that is offline, with all that it asked for and all that it complained of. */
export async function openPage(options = {}) {
  const browser = await chromium.launch({ executablePath: Deno.env.get("CHROMIUM") ?? "/usr/bin/chromium" });
  const page = await browser.newPage({ offline: true, viewport: { width: 1280, height: 900 }, ...options });
  const [requests, complaints]: string[][] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  return { page, requests, complaints, [Symbol.asyncDispose]: () => browser.close() };
}
