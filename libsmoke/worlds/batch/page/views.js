/* The front and side views: each run's path, and boxes that can be drawn, moved and resized. */

const UP = 1, CORNERS = [["low", "low"], ["high", "low"], ["low", "high"], ["high", "high"]];
const views = [{ area: byId("front"), axes: [0, UP] }, { area: byId("side"), axes: [2, UP] }];
const longest = Math.max(...[0, 1, 2].map(extent));

const inside = (axis, metres) => Math.max(space.low[axis], Math.min(metres, space.high[axis]));
const rounded = metres => Number(metres.toFixed(Math.max(0, Math.min(Math.ceil(Math.log10(200 / longest)), 20))));

/* Percent from the view's left or top. */
function along(axis, metres) {
  const share = (inside(axis, metres) - space.low[axis]) / extent(axis);
  return 100 * (axis === UP ? 1 - share : share);
}

function pointAt(view, event) {
  const { left, bottom, width, height } = view.area.getBoundingClientRect();
  const shares = [(event.clientX - left) / width, (bottom - event.clientY) / height];
  return view.axes.map((axis, i) => space.low[axis] + shares[i] * extent(axis));
}

/* ---- Changing a box ---- */

function setRange(box, axis, one, other) {
  const [low, high] = [one, other].sort((a, b) => a - b).map(bound => Number.isFinite(bound) ? rounded(inside(axis, bound)) : bound);
  if (low < high) [box.low[axis], box.high[axis]] = [low, high];
}

/* It keeps its size and stays in the room. An open end stays open. */
function shiftRange(box, from, axis, metres) {
  const [low, high] = [from.low[axis], from.high[axis]];
  const room = (bound, wall) => Number.isFinite(bound) ? wall - inside(axis, bound) : wall === space.low[axis] ? -Infinity : Infinity;
  const shift = Math.max(room(low, space.low[axis]), Math.min(metres, room(high, space.high[axis])));
  setRange(box, axis, ...[low, high].map(bound => Number.isFinite(bound) ? inside(axis, bound) + shift : bound));
}

function nudge(view, box, event) {
  if (event.key === "Delete") return removeBox(box);
  const [axis, sign] = { ArrowLeft: [view.axes[0], -1], ArrowRight: [view.axes[0], 1], ArrowDown: [UP, -1], ArrowUp: [UP, 1] }[event.key] ?? [];
  if (!sign || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const step = sign * rounded(longest / 40), high = inside(axis, box.high[axis]) + step;
  if (!event.shiftKey) shiftRange(box, box, axis, step);
  else if (high > inside(axis, box.low[axis])) setRange(box, axis, box.low[axis], high);
  update(box);
}

/* ---- The pointer ---- */

function chooseNearest(view, [x, y]) {
  const distance = run => Math.min(...run.path.map(point => Math.hypot(point[view.axes[0]] - x, point[UP] - y)));
  const [, nearest] = shown.map(run => [distance(run), run]).sort((a, b) => a[0] - b[0])[0] ?? [];
  if (!nearest) return;
  choose(nearest);
  if (getComputedStyle(document.body).flexDirection === "row") nearest.card.scrollIntoView({ block: "nearest" });
}

/* What a drag from here does to a box, given where the pointer is now. A finger on the background scrolls. */
function planDrag(view, event) {
  const start = pointAt(view, event), { box: grabbed, ends } = event.target;
  const spanning = (box, anchor) => ({ box, move: now => view.axes.forEach((axis, i) => setRange(box, axis, anchor[i], now[i])) });
  if (event.shiftKey && state.boxes.length) return spanning(state.boxes.at(-1), start);
  if (ends) return spanning(grabbed, view.axes.map((axis, i) => grabbed[ends[i] === "low" ? "high" : "low"][axis]));
  if (!grabbed) return event.pointerType === "touch" ? null : spanning(newBox(), start);
  const from = structuredClone(grabbed);
  return { box: grabbed, move: now => view.axes.forEach((axis, i) => shiftRange(grabbed, from, axis, now[i] - start[i])) };
}

function watchPointer(view) {
  let down = null;
  view.area.onpointerdown = event => {
    if (event.button !== 0) return;
    down = { event, drag: planDrag(view, event), hasMoved: false };
    view.area.setPointerCapture(event.pointerId);
  };
  view.area.onpointermove = event => {
    if (!down) return;
    down.hasMoved ||= Math.hypot(event.clientX - down.event.clientX, event.clientY - down.event.clientY) > 4;
    if (!down.hasMoved || !down.drag) return;
    down.drag.move(pointAt(view, event));
    if (!state.boxes.includes(down.drag.box)) addBox(down.drag.box);
    showBoxes();
  };
  view.area.onpointerup = event => {
    if (down?.hasMoved) update();
    else if (down) chooseNearest(view, pointAt(view, event));
    down = null;
  };
  /* The browser has taken the drag for scrolling. */
  view.area.onpointercancel = () => {
    down = null;
    restore();
  };
}

/* ---- Drawing ---- */

function shape(view, tag, attributes) {
  const made = document.createElementNS(view.drawing.namespaceURI, tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  return view.drawing.appendChild(made);
}

function drawScales(view) {
  const power = 10 ** Math.floor(Math.log10(longest / 5));
  const step = [1, 2, 5, 10].map(times => times * power).find(each => longest / each <= 5.01);
  for (const axis of view.axes)
    for (let tick = Math.ceil(space.low[axis] / step - 1e-3); tick * step <= space.high[axis] + 1e-3 * step; tick++) {
      const at = along(axis, tick * step), isUp = axis === UP;
      shape(view, "path", { d: isUp ? `M0 ${at}H100` : `M${at} 0V100` });
      view.area.append(element("span", { className: isUp ? "tick up" : "tick across", style: `${isUp ? "top" : "left"}: ${at}%` },
                               String(rounded(tick * step))));
    }
}

function makeOutline(view, box) {
  return element("div", { box, tabIndex: 0, role: "group", onkeydown: event => nudge(view, box, event) }, "#",
    ...CORNERS.map(ends => element("span", { box, ends, className: "corner",
      style: `left: ${ends[0] === "low" ? 0 : 100}%; top: ${ends[1] === "low" ? 100 : 0}%` })));
}

/* One element for each box, which is kept while the box is, so that the focus and half-typed numbers stay. */
function keepInStep(elements, parent, make) {
  for (const [box, made] of elements)
    if (!state.boxes.includes(box) && elements.delete(box)) made.remove();
  for (const box of state.boxes)
    if (!elements.has(box)) elements.set(box, parent.appendChild(make(box)));
}

function showOutlines(view) {
  keepInStep(view.outlines, view.area, box => makeOutline(view, box));
  state.boxes.forEach((box, index) => {
    const [left, bottom] = view.axes.map(axis => along(axis, box.low[axis]));
    const [right, top] = view.axes.map(axis => along(axis, box.high[axis]));
    Object.assign(view.outlines.get(box), {
      className: "box " + box.kind, hidden: backwardAxes(box).length > 0, ariaLabel: `Box ${index + 1}, from the ${view.area.id}`,
      style: `left: ${left}%; top: ${top}%; width: ${right - left}%; height: ${bottom - top}%`,
    }).firstChild.data = index + 1;
  });
}

function showPaths(view) {
  const passing = new Set(shown);
  view.paths.forEach((line, run) => line.setAttribute("class", run === chosen ? "chosen" : passing.has(run) ? "shown" : ""));
  if (chosen) view.drawing.append(view.paths.get(chosen));
}

function startView(view) {
  const ratio = extent(view.axes[0]) / extent(UP);
  view.area.parentNode.style = `--shape: ${ratio}; --grow: ${100 * ratio}`;
  view.area.innerHTML = '<svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true"></svg>';
  view.drawing = view.area.firstChild;
  drawScales(view);
  view.outlines = new Map();
  view.paths = new Map(runs.map(run =>
    [run, shape(view, "polyline", { points: run.path.map(point => view.axes.map(axis => along(axis, point[axis]).toFixed(2))).join(" ") })]));
  watchPointer(view);
}
