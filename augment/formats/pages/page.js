"use strict";
const PAGE_SIZE = 100;
const byId = (id) => document.getElementById(id);
const selects = [...document.querySelectorAll("select[data-facet]")];
const rows = JSON.parse(byId("data").textContent).map(([id, facets, versions]) => {
  const texts = versions.flatMap(([pieces, note]) =>
    [pieces.map(([words, kinds]) => (kinds === "was" ? "" : words)).join(""), note]);
  return { id, facets, versions, searched: [id, ...texts].join("\n").toLowerCase() };
});
let matches = rows;

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function piece([words, kinds]) {
  if (kinds === "was") return element("del", "", words);
  return kinds ? element("mark", kinds, words) : words;
}

function item(row) {
  const facets = Object.entries(row.facets).map(([name, value]) => `${name}: ${value}`);
  return element("li", "",
    element("p", "about", [row.id, ...facets].join(" · ")),
    ...row.versions.flatMap(([pieces, note]) =>
      [element("p", "text", ...pieces.map(piece)), element("p", "about", note)]));
}

function showMore() {
  const shown = byId("rows").children.length;
  byId("rows").append(...matches.slice(shown, shown + PAGE_SIZE).map(item));
  byId("more").hidden = shown + PAGE_SIZE >= matches.length;
}

function filter() {
  const query = byId("search").value.trim().toLowerCase();
  const chosen = selects.filter((select) => select.selectedIndex > 0);
  matches = rows.filter((row) => row.searched.includes(query)
    && chosen.every((select) => row.facets[select.dataset.facet] === select.value));
  const count = (list) => list.length.toLocaleString("en");
  byId("count").textContent = `${count(matches)} of ${count(rows)} rows`;
  byId("rows").replaceChildren();
  showMore();
}

// The address keeps the search and the filters, so that a view can be linked to.
const controls = [["search", byId("search")], ...selects.map((s) => [s.dataset.facet, s])];
const linked = new URLSearchParams(location.hash.slice(1));
for (const [name, control] of controls) {
  if (linked.has(name)) control.value = linked.get(name);
}

byId("filters").addEventListener("input", () => {
  filter();
  const settings = controls.map(([name, { value }]) => [name, value]).filter(([, value]) => value);
  history.replaceState(null, "", `#${new URLSearchParams(settings)}`);
});
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("more").addEventListener("click", showMore);
filter();
