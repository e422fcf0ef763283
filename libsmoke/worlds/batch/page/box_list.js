/* The boxes as numbers that can be typed. */

const AXIS_NAMES = ["x", "y", "z", "t"];
const boxRows = new Map();

const newBox = () => parseBox(document.querySelector("[name=kind]:checked").value, "");

function addBox(box) {
  state.boxes.push(box);
  if (box.kind === "reach" && state.sort === GIVEN_ORDER && !givenRank) state.sort = BOX_ORDERS.mass;
}

function addMiddleBox() {
  const box = newBox();
  [0, 1, 2].forEach(axis => setRange(box, axis, ...[0.25, 0.75].map(share => space.low[axis] + share * extent(axis))));
  addBox(box);
  update();
  views[0].outlines.get(box).focus();
}

function removeBox(box) {
  state.boxes = state.boxes.filter(other => other !== box);
  update();
  byId("add").focus();
}

/* `get` and `set` reach the value, and an empty field stands for `whenEmpty`. */
function numberField(name, label, whenEmpty, get, set) {
  const field = element("input", { type: "number", step: "any", name, ariaLabel: label, autocomplete: "off",
                                   placeholder: Number.isFinite(whenEmpty) ? whenEmpty : "any" });
  const typed = () => field.value === "" ? whenEmpty : Number(field.value);
  field.oninput = () => {
    set(typed());
    update(field);
  };
  field.show = () => {
    if (field !== document.activeElement && (typed() !== get() || field.value === "")) field.value = Number.isFinite(get()) ? get() : "";
  };
  field.onblur = field.show;
  return field;
}

function makeRange(box, name, axis) {
  const field = (end, word, open) =>
    numberField(`${name}-${end}`, `${axis === TIME ? "time" : name} ${word}`, open, () => box[end][axis], value => box[end][axis] = value);
  return element("span", {}, element("b", {}, name), " ", field("low", "from", -Infinity), " to ", field("high", "to", Infinity),
                 axis === TIME ? " s" : " m");
}

function makeRow(box) {
  const kind = element("select", { ariaLabel: "Kind", onchange: () => { box.kind = kind.value; update(); } },
                       ...KINDS.map(name => new Option("Smoke must " + name, name, false, name === box.kind)));
  /* As on the command line, boxes of one kind share their percentage. */
  const percent = numberField("percent", "percent", USUAL_PERCENT, () => state.percent[box.kind],
                              value => state.percent[box.kind] = Math.max(0, Math.min(value, 100)));
  return element("li", {},
    element("div", { className: "row" }, element("strong", {}), kind, element("button", { onclick: () => removeBox(box) }, "Remove")),
    element("div", { className: "row ranges" }, ...AXIS_NAMES.map((name, axis) => makeRange(box, name, axis))),
    element("label", {}, "It counts from ", percent, " % of the run's smoke."),
    element("p", { className: "fault", role: "alert" }));
}

function showBoxes() {
  views.forEach(showOutlines);
  keepInStep(boxRows, byId("boxes"), makeRow);
  state.boxes.forEach((box, index) => {
    const row = boxRows.get(box), backward = backwardAxes(box).map(axis => AXIS_NAMES[axis]);
    row.className = box.kind;
    row.querySelector("strong").textContent = index + 1;
    row.querySelector(".fault").textContent =
      backward.length ? `This box is left out, since ${backward.join(" and ")} must run from low to high.` : "";
    for (const field of row.querySelectorAll("input")) {
      field.ariaInvalid = backward.includes(field.name[0]);
      field.show();
    }
  });
}
