/* What libsmoke wrote into the page. */

const byId = id => document.getElementById(id);
const batch = byId("data").dataset;
const records = kind => [...byId("data").children].map(each => each.dataset).filter(each => each.is === kind);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const previewAddress = run =>
  run.preview ? "data:image/gif;base64," + run.preview : run.link?.split("/").map(encodeURIComponent).join("/");

const runs = records("run").flatMap((run, order) => {
  const summary = readSummary(run.summary);
  if (!summary) return [];
  const total = summary.masses.reduce((a, b) => a + b, 0);
  return {
    name: run.name, order, summary, end: summary.samples.at(-1)?.time ?? 0, path: traceCentre(summary), preview: previewAddress(run),
    metrics: {
      mass: summary.peak,
      height: Math.max(...summary.samples.map(sample => sample.height)),
      swirl: total && summary.samples.reduce((sum, sample, i) => sum + sample.swirl * summary.masses[i], 0) / total,
    },
  };
});

/* Width over height, from a preview's header. */
const pictureShape = (() => {
  const header = atob(records("run")[0]?.preview?.slice(0, 16) ?? "");
  const side = at => header.charCodeAt(at) + 256 * header.charCodeAt(at + 1);
  return side(6) / side(8) || 1;
})();

const space = {
  low: [0, 1, 2].map(axis => Math.min(...runs.map(run => run.summary.low[axis]))),
  high: [0, 1, 2].map(axis => Math.max(...runs.map(run => run.summary.high[axis]))),
};
const extent = axis => space.high[axis] - space.low[axis];

/* A key's help starts with its unit, if it has one. */
const meanings = new Map([
  ["mass", "m³ of smoke of density 1, at its most"],
  ["height", "metres: the highest that the smoke's centre gets"],
  ["swirl", "1/s: the smoke's mean vorticity"],
  ["refined_at", "seconds that it shares with its parent"],
  ["timeline.time", "seconds added to each gesture, on average"],
  ["timeline.strength", "times each gesture's strength, on average"],
  ["timeline.direction", "degrees by which each gesture is turned, on average"],
  ...[..."xyz"].map(axis => ["timeline." + axis, "added to each gesture's place, which runs from 0 to 1"]),
  ...records("key").map(key => [key.name, key.help]),
]);

function unitOf(name) {
  const unit = /^(?:upward )?(m³|m\^2\/s|m\/s\^2|m\/s|1\/s|metres|seconds|degrees|times|kelvin)/.exec(meanings.get(name) ?? "")?.[1];
  return { metres: "m", seconds: "s", degrees: "°", times: "×", kelvin: "K" }[unit] ?? unit?.replace("^2", "²");
}
