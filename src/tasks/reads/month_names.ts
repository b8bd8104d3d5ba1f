/** For each month, a pattern for its English names and their short forms, then its names in six other languages. */
const MONTHS = [
  "jan(?:uary)?|januar|jänner|janvier|enero|gennaio|janeiro|januari",
  "feb(?:ruary)?|februar|f[ée]vrier|febrero|febbraio|fevereiro|februari",
  "mar(?:ch)?|m(?:ä|ae)rz|mars|marzo|março|maart",
  "apr(?:il)?|avril|abril|aprile",
  "may|mai|mayo|maggio|maio|mei",
  "june?|juni|juin|junio|giugno|junho",
  "july?|juli|juillet|julio|luglio|julho",
  "aug(?:ust)?|ao[ûu]t|agosto|augustus",
  "sep(?:t|tember)?|septembre|septiembre|settembre|setembro",
  "oct(?:ober)?|oktober|octobre|octubre|ottobre|outubro",
  "nov(?:ember)?|novembre|noviembre|novembro",
  "dec(?:ember)?|dezember|d[ée]cembre|diciembre|dicembre|dezembro",
];

/** A pattern for the name of any month, in lower case. */
export const MONTH_NAME: string = `(?:${MONTHS.join("|")})`;

const WHOLE_NAMES = MONTHS.map((names) => new RegExp(`^(?:${names})$`));
const AS_A_WORD = new RegExp(String.raw`(?<!\p{L})${MONTH_NAME}(?!\p{L})`, "u");

/** The number, from 1, of the month that has this name. */
export function monthNamed(name: string): number {
  return WHOLE_NAMES.findIndex((names) => names.test(name)) + 1;
}

/** Whether lower-case text holds the name of a month. */
export function namesMonth(text: string): boolean {
  return AS_A_WORD.test(text);
}
