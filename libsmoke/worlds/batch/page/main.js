/* From the state to all that is shown. */

let shown = [], chosen;

function show() {
  chosen = shown.find(run => run.name === state.run) ?? shown[0];
  byId("sort").value = orders.has(state.sort) ? state.sort : GIVEN_ORDER;
  byId("reverse").checked = state.reverse;
  showCards();
  showCommands();
  if (!runs.length) return;
  showBoxes();
  views.forEach(showPaths);
}

function update(step) {
  saveState(step);
  shown = findRuns();
  show();
}

function choose(run) {
  state.run = run.name;
  saveState(choose);
  show();
}

function restore() {
  loadState();
  byId("moment").value = state.moment;
  shown = findRuns();
  show();
}

function watch(id, eventName, change) {
  byId(id).addEventListener(eventName, ({ target }) => {
    change(target);
    update(eventName === "input" && target);
  });
}

startCards();
startCommands();
if (runs.length) views.forEach(startView);
byId("search").hidden = !runs.length;
byId("add").onclick = addMiddleBox;
watch("sort", "change", field => state.sort = field.value);
watch("reverse", "change", field => state.reverse = field.checked);
watch("moment", "input", field => state.moment = Math.max(Number(field.value), 0));
onpopstate = restore;
restore();
