/* The runs that pass, in order, as cards. */

const noteNames = new Set(runs.flatMap(run => [...run.summary.notes.keys()]));

/* Each gives a value that sorts first when least. */
const orders = new Map([
  [GIVEN_ORDER, run => run.order],
  [BOX_ORDERS.mass, run => -(run.goal?.mass ?? 0)],
  [BOX_ORDERS.arrival, run => run.goal?.arrival ?? 0],
  ...["mass", "height", "swirl"].map(name => [name, run => -run.metrics[name]]),
  ...[...noteNames].map(name => [name, run => run.summary.notes.get(name) ?? ""]),
]);

/* Numbers and vectors of them compare by value. */
function compare(a, b) {
  const [first, second] = [a, b].map(value => String(value).split(/[\s,]+/).map(word => word === "" ? NaN : Number(word)));
  if ([...first, ...second].some(Number.isNaN)) return String(a).localeCompare(String(b), undefined, { numeric: true });
  return first.map((value, i) => (value > second[i]) - (value < second[i])).find(Boolean) ?? 0;
}

function findRuns() {
  const boxes = soundBoxes(), key = orders.get(state.sort) ?? orders.get(GIVEN_ORDER), sign = state.reverse ? -1 : 1;
  return runs.filter(run => {
    run.goal = null;
    return boxes.every(box => {
      const found = measureBox(run.summary, box, state.percent[box.kind]);
      if (box.kind === "reach") run.goal = found;
      return (found.arrival < Infinity) === (box.kind === "reach");
    });
  }).sort((a, b) => sign * compare(key(a), key(b)));
}

function makeFact([name, text]) {
  const value = element("dd", {}, text);
  if (unitOf(name)) value.dataset.unit = unitOf(name);
  return element("div", { title: meanings.get(name) ?? "" }, element("dt", {}, name), value);
}

function makeCard(run) {
  const facts = [...[...run.summary.notes].filter(([name, text]) => text && name !== "sample"),
                 ...Object.entries(run.metrics).map(([name, value]) => [name, String(Number(value.toPrecision(3)))])];
  return element("article", { className: "run", role: "option", onclick: () => choose(run) },
    run.preview && element("img", { loading: "lazy", alt: "", src: run.preview }),
    element("h3", {}, run.name), element("dl", {}, ...facts.map(makeFact)));
}

/* The list is one stop for Tab, and arrow keys move the choice. Other keys are the browser's. */
function moveChoice(event) {
  const columns = getComputedStyle(byId("runs")).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns, Home: -Infinity, End: Infinity }[event.key];
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  choose(shown[Math.max(0, Math.min(shown.indexOf(chosen) + step, shown.length - 1))]);
  chosen.card.focus();
}

/* Cards that stay in place are left alone, so they keep the focus and their previews play on. */
function showCards() {
  const list = byId("runs"), cards = shown.map(run => run.card ??= makeCard(run));
  if (cards.length !== list.children.length || cards.some((card, i) => card !== list.children[i])) list.replaceChildren(...cards);
  shown.forEach(run => Object.assign(run.card, { ariaSelected: run === chosen, tabIndex: run === chosen ? 0 : -1 }));
  byId("count").textContent = `${shown.length} of ${batch.total} runs`;
}

function startCards() {
  const failures = records("failure"), missing = batch.total - runs.length;
  byId("runs").onkeydown = moveChoice;
  byId("runs").style.setProperty("--picture", pictureShape);
  byId("sort").append(...[...orders.keys()].map(name => new Option(name, name)));
  Object.assign(byId("partial"), { hidden: missing === 0, textContent:
    `This page was written with ${runs.length} of the runs. The smoke browse command searches the other ${missing} too.` });
  byId("failures").hidden = failures.length === 0;
  byId("failures").firstChild.textContent = `${failures.length} ${failures.length === 1 ? "run" : "runs"} failed`;
  byId("failures").lastChild.append(...failures.map(each => element("li", {}, `${each.name}: ${each.reason}`)));
}
