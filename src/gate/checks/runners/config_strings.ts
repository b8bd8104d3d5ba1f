import { ANY, HERE, readSettings, type Setting } from "../../../graph/mod.ts";

/** The strings in a JavaScript or JSON configuration that are known without running it. Paths start at its folder. */
export function settingsIn(source: string): Setting[] {
  return readSettings(source, "config.js")
    .filter(({ value, isPattern }) => !isPattern && !value.includes(ANY))
    .map(({ keys, value }) => ({ keys, value: value.replace(`${HERE}/`, "").replace(HERE, ".") }));
}

/** The strings that stand under a key path which ends in these keys. */
export function settingsAt(settings: readonly Setting[], ...ending: readonly string[]): string[] {
  return settings.filter(({ keys }) => keys.slice(-ending.length).join() === ending.join()).map(({ value }) => value);
}
