// Sorts, filters and unfolds, and swaps in the state of the chosen device and size (see States.h).
// It computes and formats no figure.
"use strict";

const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

const state = byId("state");
const waiting = new Map(all("template").map((other) => [other.dataset.state, other.content]));
const view = { column: null, descending: true, pages: 1, revealed: null };

const rowsOf = (table) => [...table.tBodies];
const cell = (group, column) => group.rows[0].querySelector(`.${column}`);
const wordsOf = (text) => text.toLowerCase().split(/\s+/).filter(Boolean);

const collator = new Intl.Collator("en", { numeric: true });
const isText = (column) => column === "where" || column === "name";

function compareGroups(a, b) {
  const sign = view.descending ? -1 : 1;
  const [left, right] = [cell(a, view.column), cell(b, view.column)];
  if (isText(view.column)) return sign * collator.compare(left.textContent, right.textContent);
  const lacks = (item) => item.dataset.key === undefined;
  if (lacks(left) || lacks(right)) return lacks(left) - lacks(right);
  return sign * (left.dataset.key - right.dataset.key);
}

// Words may come from the place, the name or the verdict. A negative verdict is only found by its
// start, so that "worth offloading" does not find "not worth offloading".
function matches(group, words) {
  const names = `${cell(group, "where").textContent} ${cell(group, "name").textContent}`.toLowerCase();
  const verdict = wordsOf(cell(group, "verdict").textContent.replace("worth it in", "worth offloading it in"));
  const isNegative = verdict.includes("not") || verdict.includes("cannot");
  const mayName = !isNegative || words.some((word) => word.length > 1 && verdict[0].startsWith(word))
    || words.includes("not") || words.includes("cannot");
  return words.every((word) => names.includes(word) || (mayName && verdict.some((own) => own.startsWith(word))));
}

// Only rows that are shown are put in order, which keeps thousands of them quick.
function refreshTable() {
  const table = byId("table");
  if (!table) return;
  const words = wordsOf(byId("filter").value);
  const groups = rowsOf(table);
  const passing = groups.filter((group) => group === view.revealed
    || ((byId("inner").checked || !group.classList.contains("inner")) && (!words.length || matches(group, words))));
  const heading = view.column && table.tHead.querySelector(`.${view.column}`);
  if (heading) {
    for (const other of all("[aria-sort]", table)) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", view.descending ? "descending" : "ascending");
    passing.sort(compareGroups);
  }
  const limit = view.pages * table.dataset.first;
  const shown = new Set(passing.filter((group, at) => at < limit || group === view.revealed));
  for (const group of groups) group.hidden = !shown.has(group);
  if (heading) table.append(...shown);
  byId("shown").textContent = `${shown.size} of ${groups.length} shown`;
  byId("more").hidden = shown.size === passing.length;
}

// The source is written once, with the notes of every state.
function showNotes() {
  for (const note of all("[data-states]")) note.hidden = !note.dataset.states.split(" ").includes(state.dataset.state);
}

// A noscript element holds the page's own escaped markup, which the browser left as text.
function parse(noscript) {
  if (!noscript) return;
  noscript.outerHTML = noscript.textContent;
  showNotes();
}

function unfold(group, open) {
  const details = group.rows[1];
  parse(details.querySelector("noscript"));
  details.hidden = !open;
  group.querySelector("[aria-expanded]").setAttribute("aria-expanded", open);
}

function enterState() {
  for (const link of all("nav a")) link.hidden = !byId(link.hash.slice(1));
  view.revealed = null;
  showNotes();
  refreshTable();
  if (byId("table")?.tBodies.length === 1) unfold(byId("table").tBodies[0], true);
}

function chooseState() {
  const [size, device] = state.dataset.state.split("-");
  const chosen = `${byId("size")?.value ?? size}-${byId("device")?.value ?? device}`;
  const [filter, inner] = [byId("filter")?.value ?? "", byId("inner")?.checked ?? false];
  const left = new DocumentFragment();
  left.append(...state.childNodes);
  waiting.set(state.dataset.state, left);
  state.append(waiting.get(chosen));
  state.dataset.state = chosen;
  if (byId("table")) [byId("filter").value, byId("inner").checked] = [filter, inner];
  enterState();
}

function sortBy(button) {
  const isSorted = button.parentElement.hasAttribute("aria-sort");
  view.column = button.dataset.sort;
  view.descending = isSorted ? !view.descending : !isText(view.column);
  refreshTable();
}

// A link's target may lie in a folded file or a row that is filtered out.
function reveal(hash) {
  const id = hash.slice(1);
  if (!id) return;
  if (!byId(id)) parse(all("details > noscript").find((part) => part.textContent.includes(`id="${id}"`)));
  const target = byId(id);
  if (!target) return;
  target.closest("details")?.setAttribute("open", "");
  if (target.parentElement === byId("table")) {
    view.revealed = target;
    refreshTable();
    unfold(target, true);
  }
  target.scrollIntoView();
}

document.addEventListener("change", ({ target }) => { if (target.closest(".controls")) chooseState(); });
document.addEventListener("input", ({ target }) => {
  if (!target.closest(".filters")) return;
  view.revealed = null;
  refreshTable();
});
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href^='#']");
  if (link) {
    reveal(link.hash);
  } else if (target.matches("[data-sort]")) {
    sortBy(target);
  } else if (target.matches("[aria-expanded]")) {
    unfold(target.closest("tbody"), target.ariaExpanded !== "true");
  } else if (target.matches("#more")) {
    view.pages += 5;
    refreshTable();
  } else if (target.matches(".unfold")) {
    target.previousElementSibling.querySelector(".rest").hidden = false;
    target.remove();
  }
});
document.addEventListener("toggle", ({ target }) => parse(target.querySelector("noscript")), true);
window.addEventListener("hashchange", () => reveal(location.hash));
enterState();
reveal(location.hash);
