// Counts tokens without a tokenizer, whose vocabulary would take longer to load than a command takes to run.
// Text is cut where cl100k cuts it. No token spans two pieces, so each piece can be priced alone.

import { encodeText } from "../host/mod.ts";

const PIECES =
  /'(?:[stmd]|re|ve|ll)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]|\s+(?!\S)|\s+/gu;

/** Words that are one token, alone or after a space. */
const COMMON_WORDS = new Set(
  `about after again also another before being between both build cannot change changed check class client code command
  common config const could data default depends does each error every expected export false field file files first found
  from function have import index input into kind line lines main method model module modules more must name never none
  number object offset only options other output package path pattern pointer present public request response result
  return server should since some source state string such test tests than that their them then there these they this
  those through true type under used user utils value version were what when where which while will with without would
  your`.split(/\s+/),
);

/** For each letter from a to z, those that often follow it in English and in code. */
const FOLLOWERS =
  `bcdgilmnprstuvy aeilorsuy acehiklortu aeiorsu acdeflmnprstvwx aefilortu aehilnru aeiot abcdeflmnoprstvz
  eos ei adeilostuy abeimopu acdefgiostu bcdfgilmnoprstuvw aeiloprtu u acdegimnorstuvy acehiopstuy aehiorstuy
  abceilmnprst aeio aehior pt ps e`.split(/\s+/);

/** Runs of punctuation that are one token. */
const CLUSTERS = /":"|","|":|,"|\{"|"\}|\(\)|\);|=>|\.\.\/|\.\/|:\/\/|\/\/|--|\*\*|##|__|./gs;

/** An upper estimate of the cl100k tokens in a text. It is no strict bound for a few words, whose errors cannot cancel. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const [piece] of text.matchAll(PIECES)) tokens += pieceCost(piece);
  return text === "" ? 0 : Math.ceil(tokens + Math.min(tokens / 2, Math.sqrt(tokens)));
}

function pieceCost(piece: string): number {
  if (/[^ -~\t\r\n]/.test(piece)) return [...piece].reduce((sum, character) => sum + characterCost(character), 0);
  if (/^\d/.test(piece)) return 1;
  if (piece.trim() === "") return whiteSpaceCost(piece);
  const letters = piece.search(/[a-z]/i);
  if (letters < 0) return piece.trim().match(CLUSTERS)!.length + Math.max(0, piece.length - piece.trimEnd().length - 2);
  const humps = piece.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g)!;
  // Many short camel-case parts are a sign of random letters, as in base64, which take more tokens than words do.
  const jumble = humps.length > 1 ? humps.filter((hump) => hump.length <= 2).length * 0.3 : 0;
  return humps.reduce((sum, hump) => sum + wordCost(hump), leadCost(piece.slice(0, letters)) + jumble);
}

function whiteSpaceCost(piece: string): number {
  return piece.match(/ {1,32}\n?|\t{1,8}|\r\n|\n{1,4}|./gs)!.length;
}

/** A space joins the word after it, and some marks often do. */
function leadCost(mark: string): number {
  if (mark === "" || mark === " ") return 0;
  return "._/-(".includes(mark) ? 0.5 : 1;
}

/** A word breaks where its letters seldom meet, and otherwise every few letters. */
function wordCost(word: string): number {
  const lower = word.toLowerCase();
  if (word.length === 1 || COMMON_WORDS.has(word)) return 1;
  let rarePairs = 0;
  for (let at = 1; at < lower.length; at++) {
    if (!FOLLOWERS[lower.charCodeAt(at - 1) - 97]!.includes(lower[at]!)) rarePairs++;
  }
  const perLetter = word === word.toUpperCase() ? 0.25 : 0.2;
  // Beyond the length of most words, letters are seldom one word.
  const excess = Math.max(0, word.length - 9) * 0.35;
  // Few English words end so, and the vocabulary knows other languages less well.
  const foreign = /...[aiou]$/.test(word) ? 1.3 : 0;
  return Math.max(1, word.length * perLetter + rarePairs * 0.7 + excess + foreign);
}

/** At worst each byte of UTF-8 is a token. The scripts that the vocabulary knows best cost less. */
function characterCost(character: string): number {
  if (/[a-z ]/.test(character)) return 0.6;
  if (/[а-я]/.test(character)) return 0.7;
  if (/[\u3041-\u30ff]/.test(character)) return 1.5;
  if (/[\u4e00-\u9fff\uac00-\ud7a3]/.test(character)) return 2.6;
  return encodeText(character).length;
}
