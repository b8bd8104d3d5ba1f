// A coverage floor fails a run in which every test passes. It holds for all tests together, so no selection can meet it.

import { nameOf } from "../../../host/mod.ts";
import type { Package } from "./package.ts";

const SETTINGS = /^((jest|vitest|vite|nyc)\.config\..*|\.(nyc|c8|coverage)rc.*|pyproject\.toml|setup\.cfg|tox\.ini)$/;
const MEASURED_BY_FLAG = /(^|\s)(--(cov|coverage|collectCoverage|experimental-test-coverage)|nyc|c8|coverage run)\b/;
const MEASURED_BY_SETTING = /\b(collectCoverage|enabled)["']?\s*:(?!\s*false)/;
const FLOOR =
  /coverageThreshold|\bthresholds\b|check-?[cC]overage|--100\b|fail[-_]under|--test-coverage-(lines|branches|functions)/;

/** Whether a command with these words measures coverage, and something sets a floor for it. A wrong yes costs only time. */
export function hasCoverageFloor(pkg: Package, words: readonly string[]): boolean {
  const flags = words.join(" ");
  const files = pkg.listing.filesIn(pkg.folder).map(nameOf).filter((name) => SETTINGS.test(name));
  const named = words.map((word) => word.replace(/^--config=/, "")).filter((word) => /conf.*\.\w+$/.test(word));
  // The other scripts of a manifest may well have a floor that the test task lacks.
  const manifest = JSON.stringify({ ...Object(pkg.json("package.json")), scripts: undefined });
  const settings = [manifest, ...[...files, ...named].map((path) => pkg.text(path))].join("\n");
  return (MEASURED_BY_FLAG.test(flags) || MEASURED_BY_SETTING.test(settings)) && FLOOR.test(`${flags}\n${settings}`);
}
