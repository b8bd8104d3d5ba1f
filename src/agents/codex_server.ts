// The table of Codex's config.toml that starts the server. Codex gives a server eleven variables and those that the
// table names, with no wildcards. A check that lacks one fails, and its failure is signed.

import { words } from "../graph/mod.ts";
import { parseToml } from "../host/libraries/toml.ts";
import { AssayError, isRecord, sortedSet } from "../host/mod.ts";
import { appended } from "./add_settings.ts";
import { KEY_VARIABLES, type Launch, serverWords } from "./settings.ts";

/** Where Codex keeps a project's settings. */
export const CODEX_CONFIG = ".codex/config.toml";

/** Where toolchains are, what they build with, and how they reach their packages. */
const TOOLCHAIN_VARIABLES = words(`
  CI XDG_CACHE_HOME XDG_DATA_HOME XDG_RUNTIME_DIR LOCALAPPDATA DOCKER_HOST ASDF_DATA_DIR MISE_DATA_DIR
  HTTP_PROXY HTTPS_PROXY NO_PROXY http_proxy https_proxy no_proxy SSL_CERT_FILE SSL_CERT_DIR
  VIRTUAL_ENV CONDA_PREFIX CONDA_DEFAULT_ENV PYTHONPATH PYTHONHOME PYENV_ROOT PYENV_VERSION UV_PROJECT_ENVIRONMENT
  UV_CACHE_DIR UV_PYTHON DJANGO_SETTINGS_MODULE
  DENO_DIR DENO_CERT NODE_ENV NODE_PATH NODE_EXTRA_CA_CERTS NPM_CONFIG_REGISTRY COREPACK_HOME PNPM_HOME VOLTA_HOME
  JAVA_HOME JAVA_OPTS JAVA_TOOL_OPTIONS MAVEN_HOME MAVEN_OPTS GRADLE_USER_HOME GRADLE_OPTS ANDROID_HOME
  GOROOT GOPATH GOCACHE GOMODCACHE GOPROXY GOPRIVATE GOTOOLCHAIN CGO_ENABLED
  CARGO_HOME CARGO_TARGET_DIR RUSTUP_HOME RUSTUP_TOOLCHAIN RUSTFLAGS
  GEM_HOME GEM_PATH BUNDLE_PATH BUNDLE_GEMFILE RBENV_VERSION DOTNET_ROOT
  CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CPATH LIBRARY_PATH LD_LIBRARY_PATH PKG_CONFIG_PATH CMAKE_PREFIX_PATH SDKROOT
`);

/** Nothing else tells a server that Codex has started it. */
const AGENT_MARK = 'env = { AI_AGENT = "codex" }';

const VARIABLES_OF_TABLE = /(?<=^\[mcp_servers\.assay\](?:\r?\n(?!\[).*)*\r?\n)env_vars = \[[\s\w",]*\]/m;

/** A config.toml that starts the server, and passes it `own`, the project's variables, as well as the usual ones. */
export function withCodexServer(text: string, launch: Launch, own: readonly string[]): string {
  const wanted = [...KEY_VARIABLES, ...TOOLCHAIN_VARIABLES, ...own];
  try {
    const { mcp_servers: servers } = parseToml(text);
    const table = isRecord(servers) ? servers.assay : undefined;
    const edited = isRecord(table) ? withVariables(text, table, wanted) : appended(text, tableFor(launch, wanted));
    parseToml(edited);
    return edited;
  } catch {
    throw new AssayError(`${CODEX_CONFIG} is not TOML to which [mcp_servers.assay] can be added`, "correct it");
  }
}

/** By default a server has ten seconds to start, too few to fetch the SDK, and a call has one minute. */
function tableFor(launch: Launch, variables: readonly string[]): string {
  const [command, ...args] = serverWords(launch);
  return `[mcp_servers.assay]
command = ${JSON.stringify(command)}
args = ${listOf(args)}
env_vars = ${listOf(sortedSet(variables))}
${AGENT_MARK}
startup_timeout_sec = 120
tool_timeout_sec = 3600
`;
}

function withVariables(text: string, table: Record<string, unknown>, wanted: readonly string[]): string {
  const named: string[] = Array.isArray(table.env_vars) ? table.env_vars : [];
  if (wanted.every((name) => named.includes(name))) return text;
  const lines = [`env_vars = ${listOf(sortedSet([...named, ...wanted]))}`, ...table.env ? [] : [AGENT_MARK]];
  return text.replace(VARIABLES_OF_TABLE, () => lines.join(text.includes("\r\n") ? "\r\n" : "\n"));
}

function listOf(items: readonly string[]): string {
  return `[${items.map((item) => JSON.stringify(item)).join(", ")}]`;
}
