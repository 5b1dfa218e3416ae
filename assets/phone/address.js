// What an address can carry: the key from the QR code, or a seat from another laptop's page.

import { language } from "./labels.js";
import { isToken, recall, remember, token } from "./memory.js";

// Neither is stored until the laptop has let it in, so a bad link cannot spoil what works.
let linkKey = "";
let linkToken = "";

export function readAddress() {
  const key = new URLSearchParams(location.search).get("k");
  if (/^[\w-]{22}$/.test(key)) linkKey = key;
  const brought = new URLSearchParams(location.hash.slice(1));
  if (isToken(brought.get("token"))) {
    linkToken = brought.get("token");
    for (const name of ["name", "language", "portrait"]) {
      if (!recall(name)) remember(name, (brought.get(name) ?? "").slice(0, 64));
    }
    history.replaceState(null, "", "/");
  }
  return { invited: Boolean(bestKey() || linkToken), cut: key !== null && !linkKey };
}

export const bestKey = () => linkKey || recall("key");

export const credentials = () => (linkToken ? { token: linkToken } : { token: token(), key: bestKey() });

export function keepCredentials(key) {
  remember("key", key);
  if (linkToken) remember("token", linkToken);
  linkKey = linkToken = "";
}

/** After a refusal: whether there is anything else to try. */
export function tryOtherCredentials() {
  if (linkToken) linkToken = "";
  else if (linkKey && linkKey !== recall("key")) linkKey = "";
  else return false;
  return Boolean(bestKey());
}

/** Move to another laptop's page. The fragment is not part of the request. */
export function follow(address) {
  const seat = { token: token(), name: recall("name"), language: language(), portrait: recall("portrait") };
  location.assign(`http://${address}/#${new URLSearchParams(seat)}`);
}
