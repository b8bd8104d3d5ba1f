// Sets a project up: assay.json, the roster's keys, workflows and agents' settings. `levels` tries a policy on history.
