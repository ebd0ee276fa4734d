"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function setUpSearch(search) {
  const cards = all(".card").map((card) => {
    const texts = all("h2, .news", card).map((part) => part.textContent);
    return { card, text: folded([card.dataset.keywords, ...texts].join(" ")) };
  });
  const update = () => {
    const words = folded(search.value).split(/\s+/).filter(Boolean);
    for (const { card, text } of cards) card.hidden = !words.every((word) => text.includes(word));
    const found = cards.filter(({ card }) => !card.hidden).length;
    byId("found").textContent = words.length ? `${found} of ${cards.length}` : "";
  };
  search.addEventListener("input", update);
  search.addEventListener("keydown", (event) => {
    if (event.key === "Enter") document.querySelector(".card:not([hidden]) a")?.click();
  });
  addEventListener("pageshow", update); // going back restores the field's text
}

function setUpTimeline() {
  const slider = byId("days");
  const days = all(".days > [data-rank]").sort((one, other) => one.dataset.rank - other.dataset.rank);
  const buttons = all("#tree button");
  let chosen = null;

  function showDays() {
    for (const entry of all(".entry")) {
      entry.hidden = chosen !== null && !entry.dataset.aspects.split(" ").includes(chosen.dataset.aspect);
    }
    const matching = days.filter((day) => day.querySelector(".entry:not([hidden])"));
    const shown = new Set(matching.slice(0, slider.valueAsNumber));
    for (const day of days) day.hidden = !shown.has(day);
    const count = matching.length;
    byId("shown").textContent = shown.size < count ? `top ${shown.size} of ${count}` : `all ${count}`;
    byId("nothing").hidden = count > 0;
  }

  function choose(button) {
    chosen = button;
    for (const other of buttons) other.setAttribute("aria-pressed", other === chosen);
    byId("filter").hidden = !chosen;
    if (chosen) {
      byId("filter-label").textContent = chosen.querySelector(".label").textContent;
      byId("filter-headline").textContent = chosen.dataset.headline && `“${chosen.dataset.headline}”`;
      byId("nothing").querySelector("span").textContent = chosen.dataset.aspect;
      chosen.parentElement.querySelector("details")?.setAttribute("open", "");
    }
    if (slider) showDays();
    document.dispatchEvent(new CustomEvent("aspect-chosen", { detail: chosen && Number(chosen.dataset.aspect) }));
  }

  for (const button of buttons) {
    button.addEventListener("click", (event) => {
      choose(button === chosen ? null : button);
      // A shorter timeline can end above the window. A click that the chart passes on must not move the page.
      if (event.isTrusted && byId("timeline").getBoundingClientRect().top < 0) byId("timeline").scrollIntoView();
    });
  }
  byId("clear").addEventListener("click", () => {
    choose(null);
    slider?.focus();
  });
  addEventListener("keydown", (event) => event.key === "Escape" && choose(null));
  slider?.addEventListener("input", showDays);
  if (slider) showDays();
  if (matchMedia("(width < 56rem)").matches) byId("tree")?.removeAttribute("open");
}

if (byId("search")) setUpSearch(byId("search"));
else setUpTimeline();
