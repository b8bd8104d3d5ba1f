import { safe } from "../style.ts";

/** Markup that Assay wrote. Any other value that goes into a page is escaped as text. */
export class Html {
  constructor(readonly source: string) {}
}

/** What can fill a gap in a template. Nothing is written for false, null and undefined. */
export type Content = Html | string | number | false | null | undefined | readonly Content[];

/** Fills a template, and escapes all but markup. A line break in the template, with its indentation, is one space. */
export function markup(template: TemplateStringsArray, ...gaps: readonly Content[]): Html {
  return new Html(template.map((part, index) => part.replace(/\n\s*/g, " ") + sourceOf(gaps[index])).join(""));
}

/** Puts something between items. */
export function joined(items: readonly Content[], separator: Content): Content[] {
  return items.flatMap((item, index) => index === 0 ? [item] : [separator, item]);
}

/** Text whose tabs and line breaks are its layout, such as code or a tool's output. */
export function preformatted(text: string): Content[] {
  return text.split(/(\t|\r?\n)/).map((part, index) => index % 2 === 0 ? part : new Html(part));
}

function sourceOf(content: Content): string {
  if (content instanceof Html) return content.source;
  if (typeof content === "object") return content?.map(sourceOf).join("") ?? "";
  if (content === false || content === undefined) return "";
  return safe(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
