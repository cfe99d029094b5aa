// Sorts, filters and unfolds, and swaps in figures that the C++ model computed (see FigureData.cpp).
"use strict";

const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const data = JSON.parse(byId("data").textContent);

const FIRST_FIGURE = 2; // The columns before it are the place and the function.
const FIGURES = 7;
const table = byId("table");
const groups = table ? [...table.tBodies] : [];
const pageSize = table ? Number(table.dataset.first) : 0;
const view = { column: null, descending: false, limit: pageSize, revealed: null };

const device = () => Math.max(byId("device").selectedIndex, 0);
const size = () => data.sizes[byId("size-name").selectedIndex];
const step = () => Number(byId("size").value);
const resized = () => size() !== undefined && step() !== size().analysed;
const regionOf = (row) => data.regions[row.dataset.region];

// The row at the slider's size, if the region has one.
function resizedFigures(region) {
  const follows = resized() && region.size === size().name;
  return follows ? region.devices[device()].steps?.[step()] : undefined;
}

const figuresOf = (region) => resizedFigures(region) ?? region.devices[device()].row;

function fillRow(row) {
  const figures = figuresOf(regionOf(row));
  for (let at = 0; at < FIGURES; ++at) {
    const isFormula = figures[FIGURES + 1 + at] === null && figures[at].endsWith(" bytes");
    const text = document.createElement("span");
    text.textContent = figures[at];
    text.className = at === FIGURES - 1 ? figures[FIGURES] : isFormula ? "code" : "";
    (row.cells[FIRST_FIGURE + at] ?? row.insertCell()).replaceChildren(text);
  }
  row.classList.toggle("stale", resized() && !resizedFigures(regionOf(row)));
}

// Shows the blocks of the chosen device, and marks the chosen size on the curves.
function showChoice(root) {
  for (const block of all("[data-device]", root)) block.hidden = Number(block.dataset.device) !== device();
  const chosen = resized() ? size().steps[step()] : null;
  for (const dot of all("[data-step]", root)) dot.classList.toggle("chosen", dot.dataset.step === chosen);
}

const collator = new Intl.Collator("en", { numeric: true });

function compareGroups(a, b) {
  const sign = view.descending ? -1 : 1;
  if (view.column < FIRST_FIGURE) {
    const text = (group) => group.rows[0].cells[view.column].textContent;
    return sign * collator.compare(text(a), text(b));
  }
  const key = (group) => figuresOf(regionOf(group.rows[0]))[FIGURES + 1 + view.column - FIRST_FIGURE];
  if (key(a) === null || key(b) === null) return (key(a) === null) - (key(b) === null);
  return sign * (key(a) - key(b));
}

function passesFilter(group, words) {
  if (group.classList.contains("inner") && !byId("inner").checked) return false;
  if (words.length === 0) return true;
  const row = group.rows[0];
  const verdict = figuresOf(regionOf(row))[FIGURES - 1];
  const text = `${row.cells[0].textContent} ${row.cells[1].textContent} ${verdict}`.toLowerCase();
  return words.every((word) => text.includes(word));
}

// Only rows that are shown are filled in and put in order, which keeps thousands of them quick.
function refreshTable() {
  if (!table) return;
  const words = byId("filter").value.toLowerCase().split(/\s+/).filter(Boolean);
  const passing = groups.filter((group) => group === view.revealed || passesFilter(group, words));
  if (view.column !== null) passing.sort(compareGroups);
  const shown = new Set(passing.filter((group, at) => at < view.limit || group === view.revealed));
  for (const group of groups) group.hidden = !shown.has(group);
  for (const group of shown) fillRow(group.rows[0]);
  if (view.column !== null) table.append(...shown);
  byId("shown").textContent = `${shown.size} of ${groups.length} shown`;
  byId("more").hidden = shown.size === passing.length;
}

function refresh() {
  const label = size()?.steps[step()] ?? "";
  byId("size-value").textContent = label;
  byId("size").setAttribute("aria-valuetext", label);
  byId("resized").hidden = !resized();
  showChoice(document);
  all("#summary [data-region]").forEach(fillRow);
  refreshTable();
}

// A noscript element holds the page's own escaped markup, which the browser left as text.
function parse(noscript) {
  if (noscript) noscript.outerHTML = noscript.textContent;
}

function unfold(group, open) {
  const details = group.rows[1];
  parse(details.querySelector("noscript"));
  showChoice(details);
  details.hidden = !open;
  group.querySelector("[aria-expanded]").setAttribute("aria-expanded", open);
}

function sortBy(button) {
  const column = Number(button.dataset.sort);
  view.descending = column === view.column ? !view.descending : column >= FIRST_FIGURE;
  view.column = column;
  for (const heading of all("[aria-sort]", table)) heading.removeAttribute("aria-sort");
  button.parentElement.setAttribute("aria-sort", view.descending ? "descending" : "ascending");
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
  if (target.parentElement === table) {
    view.revealed = target;
    refreshTable();
    unfold(target, true);
  }
  target.scrollIntoView();
}

function chooseSize() {
  byId("size").max = size().steps.length - 1;
  byId("size").value = size().analysed;
}

if (data.sizes.length > 0) {
  byId("size-name").append(...data.sizes.map(({ name }) => new Option(name)));
  byId("size-name").hidden = data.sizes.length === 1;
  byId("sizing").hidden = false;
  chooseSize();
}
byId("size-name").addEventListener("change", () => { chooseSize(); refresh(); });
byId("device").addEventListener("change", refresh);
byId("size").addEventListener("input", refresh);
for (const id of ["filter", "inner"]) {
  byId(id)?.addEventListener("input", () => { view.revealed = null; refreshTable(); });
}
byId("more")?.addEventListener("click", () => { view.limit += 5 * pageSize; refreshTable(); });
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href^='#']");
  if (link) reveal(link.hash);
  else if (target.matches("[data-sort]")) sortBy(target);
  else if (target.matches("[aria-expanded]")) unfold(target.closest("tbody"), target.ariaExpanded !== "true");
});
document.addEventListener("toggle", ({ target }) => parse(target.querySelector("noscript")), true);
window.addEventListener("hashchange", () => reveal(location.hash));
refresh();
if (groups.length === 1) unfold(groups[0], true);
reveal(location.hash);
