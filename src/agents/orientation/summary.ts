// Turns the prose of a README, a manifest or a doc comment into one plain sentence, if it says anything.

import { anyOf } from "../../graph/mod.ts";

const MOST_CHARACTERS = 140;

const LEAD_IN = /^This (?:package|module|crate|library|folder|directory) (?:provides|contains) (.)/;

/** Licences, what generators and templates leave, and pointers to elsewhere. */
const BOILERPLATE = anyOf(
  /copyright|\(c\)|©|spdx-|licensed under|all rights reserved|\b(mit|bsd|apache|gpl)\b.*licen[cs]e|permission is hereby/,
  /do not (edit|modify)|(auto|automatically|code|was|is)[- ]?generated|generated (by|with|from|using)|created (by|on|with)/,
  /this template|bootstrapped with|getting started|your description|(short|brief) description|description (goes )?here/,
  /^(todo|fixme|tbd|wip|note|warning|important|deprecated)\b|lorem ipsum|write a (short|longer)/,
  /^(see|please|check out|refer to|read the|for (more|details|documentation)|visit|run|install|to \w+)\b/,
  /^(module (dependencies|exports)|expose\b|(eslint|prettier|biome|deno|jshint|pylint|flake8|ruff|rubocop)[-: ])/,
  /\b(excited|pleased|happy|proud) to\b|^welcome\b|^thank|\bsponsor/,
  /^this (module|file) is browser compatible|^(source code|documentation|docs|homepage|website)\s*:/,
);

/** The first sentence of the first paragraph of prose that is not boilerplate. Only the opening is looked at. */
export function summaryOf(prose: string, name: string): string | undefined {
  const paragraphs = withoutBlocks(prose).split(/\n\s*\n/).map(plain).filter(Boolean).slice(0, 3);
  return paragraphs.map(firstSentence).find((sentence) => saysSomething(sentence, name));
}

/** A README up to its first section, in which it would turn to installation or use. */
export function introductionOf(readme: string): string {
  const text = readme.replace(/^---\n[^]*?\n---\n/, "");
  const section = /^(#+ +|(?=.*\n[-=~]{3}))(install|usage|setup|getting started|licen[cs]e|contribut|requirements)/im;
  return text.slice(0, section.exec(text)?.index);
}

/** Drops what is no prose: code, comments, headings, tables, lists, directives and a doc comment's tags. */
function withoutBlocks(text: string): string {
  return text
    .replace(/^ *(```|~~~)[^]*?(?:^ *\1|(?![^]))/gm, "\n")
    .replace(/<!--[^]*?(?:-->|$)|<(h\d|pre|style)\b[^]*?(?:<\/\1>|$)/g, "\n")
    .replace(/^.*\n[-=~^]{3,} *$/gm, "")
    .replace(/^ *(#|\||[-*+] |\d+\. |\.\. |:\w+:|@\w|\[[^\]\n]+\]:|> *\[!).*(\n +\S.*)*/gm, "");
}

/** A paragraph without its markup. A row of badges and links leaves nothing. */
function plain(paragraph: string): string {
  const text = paragraph.replace(/!\[[^\][]*\][([][^)\]]*[)\]]/g, "");
  if (!/\p{L}{2}/u.test(text.replace(/\[[^\][]*\][([][^)\]]*[)\]]|<a\b[^]*?<\/a>|<[^<>]*>/g, ""))) return "";
  return text
    .replace(/\[([^\][]*)\](\([^()]*\)|\[[^\][]*\])?/g, "$1")
    .replace(/\{@\w+ +(?:[^\s{}]+[ |]+)?([^{}]*)\}/g, "$1")
    .replace(/ ?<[^<>]*>`_+|<\/?[a-z][^<>]*>|:\w+:(?=`)|[`*]|^ *>|\p{Extended_Pictographic}\ufe0f?/gmu, "")
    .replace(/(?<!\w)_([^_\n]+)_(?!\w)/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
}

function firstSentence(paragraph: string): string {
  const end = /(?<!\b(?:e\.g|i\.e|etc|vs|[A-Z]))[.!?](?= |$)|[。！]/.exec(paragraph)?.index;
  const sentence = paragraph.slice(0, end).replace(/[:,; ]+$/, "")
    .replace(LEAD_IN, (_, first: string) => first.toUpperCase());
  if (sentence.length <= MOST_CHARACTERS) return sentence;
  return `${sentence.slice(0, MOST_CHARACTERS).replace(/[,;:]? \S*$/, "").toWellFormed()}…`;
}

/** "The cart package" says nothing that the name does not. */
function saysSomething(sentence: string, name: string): boolean {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const known = new Set([...wordsOf(name), "the", "a", "this", "is", "for", "package", "module", "crate", "library"]);
  const news = wordsOf(sentence).filter((word) => !known.has(word));
  return news.join("").length >= 6 && wordsOf(sentence).length + Number(/[^ -~]/.test(sentence)) > 1 &&
    !BOILERPLATE.test(sentence.toLowerCase());
}
