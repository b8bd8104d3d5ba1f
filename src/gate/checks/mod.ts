// What is known of test runners. The gate needs it too, to tell whether a command ran all that it should have.
//
// - `runners/` finds a project's checks, and reads what each runner would collect.
// - `automation/` reads the scripts of a project's CI, Makefile, tox and nox.
// - `selection/` turns test files into a runner's arguments, and back.
// - `preparation/` finds the commands that must run first.

export { type Drift, driftBetween } from "./drift.ts";
export { withImpliedChecks } from "./implied_checks.ts";
export { preparationOf } from "./preparation/mod.ts";
export { detectChecks, type Detection } from "./runners/mod.ts";
export { lineByHand } from "./selection/by_hand.ts";
export { JVM_EXTENSIONS, jvmClasses } from "./selection/jvm.ts";
export { type Listing, listingOf } from "./selection/listing.ts";
export { stringsOf, tomlOf, valueAt } from "./selection/manifest.ts";
export { commandsFor, selectionOf, wholeCommandFor, withPlaceholders } from "./selection/selection.ts";
export { programOf } from "./selection/words.ts";
