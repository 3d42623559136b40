// What this browser remembers. The token travels in a header and never in a cookie, so a request
// made by another site carries no authority.

const KEY = "dispositive";

function stored() {
  return JSON.parse(localStorage.getItem(KEY) ?? "{}");
}

export const session = {
  /** What the token allows, and the pickers' choices. Both are set on signing in. */
  me: null,
  choices: null,

  get: (name) => stored()[name],
  set: (values) => localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...values })),
  clear: () => localStorage.removeItem(KEY),
  may: (scope) => session.me.scopes.includes(scope),
};
