// Ranges of versions, as npm, Cargo, Python and Bundler write them. Only the numbers of a release are compared.

const BOUND = /(\^|~[>=]?|[<>!]=?|={1,3})?\s*v?(\d+(?:\.\d+)*)(\.[x*])?[\w.+*-]*/g;

/** Whether a range takes in a version. One that cannot be read, such as a tag or a revision, takes in any. */
export function admits(range: string, version: string): boolean {
  const numbers = /^v?(\d+(?:\.\d+)*)/.exec(version)?.[1]?.split(".").map(Number);
  return range.split("||").some((alternative) => {
    const bounds = alternative.replace(/(\S+) - (\S+)/, ">=$1 <=$2");
    if (!numbers || /[^\s,]/.test(bounds.replace(BOUND, ""))) return true;
    return bounds.matchAll(BOUND).every(([, operator = "=", bound = ""]) =>
      meets(numbers, operator, bound.split(".").map(Number))
    );
  });
}

function meets(version: readonly number[], operator: string, bound: readonly number[]): boolean {
  // Only as many numbers are compared as the bound has, so "1.2" stands for every 1.2.x.
  const order = bound.map((part, index) => (version[index] ?? 0) - part).find((difference) => difference !== 0) ?? 0;
  const sharing = (count: number): boolean =>
    order >= 0 && bound.slice(0, count).every((part, index) => part === (version[index] ?? 0));
  switch (operator) {
    case "^":
      return sharing(bound.findIndex((part) => part > 0) + 1 || bound.length);
    case "~":
      return sharing(2);
    case "~>":
    case "~=":
      return sharing(Math.max(1, bound.length - 1));
    case ">=":
      return order >= 0;
    case ">":
      return order > 0 || (order === 0 && version.slice(bound.length).some((part) => part > 0));
    case "<=":
      return order <= 0;
    case "<":
      return order < 0;
    case "!=":
      return order !== 0 || version.length > bound.length;
    default:
      return order === 0;
  }
}
