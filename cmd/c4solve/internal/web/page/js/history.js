// Writes to the browser's history no faster than every browser allows.
//
// Safari throws after 100 calls in 10 seconds, which a held arrow key soon reaches.
// So writes beyond a first burst wait their turn, and only the latest of them is made.

const BURST = 30;
const MILLISECONDS_PER_WRITE = 200;

/** @typedef {{address: string, data: object, isNew: boolean}} Entry */

/** @type {Entry | undefined} */
let waiting;
let allowance = BURST;

/** @param {Entry} entry which replaces the current one, unless it is new */
export function writeHistory(entry) {
  waiting = { ...entry, isNew: entry.isNew || waiting?.isNew === true };
  flush();
}

function flush() {
  if (!waiting || allowance === 0) return;
  allowance--;
  const { address, data, isNew } = waiting;
  try {
    if (isNew && address !== location.search) history.pushState(data, "", address);
    else history.replaceState(data, "", address);
    waiting = undefined;
  } catch {
    // A browser with a stricter limit gets the entry at a later tick.
  }
}

setInterval(() => {
  allowance = Math.min(allowance + 1, BURST);
  flush();
}, MILLISECONDS_PER_WRITE);

window.addEventListener("popstate", () => {
  waiting = undefined;
});
