/** Text without the Markdown code fence around it, which comes along when it is copied from a chat. Lines keep their numbers. */
export function unfenced(text: string): string {
  const [, opening] = /^\s*(```\w*)[ \t]*[\r\n]/.exec(text) ?? [];
  const trimmed = text.trimEnd();
  return opening && trimmed.endsWith("```") ? trimmed.replace(opening, "").slice(0, -"```".length) : text;
}
