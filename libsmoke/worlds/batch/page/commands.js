/* The commands for the chosen run, and for the search. */

const quote = word => /^[\w@%+=:,./-]+$/.test(word) ? word : "'" + word.replaceAll("'", "'\\''") + "'";
const asPath = path => quote(path.startsWith("-") ? "./" + path : path);

function rankOptions() {
  const ranking = (text, isReversed) => [`--rank ${text}`, ...isReversed ? ["--reverse"] : []];
  const boxMetric = Object.keys(BOX_ORDERS).find(metric => BOX_ORDERS[metric] === state.sort);
  if (boxMetric) return soundBoxes().some(box => box.kind === "reach") ? ranking(boxMetric, state.reverse) : [];
  if (state.sort === GIVEN_ORDER && givenRank)
    return ranking(`${givenRank.metric} --in=${boxText(parseBox("", givenRank.box))}`, state.reverse !== "reversed" in givenRank);
  return ["mass", "height", "swirl"].includes(state.sort) ? ranking(state.sort + " --in :,:,:", state.reverse) : [];
}

function showCommands() {
  const folder = chosen && (batch.folder ? batch.folder.replace(/\/+$/, "") + "/" : "") + chosen.name;
  const evenWidth = 2 * Math.round(540 * pictureShape); /* as video needs */
  byId("chosen").textContent = chosen?.name ?? "the chosen run";
  byId("render").textContent = !chosen ? "" :
    `smoke run ${asPath(folder + "/timeline.csv")} --scene ${asPath(folder + "/scene.ini")} ` +
    `--upsample 8 --size ${evenWidth}x1080 -o ${asPath(chosen.name + ".mp4")}`;
  byId("refine").textContent = chosen ? `smoke refine ${asPath(folder)} --at ${state.moment}` : "";
  byId("too-late").textContent =
    chosen && Math.fround(state.moment) >= chosen.end ? `This run ends at ${Number(chosen.end.toPrecision(4))} s.` : "";
  byId("to-commands").hidden = byId("to-run").hidden = !chosen;
  byId("browse").textContent = [`smoke browse ${asPath(batch.folder || ".")}`,
    ...soundBoxes().map(box => `--${box.kind}=${boxText(box)}`),
    ...KINDS.filter(kind => state.percent[kind] !== USUAL_PERCENT).map(kind => `--${kind}-percent ${state.percent[kind]}`),
    ...rankOptions()].join(" ");
}

function startCommands() {
  byId("where").textContent = batch.folder ? "" : "Run these commands in the batch's folder.";
  /* So that the keyboard can copy one. */
  for (const command of document.querySelectorAll("pre")) command.onfocus = () => getSelection().selectAllChildren(command);
  byId("to-commands").onclick = () => {
    byId("commands").scrollIntoView({ block: "nearest" });
    byId("render").focus();
  };
  byId("to-run").onclick = () => chosen.card.focus();
}
