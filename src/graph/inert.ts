// Files that are in no cone unless code reads them.

import { extensionOf, folderOf, nameOf } from "../host/mod.ts";
import { anyOf, words } from "./names.ts";

const CI_DEFINITION = anyOf(
  /(^|\/)\.(github|gitea|forgejo)\/(workflows|actions)\//,
  /(^|\/)\.(circleci|buildkite|woodpecker|semaphore|teamcity|tekton|azure-pipelines|azuredevops|ci|gitlab\/ci)\//,
  /(^|\/)(CODEOWNERS|Jenkinsfile([.-][^/]*)?|[^/]*\.[Jj]enkinsfile|\.cirrus\.star)$/,
  /(^|\/)([^/]*\.gitlab-ci|\.?azure-pipelines[^/]*|bitbucket-pipelines|\.?buildkite|\.?appveyor|cloudbuild)\.ya?ml$/,
  /(^|\/)(\.travis|\.drone|\.cirrus|\.woodpecker|buildspec|codemagic|bitrise)\.ya?ml$/,
  /^\.gitlab\/.*\.ya?ml$/,
);
/** A GitHub action can live in any folder. It is also what some projects ship, so it is not inert. */
const ACTION = /(^|\/)action\.ya?ml$/;

const SETTINGS_FOLDER =
  /(^|\/)\.(github|gitlab|gitea|forgejo|vscode|idea|zed|fleet|devcontainer|claude|cursor|codex|gemini|changeset)\//;
const SETTINGS = words(`
  .gitignore .gitattributes .gitmodules .gitkeep .mailmap .git-blame-ignore-revs .editorconfig .DS_Store
  .cursorrules .cursorignore .mcp.json .gitpod.yml .readthedocs.yml .readthedocs.yaml .all-contributorsrc
  renovate.json renovate.json5 .renovaterc .renovaterc.json codecov.yml .codecov.yml .mergify.yml CITATION.cff
`);

const PROSE = words(".md .markdown .mdx .rst .adoc .asciidoc .rdoc");
/** Where Astro, Next.js and SvelteKit compile Markdown into a site's pages. */
const PAGE = /(^|\/)(src\/(content|pages|routes)\/.*\.mdx?|(app|pages)\/.*\.mdx)$/;
const NOTICE =
  /^((UN)?LICEN[CS]E|COPYING|COPYRIGHT|NOTICE|PATENTS|AUTHORS|CONTRIBUTORS|MAINTAINERS|README|CHANGE(S|LOG)|HISTORY|NEWS)([-_.][A-Z\d][\w.-]*?)?$/;
const PICTURES = words(".png .jpg .jpeg .gif .svg .webp .avif .ico .pdf .drawio .excalidraw");
const DOCS_FOLDER = /(^|\/)(docs?|documentation|screenshots)\//i;

/** Whether a file says what CI runs, or who must review it. */
export function isCiDefinition(path: string): boolean {
  return CI_DEFINITION.test(path) || ACTION.test(path);
}

/** Whether a file is Assay's own, a CI definition, or a setting of an editor or forge. */
export function isSetting(path: string): boolean {
  if (path === "assay.json" || path === "assay.observed") return true;
  return SETTINGS.has(nameOf(path)) || SETTINGS_FOLDER.test(path) || CI_DEFINITION.test(path);
}

/** Whether a file is prose, and no README, licence or change log. */
export function isDocument(path: string): boolean {
  const extension = extensionOf(path).toLowerCase();
  return PROSE.has(extension) && !NOTICE.test(nameOf(path).slice(0, -extension.length).toUpperCase());
}

/** Whether a file is prose, or a picture in a place where only prose would show it. */
export function isProse(path: string): boolean {
  const extension = extensionOf(path).toLowerCase();
  if (PROSE.has(extension)) return !PAGE.test(path) || !isDocument(path);
  if (PICTURES.has(extension)) return folderOf(path) === "." || DOCS_FOLDER.test(path);
  const name = nameOf(path);
  if (extension === ".txt") return NOTICE.test(name.slice(0, -extension.length).toUpperCase());
  return /^(\.\d+)?$/.test(extension) && NOTICE.test(name) || /^COPYING\.[A-Z]+$/.test(name);
}
