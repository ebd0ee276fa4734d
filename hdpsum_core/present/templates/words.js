"use strict";

// What both kinds of page share. The words of a text must be those that search_index.py finds.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const counted = (number, noun, plural = `${noun}s`) => `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;

const KEY_LETTERS = 2;

/** Whether a word that is typed also finds longer words that start so. A single letter does not. */
const isPrefix = (word) => [...word].length >= KEY_LETTERS;

/** The words of a text, in lower case and without accents. In a script without spaces, each character is one. */
function wordsOf(text) {
  const plain = text.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, "");
  const spaced = plain.replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu, " $& ");
  return spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
