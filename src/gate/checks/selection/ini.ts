// The INI files of Python's tools.

/** The text of a section. Undefined if there is none of this name. */
export function iniSection(text: string, name: string): string | undefined {
  return text.split(/^\[/m).slice(1).find((section) => section.startsWith(`${name}]`));
}

/** A value goes on over the indented and blank lines that follow it. */
export function iniValue(text: string, section: string, key: string): string | undefined {
  const body = iniSection(text, section)?.replaceAll("\r", "").replace(/^\s*[#;].*\n/gm, "");
  return new RegExp(`^${key}[ \\t]*[=:](.*(?:\\n+[ \\t].*)*)`, "m").exec(body ?? "")?.[1];
}
