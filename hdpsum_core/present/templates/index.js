"use strict";

// The index's search. A story is found if it has, for each word typed, a word that starts so.

const searchFiles = []; // each file puts itself here: for each card, a string such as " word:3 other:1"
const loading = new Map();
const search = byId("search");
const cards = all(".card").map((element, number) => {
  const link = element.querySelector("a");
  return { element, number, link, page: link.getAttribute("href"), title: wordsOf(link.textContent) };
});

const byStart = (one, other) => one.began.localeCompare(other.began);
const ORDERS = {
  largest: (one, other) => other.articles - one.articles,
  oldest: byStart,
  newest: (one, other) => byStart(other, one),
};

/** The stories that had news in the chosen year or month, in the chosen order. */
function browse(found) {
  const facts = ({ card }) => card.element.dataset;
  const inPeriod = found.filter((each) => facts(each).months.includes(byId("period").value));
  const order = ORDERS[byId("order").value];
  return order ? inPeriod.sort((one, other) => order(facts(one), facts(other))) : inPeriod;
}

/** The number of the file that has the words that start like this one. */
function fileOf(word) {
  const codes = [...word].slice(0, KEY_LETTERS).map((letter) => letter.codePointAt(0));
  return codes.reduce((sum, code) => sum + code) % Number(search.dataset.files);
}

function load(file) {
  if (!loading.has(file)) {
    const script = Object.assign(document.createElement("script"), { src: `search-${file}.js` });
    loading.set(file, new Promise((onload, onerror) => Object.assign(script, { onload, onerror })));
    document.head.append(script);
  }
  return loading.get(file);
}

/** For each card, how often its story uses words that start with this one. */
function usesOf(word) {
  const pattern = new RegExp(` ${word}${isPrefix(word) ? "[^:]*" : ""}:(\\d+)`, "gu"); // a word has only letters and digits
  const total = (counts) => [...counts.matchAll(pattern)].reduce((sum, match) => sum + Number(match[1]), 0);
  return searchFiles[fileOf(word)].map(total);
}

/** The stories that have all the words: first those whose titles do, then by their uses of the rarest word. */
function find(words) {
  const uses = words.map(usesOf);
  const scored = cards.map((card) => ({
    card,
    inTitle: words.every((word) => card.title.some((own) => own.startsWith(word))),
    mentions: Math.min(...uses.map((counts) => counts[card.number])),
  }));
  const found = scored.filter(({ inTitle, mentions }) => inTitle || mentions);
  return found.sort((one, other) => other.inTitle - one.inTitle || other.mentions - one.mentions);
}

function explanation(words, found) {
  const period = byId("period").value;
  if (!words.length && !period) return "";
  if (found.length) return `${found.length.toLocaleString("en")} of ${counted(cards.length, "story", "stories")}`;
  if (period) return `No such story had news in ${period}.`;
  const missing = words.filter((word) => !usesOf(word).some(Boolean));
  const cause = missing.length ? `No story mentions “${missing.join("” or “")}”.` : "No story has all these words.";
  return `${cause} The search covers timelines, updates, their sources' titles and sub-stories, but not whole articles.`;
}

async function showResults() {
  const typed = search.value;
  const words = [...new Set(wordsOf(typed))];
  try {
    await Promise.all(words.map((word) => load(fileOf(word))));
  } catch {
    byId("found").textContent = "The search needs the report's search-*.js files, and one is missing.";
    return;
  }
  if (typed !== search.value) return; // a later keystroke has taken over
  const found = browse(words.length ? find(words) : cards.map((card) => ({ card, inTitle: true })));
  for (const { card, inTitle, mentions } of found) {
    const hits = card.element.querySelector(".hits");
    hits.hidden = inTitle;
    hits.textContent = inTitle ? "" : `“${typed.trim()}”: ${counted(mentions, "mention")}`;
    card.link.href = inTitle ? card.page : `${card.page}#${new URLSearchParams({ q: typed.trim() })}`;
  }
  document.querySelector(".cards").replaceChildren(...found.map(({ card }) => card.element));
  byId("found").textContent = explanation(words, found);
}

async function followAddress() {
  const typed = new URLSearchParams(location.hash.slice(1)).get("q");
  if (typed === null || typed === search.value) return;
  search.value = typed;
  await showResults();
  byId("stories").scrollIntoView();
}

search.addEventListener("input", () => {
  history.replaceState(null, "", `#${new URLSearchParams({ q: search.value })}`);
  showResults();
});
search.addEventListener("keydown", async (event) => {
  if (event.key !== "Enter") return;
  await showResults();
  document.querySelector(".card a")?.click();
});
for (const id of ["order", "period"]) byId(id).addEventListener("change", showResults);
addEventListener("hashchange", followAddress);
followAddress();
