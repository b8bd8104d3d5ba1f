// Sets a project up. It has commands alone, so this door exports nothing.
//
// - `init` writes assay.json, the roster's keys, workflows and agents' settings. A `SetupStep` is one file of those.
// - `levels` tries a policy on the project's history.
