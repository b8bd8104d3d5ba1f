/** A column's name, less the letter case and spacing that change when a table is saved again. */
export function columnKey(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(/[\s_-]+/g, " ").trim();
}
