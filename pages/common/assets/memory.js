// Keep the learner's work in their own browser, and hand it to a new session. See memory.py.
// The tab remembers its place and its last session's token; the tables, which can be large,
// are filed in IndexedDB under that token.

const KEPT_DAYS = 30;
const done = (request) => new Promise((ok, fail) => Object.assign(request, { onsuccess: () => ok(request.result), onerror: fail }));
const opening = indexedDB.open("id3-classroom", 1);
opening.onupgradeneeded = () => opening.result.createObjectStore("shelves").createIndex("saved", "saved");
const database = done(opening);
const shelves = async () => (await database).transaction("shelves", "readwrite").objectStore("shelves");
const lastPlace = () => JSON.parse(sessionStorage.getItem("id3-place"));
const notePlace = (place) => sessionStorage.setItem("id3-place", JSON.stringify(place));

let session = null; // The token of the session whose work is being kept,
let filedUnder = null; // and the token that its tables are filed under.
let savedShelf = null;

addEventListener("id3-place", ({ detail }) => {
  window.id3Place = detail;
  if (detail.token === session) notePlace({ ...detail, filedUnder });
});

async function forget(before) {
  const store = await shelves();
  if (before) store.delete(before);
  const old = IDBKeyRange.upperBound(Date.now() - KEPT_DAYS * 864e5);
  for (const token of await done(store.index("saved").getAllKeys(old))) store.delete(token);
}

// The tab names the new session only once its tables are filed, so a refresh at any moment finds them.
async function keep({ shelf, token }, before) {
  try {
    const store = await shelves();
    store.put({ shelf, saved: Date.now() }, token);
    await new Promise((oncomplete, onabort) => Object.assign(store.transaction, { oncomplete, onabort }));
    filedUnder = token;
  } catch {
    filedUnder ??= before; // The storage is full or forbidden. What was filed earlier is still the best there is.
  }
  // A duplicated tab starts with its original's place, and must leave the original's tables alone.
  const sameTab = session !== null || performance.getEntriesByType("navigation")[0]?.type === "reload";
  session = token;
  notePlace({ ...(window.id3Place?.token === token ? window.id3Place : { token }), filedUnder });
  if (filedUnder !== before) forget(sameTab && before);
}

export default function ({ data, setTriggerValue }) {
  const place = lastPlace();
  const recalling = Boolean(place) && place.token !== data.token && !data.recalled;
  document.documentElement.classList.toggle("recalling", recalling);
  if (recalling) {
    shelves()
      .then((store) => done(store.get(place.filedUnder)))
      .catch(() => null)
      .then((kept) => setTriggerValue("recall", { place, shelf: kept?.shelf ?? {} }));
    return;
  }
  const shelf = data.token + JSON.stringify(data.shelf);
  if (shelf !== savedShelf) keep(data, place?.filedUnder);
  savedShelf = shelf;
}
