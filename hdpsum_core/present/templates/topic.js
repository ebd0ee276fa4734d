"use strict";

// A story's timeline shows what the page's address asks for, so that every view can be copied and gone back to:
//   #story=12&from=2008-09-01&until=2008-09-30&q=barclays&days=10&at=2008-09-15
// `at` is the day or section to scroll to, and may stand alone, as in #2008-09-15.

const FILTERS = ["story", "from", "until", "q"];
const KEYS = [...FILTERS, "days", "at"];
const FILTERED_DAYS = 31; // a filtered view shows this many days at least, so a month is whole
const form = byId("controls");
const list = document.querySelector(".days");
const days = all(".day").map((element) => ({
  element,
  date: element.id,
  place: Number(element.dataset.place),
  update: element.querySelector(".update"),
  items: all(".item", element).map((item) => ({
    element: item,
    aspects: item.dataset.aspects.split(" "),
    last: item.parentElement.dataset.last ?? element.id, // an update stands for all the days of its epoch
    isEntry: item.matches(".entry"),
    isHeadline: item.matches(".article"),
  })),
}));
const labels = new Map(all(".lane").map((lane) => [lane.dataset.aspect, lane.querySelector(".label").textContent]));
let lastControl = null;

const isDate = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));
const spelled = (date) => new Date(date).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });

/** The keys that an address sets. */
function parse(hash) {
  const text = hash.slice(1);
  return text.includes("=") ? Object.fromEntries(new URLSearchParams(text)) : { at: text };
}

/** The view in the page's address, less any value that makes no sense here. */
function currentView() {
  const view = parse(location.hash);
  for (const end of ["from", "until"]) if (!isDate(view[end])) delete view[end];
  if (!labels.has(view.story)) delete view.story;
  if (!(view.days >= 1)) delete view.days;
  // A later run may have dropped the day that an old address names.
  if (isDate(view.at)) view.at = (days.find((day) => day.date >= view.at) ?? days.at(-1))?.date;
  return view;
}

function addressOf(view) {
  const pairs = KEYS.filter((key) => view[key]).map((key) => [key, view[key]]);
  return pairs.length === 1 && view.at ? `#${view.at}` : `#${new URLSearchParams(pairs)}`;
}

function lastDayOf(month) {
  const [year, number] = month.split("-").map(Number);
  return `${month}-${new Date(Date.UTC(year, number, 0)).getUTCDate()}`;
}

/** The words of a sentence, its source and its sub-stories, each between spaces. */
function wordsIn(item) {
  if (!item.words) {
    const texts = [...item.element.children].map((part) => part.textContent);
    const names = item.aspects.map((aspect) => labels.get(aspect));
    item.words = ` ${wordsOf([...texts, ...names].join(" ")).join(" ")} `;
  }
  return item.words;
}

/** The sentences and headlines that pass a view's filters. If none has all the words sought, those with any do. */
function matchingItems(view) {
  const words = wordsOf(view.q ?? "");
  const passes = (day, item) =>
    (view.story ? item.aspects.includes(view.story) : !item.isHeadline || words.length) &&
    (!view.from || item.last >= view.from) &&
    (!view.until || day.date <= view.until);
  const items = days.flatMap((day) => day.items.filter((item) => passes(day, item)));
  if (!words.length) return new Set(items);
  const has = (item) => (word) => wordsIn(item).includes(isPrefix(word) ? ` ${word}` : ` ${word} `);
  const withAll = items.filter((item) => words.every(has(item)));
  return new Set(withAll.length ? withAll : items.filter((item) => words.some(has(item))));
}

/** A line that stands for a run of days that are not shown, and opens them. */
function gap(hidden) {
  const range = { from: hidden[0].date, until: hidden.at(-1).date, days: hidden.length };
  const link = Object.assign(document.createElement("a"), { href: addressOf(range) });
  link.textContent = `${counted(hidden.length, "more day")} with news`;
  const line = Object.assign(document.createElement("li"), { className: "gap" });
  line.append(link);
  return line;
}

function showDays(view) {
  const items = matchingItems(view);
  const matching = days.filter((day) => day.items.some((item) => items.has(item)));
  const entryDays = matching.filter((day) => day.items.some((item) => item.isEntry && items.has(item)));
  const isFiltered = FILTERS.some((key) => view[key]);
  const usual = isFiltered || !entryDays.length ? Math.max(entryDays.length, FILTERED_DAYS) : entryDays.length;
  const best = matching.toSorted((one, other) => one.place - other.place).slice(0, view.days ?? usual);
  const [isMatching, isBest] = [new Set(matching), new Set(best)];

  for (const line of all(".gap")) line.remove();
  let hidden = [];
  for (const day of days) {
    const isTarget = day.date === view.at; // the day that a link names is shown whatever the filters
    day.element.hidden = !isBest.has(day) && !isTarget;
    day.element.classList.toggle("target", isTarget);
    if (day.element.hidden) {
      if (isMatching.has(day)) hidden.push(day);
      continue;
    }
    if (hidden.length) day.element.before(gap(hidden));
    hidden = [];
    showItems(day, isMatching.has(day) ? items : new Set(day.items), isFiltered || isTarget);
  }
  if (hidden.length) list.append(gap(hidden));
  list.classList.add("ready");
  return { shown: best.length, total: matching.length };
}

/** Under an entry, the update starts folded unless the reader is looking closely. */
function showItems(day, items, isClose) {
  for (const item of day.items) item.element.hidden = !items.has(item);
  if (!day.update) return;
  const hasEntry = day.items.some((item) => item.isEntry && items.has(item));
  day.update.hidden = !day.update.querySelector(".item:not([hidden])");
  day.update.open = isClose || !hasEntry;
  day.update.classList.toggle("alone", !hasEntry);
  // Neighbouring sentences of one article share its line.
  const sources = all(".item:not([hidden]) cite", day.update);
  sources.forEach((source, index) => (source.hidden = source.innerHTML === sources[index + 1]?.innerHTML));
}

function spelledRange({ from, until }) {
  if (from && until) return from === until ? spelled(from) : `${spelled(from)} to ${spelled(until)}`;
  return (from && `From ${spelled(from)}`) || (until && `Until ${spelled(until)}`);
}

function describe(view, { shown, total }) {
  const filters = [labels.get(view.story), view.q && `“${view.q}”`, spelledRange(view)];
  byId("filter-label").textContent = filters.filter(Boolean).join(" · ");
  const ofAll = counted(total, "day");
  const count = shown < total ? `The ${shown} most important of ${ofAll} with news` : `${ofAll} with news`;
  byId("shown").textContent = total ? count : "No day has such news.";
  byId("clear").hidden = !filters.some(Boolean) && !view.days;
}

function fillControls(view, { shown, total }) {
  const month = view.from?.slice(0, 7);
  const isMonth = month && view.from === `${month}-01` && view.until === lastDayOf(month);
  const values = { month: isMonth ? month : "", from: view.from, until: view.until, q: view.q, days: shown };
  form.elements.days.max = total;
  for (const control of form.elements) {
    if (control !== lastControl) control.value = values[control.name] ?? ""; // never disturb the typing
  }
  for (const lane of all(".lane")) lane.setAttribute("aria-current", lane.dataset.aspect === view.story);
}

function show() {
  if (!form) return;
  const view = currentView();
  const counts = showDays(view);
  describe(view, counts);
  fillControls(view, counts);
}

/** Bring into view what the address names or, if it only filters, the timeline. */
function scrollToView() {
  const view = currentView();
  if (view.at && byId(view.at)) reveal(byId(view.at));
  else if (location.hash.includes("=")) reveal(byId("timeline"));
}

/** The keyboard goes on from there too. */
function reveal(target) {
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

/** Change some keys of the view. A run of changes by one control is one step of the history. */
function change(keys, control = null) {
  const address = addressOf({ ...currentView(), at: "", ...keys });
  const isSameStep = (control && control === lastControl) || address === (location.hash || "#");
  history[isSameStep ? "replaceState" : "pushState"]({ isVisited: true }, "", address);
  lastControl = control;
  show();
}

/** Show a new address. On going back, the browser itself restores the reader's place. */
function followAddress() {
  lastControl = null;
  show();
  if (!history.state?.isVisited) scrollToView();
  history.replaceState({ isVisited: true }, "");
}

// A link within the page changes only the keys that it names.
addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const keys = parse(link.hash);
  // A sub-story opens on its whole timeline, which other filters might leave empty.
  change(keys.story ? { from: "", until: "", q: "", days: "", ...keys } : keys);
  reveal(byId(keys.at ?? "timeline"));
});
form?.addEventListener("input", ({ target: control }) => {
  const { name, value } = control;
  if (name === "month") change({ from: value && `${value}-01`, until: value && lastDayOf(value), days: "" });
  else change({ days: "", [name]: value }, control);
});
form?.addEventListener("submit", (event) => event.preventDefault());
addEventListener("keydown", (event) => event.key === "Escape" && form && change(parse(byId("clear").hash)));
addEventListener("popstate", followAddress);
followAddress();
