/* Reading and measuring summaries, which are laid out as docs/batch.md says. */

/* A box's bounds are x, y, z and time. */
const TIME = 3;
const SHARE_OF_CODE = Array.from({ length: 256 }, (_, code) =>
  code ? (1 + ((code + 1) & 15) / 16) * 2 ** (((code + 1) >> 4) - 16) : 0);

function readSummary(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const view = new DataView(bytes.buffer);
  let at = 12;
  const next = (size, type) => view["get" + type]((at += size) - size, true);
  const word = () => next(4, "Uint32"), float = () => next(4, "Float32");
  const several = (count, read) => Array.from({ length: count }, read);
  const long = () => Number(next(8, "BigUint64")), decoder = new TextDecoder();
  const string = (size = long()) => decoder.decode(bytes.subarray(at, at += size));
  const enter = tag => text.startsWith(tag, at) && at + 12 < text.length && (at += 12);

  if (!enter("GRID")) return null;
  const grid = several(3, word), edge = word(), cell = float(), origin = several(3, float);
  enter("SAMP");
  const count = long();
  const samples = several(count, () => ({ time: float(), fullest: float(), height: float(), swirl: float() }));
  const masses = several(count, float);
  const blocks = grid.map(cells => Math.ceil(cells / edge));
  enter("DENS");
  const spans = several(blocks[0] * blocks[1] * blocks[2], word);
  at += 8;
  const series = [];
  spans.forEach((span, index) => {
    if (span >>> 16 === 0) return;
    const place = [index % blocks[0], Math.floor(index / blocks[0]) % blocks[1], Math.floor(index / blocks[0] / blocks[1])];
    series.push({
      low: place.map((block, axis) => origin[axis] + cell * block * edge),
      high: place.map((block, axis) => origin[axis] + cell * Math.min((block + 1) * edge, grid[axis])),
      first: span & 0xFFFF,
      codes: bytes.subarray(at, at += span >>> 16),
    });
  });
  const notes = new Map();
  while (enter("NOTE")) notes.set(string(), string());
  notes.delete("inputs");
  return { samples, masses, series, notes, peak: Math.max(0, ...masses),
           low: origin, high: origin.map((low, axis) => low + cell * grid[axis]) };
}

/* For each sample, the sum over blocks of their smoke times weigh(block), in fullest blocks. */
function sumBlocks(summary, weigh) {
  const sums = new Float64Array(summary.samples.length);
  for (const block of summary.series) {
    const weight = weigh(block);
    for (let i = 0; weight && i < block.codes.length; i++)
      sums[block.first + i] += weight * SHARE_OF_CODE[block.codes[i]];
  }
  return sums;
}

function measureBox(summary, box, percent) {
  const overlap = (block, axis) =>
    Math.max(0, Math.min(block.high[axis], box.high[axis]) - Math.max(block.low[axis], box.low[axis])) /
    (block.high[axis] - block.low[axis]);
  const sums = sumBlocks(summary, block => overlap(block, 0) * overlap(block, 1) * overlap(block, 2));
  let mass = 0, arrival = Infinity;
  summary.samples.forEach((sample, i) => {
    if (sample.time < Math.fround(box.low[TIME]) || sample.time > Math.fround(box.high[TIME])) return;
    mass = Math.max(mass, sums[i] * sample.fullest);
    if (mass > percent / 100 * summary.peak) arrival = Math.min(arrival, sample.time);
  });
  return { mass, arrival };
}

function traceCentre(summary) {
  const totals = sumBlocks(summary, () => 1);
  const moments = [0, 1, 2].map(axis => sumBlocks(summary, block => (block.low[axis] + block.high[axis]) / 2));
  return Array.from(totals, (total, i) => moments.map(sums => sums[i] / total)).filter(point => !isNaN(point[0]));
}
