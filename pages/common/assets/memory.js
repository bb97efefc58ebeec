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

let session = null; // The token of the session whose work is being kept.
let savedShelf = null;

addEventListener("id3-place", ({ detail }) => {
  window.id3Place = detail;
  if (detail.token === session) notePlace(detail);
});

async function forgetOld() {
  const store = await shelves();
  const old = IDBKeyRange.upperBound(Date.now() - KEPT_DAYS * 864e5);
  for (const token of await done(store.index("saved").getAllKeys(old))) store.delete(token);
}

export default function ({ data, setTriggerValue }) {
  const place = lastPlace();
  const recalling = Boolean(place) && place.token !== data.token && !data.recalled;
  document.documentElement.classList.toggle("recalling", recalling);
  if (recalling) {
    shelves()
      .then((store) => done(store.get(place.token)))
      .catch(() => null)
      .then((kept) => setTriggerValue("recall", { place, shelf: kept?.shelf ?? {} }));
    return;
  }
  const shelf = data.token + JSON.stringify(data.shelf);
  if (shelf === savedShelf) return;
  savedShelf = shelf;
  // The tab names the new session only once its tables are filed, so a refresh at any moment finds them.
  shelves()
    .then((store) => done(store.put({ shelf: data.shelf, saved: Date.now() }, data.token)))
    .finally(() => {
      if (session === data.token) return;
      session = data.token;
      notePlace(window.id3Place?.token === session ? window.id3Place : { token: session });
      forgetOld();
    });
}
