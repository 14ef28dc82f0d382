// How a request reaches the lobby. The static site has its own file in place of this one.

/** @param {string} name @param {string} body @param {AbortSignal} [signal] @returns {Promise<Response>} */
export const send = (name, body, signal) =>
  fetch(`api/${name}`, { method: "POST", headers: { "Content-Type": "application/json" }, body, signal });
