/* The search and the choice. They are kept in the address, so a reload, Back and a bookmark all work. */

const KINDS = ["reach", "avoid"], USUAL_PERCENT = 2;
/* To refine from: early enough to leave every run a future. */
const USUAL_MOMENT = Number(Math.min(1, ...runs.map(run => run.end / 2)).toPrecision(2));
const GIVEN_ORDER = "the given order", BOX_ORDERS = { mass: "smoke in the box", arrival: "arrival in the box" };

const rangeText = (box, axis) => [box.low[axis], box.high[axis]].map(bound => Number.isFinite(bound) ? bound : "").join(":");
const boxText = box => [0, 1, 2].map(axis => rangeText(box, axis)).join(",") +
  (rangeText(box, TIME) === ":" ? "" : "@" + rangeText(box, TIME));

function parseBox(kind, text) {
  const ranges = text.split(/[,@]/).map(range => range.split(":").map(parseFloat));
  const bounds = (end, open) => [0, 1, 2, TIME].map(axis => Number.isFinite(ranges[axis]?.[end]) ? ranges[axis][end] : open);
  return { kind, low: bounds(0, -Infinity), high: bounds(1, Infinity) };
}

/* A box with such an axis is left out of the search until it is mended. */
const backwardAxes = box => [0, 1, 2, TIME].filter(axis =>
  axis === TIME ? box.low[axis] > box.high[axis] : Math.fround(box.low[axis]) >= Math.fround(box.high[axis]));
const soundBoxes = () => state.boxes.filter(box => backwardAxes(box).length === 0);

/* The runs come in the order of this ranking, if smoke browse was given one. */
const [givenRank] = records("rank");

function givenState() {
  const boxes = KINDS.flatMap(kind => records(kind).map(each => parseBox(kind, each.box)));
  const percentOf = kind => Number((records(kind).at(-1) ?? (kind === "reach" ? givenRank : null))?.percent ?? USUAL_PERCENT);
  const followsBox = givenRank && givenRank.box === records("reach").at(-1)?.box && BOX_ORDERS[givenRank.metric];
  return { boxes, percent: { reach: percentOf("reach"), avoid: percentOf("avoid") }, run: "", moment: USUAL_MOMENT,
           sort: followsBox || GIVEN_ORDER, reverse: Boolean(followsBox) && "reversed" in givenRank };
}

function stateInAddress() {
  const saved = new URLSearchParams(location.hash.slice(1));
  const number = (name, usual) => parseFloat(saved.get(name)) >= 0 ? parseFloat(saved.get(name)) : usual;
  return saved.has("sort") && {
    boxes: [...saved].filter(([name]) => KINDS.includes(name)).map(([kind, text]) => parseBox(kind, text)),
    percent: Object.fromEntries(KINDS.map(kind => [kind, Math.min(number(kind + "-percent", USUAL_PERCENT), 100)])),
    run: saved.get("run"), moment: number("at", USUAL_MOMENT), sort: saved.get("sort"), reverse: saved.has("reverse"),
  };
}

let state, lastStep;

function loadState() {
  state = stateInAddress() || givenState();
  lastStep = null;
}

/* Changes that share a `step`, such as the digits of one number, are undone by one Back. */
function saveState(step) {
  const address = "#" + new URLSearchParams([
    ...state.boxes.map(box => [box.kind, boxText(box)]), ...KINDS.map(kind => [kind + "-percent", state.percent[kind]]),
    ["sort", state.sort], ...state.reverse ? [["reverse", 1]] : [], ["run", state.run], ["at", state.moment]]);
  if (address !== location.hash) history[step && step === lastStep ? "replaceState" : "pushState"](null, "", address);
  lastStep = step;
}
