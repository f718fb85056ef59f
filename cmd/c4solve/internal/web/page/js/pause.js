/**
 * The least time before the computer replies. The user's disc lands meanwhile,
 * and the second click of a slow double click finds the board locked.
 */
const PAUSE_MILLISECONDS = 750;

/**
 * Waits for the computer's reply to be both ready and due.
 * @template T
 * @param {Promise<T>} work
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
export async function withPause(work, signal) {
  const [result] = await Promise.all([work, new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS))]);
  signal.throwIfAborted();
  return result;
}
