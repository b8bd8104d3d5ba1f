import type { Ecosystem, Package, Proposal } from "./package.ts";

/** Ruby projects: RSpec, and RuboCop where it is configured. */
export const rspec: Ecosystem = {
  manifests: ["Gemfile", ".rspec"],
  detect(pkg) {
    const lint: Proposal = { tool: "rubocop", predicate: "lint-clean", run: [...bundlerOf(pkg), "rubocop"] };
    return [rspecTest(pkg), ...pkg.has(".rubocop.yml") ? [lint] : []];
  },
};

/** The check for a project that runs `rspec`. */
export function rspecTest(pkg: Package): Proposal {
  const folder = /--default-path[= ](\S+)/.exec(pkg.text(".rspec"))?.[1] ?? "spec";
  const flags = ["--no-fail-fast", "--format=progress", "--format=json", "--out={report}"];
  return {
    tool: "rspec",
    predicate: "tests-pass",
    run: [...bundlerOf(pkg), "rspec", ...flags, "{tests}"],
    report: "rspec-json",
    tests: [`${folder}/**/*_spec.rb`],
  };
}

function bundlerOf(pkg: Package): string[] {
  return [pkg, ...pkg.above()].some((at) => at.has("Gemfile")) ? ["bundle", "exec"] : [];
}
