// Reads numbers as people write them: `1,234.50`, `1.234,50 €`, `(12.00)`, `1 234`.

/** The marks that can stand before a number's fraction. */
export const DECIMAL_MARKS = [".", ","] as const;
/** A decimal point, or a decimal comma. */
export type DecimalMark = typeof DECIMAL_MARKS[number];

/** What a text is worth under each decimal mark. Undefined where it is no number under that mark. */
export type Amount = Readonly<Record<DecimalMark, number | undefined>>;

const UNIT =
  /(?:\b(?:US|[ACR]))?\p{Sc}|%|(?<!\p{L})(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|CNY|SEK|NOK|DKK|PLN|kr\.?)(?!\p{L})/gu;
const SPELLING = {
  ".": /^(\d*|[1-9]\d{0,2}(?:(?:[, '’]\d{3})+|(?:,\d\d)+,\d{3}))(?:\.(\d*))?(e[+-]?\d+)?$/i,
  ",": /^(\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,(\d*))?(e[+-]?\d+)?$/i,
};

/** Reads a number with its sign, grouping and currency. */
export function amountOf(text: string): Amount {
  const bare = text.normalize("NFKC").replace(/^'|^="(.*)"$/, "$1").replace(UNIT, "").replace(/[−–]/g, "-").trim();
  const negated = /^-(.*)$|^(.*)-$|^\((.*)\)$/.exec(bare)?.slice(1).join("");
  const digits = (negated ?? bare.replace(/^\+/, "")).trim();
  const valueUnder = (mark: DecimalMark): number | undefined => {
    const [, whole = "", fraction = "", exponent = ""] = SPELLING[mark].exec(digits) ?? [];
    const value = Number(`${whole.replace(/\D/g, "")}.${fraction}${exponent}`);
    if (!Number.isFinite(value)) return undefined;
    return negated === undefined ? value : -value;
  };
  return { ".": valueUnder("."), ",": valueUnder(",") };
}

/** Whether a text is a number under either mark. */
export function isAmount(amount: Amount): boolean {
  return (amount["."] ?? amount[","]) !== undefined;
}

/** The one mark under which all of these are numbers, if there is just one. */
export function markOf(amounts: readonly Amount[]): DecimalMark | undefined {
  const fitting = DECIMAL_MARKS.filter((mark) => amounts.every((amount) => amount[mark] !== undefined));
  return fitting.length === 1 ? fitting[0] : undefined;
}
