// Carries requests to the server. The static site has a worker's transport in this file's place.

/** How long past a request's own limit the server may take, before it counts as hung. */
const GRACE_MILLISECONDS = 8000;

/**
 * Resolves to the reply, which has an error if the request was refused.
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} signal
 * @param {number} milliseconds the request's time limit
 * @returns {Promise<object>}
 */
export async function send(route, request, signal, milliseconds) {
  try {
    const response = await fetch(`api/${route}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
      signal: AbortSignal.any([signal, AbortSignal.timeout(milliseconds + GRACE_MILLISECONDS)]),
    });
    return await response.json();
  } catch (cause) {
    throw new Error("The server does not answer. Is c4solve serve still running?", { cause });
  }
}
