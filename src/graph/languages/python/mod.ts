import type { Language } from "../../language.ts";
import { anyOf } from "../../names.ts";
import { packagesIn } from "./installed.ts";
import { MANIFESTS } from "./project.ts";
import { pythonResolver } from "./resolve.ts";
import { type PythonScan, scanPython } from "./scan.ts";

const CONFIGURATION = anyOf(
  /^((uv|poetry|pdm|pixi|Pipfile)\.lock|pylock(\.\w+)?\.toml|([\w.-]+[-_])?(requirements|constraints)[\w.-]*\.(txt|in))$/,
  /^(tox\.(ini|toml)|\.?mypy\.ini|\.?(ruff|uv|ty|hatch|pixi|poetry)\.toml|pyrightconfig\.json|environment\.ya?ml)$/,
  /^(\.flake8|\.?pylintrc|\.isort\.cfg|\.python-version|MANIFEST\.in)$/,
);

/** Python, where a name is looked up under every folder that could be on `sys.path`. */
export const python: Language<PythonScan> = {
  extensions: { ".py": "Python", ".pyi": "Python", ".pyw": "Python" },
  isManifest: (name) => MANIFESTS.includes(name),
  isConfiguration: (name) => CONFIGURATION.test(name),
  isTest: (path) => /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/.test(path),
  scan: scanPython,
  resolver: pythonResolver,
  packagesIn,
};
