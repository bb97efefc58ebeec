// What Streamlit's scripts use, unguarded, and a browser at the floor lacks. See floor.js.

function provide(owner, name, value) {
  if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

// Chrome 122, Safari 18.4, Firefox 131. Older browsers have the iterators' prototype, but no name for it.
const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
provide(iterators, "toArray", function () { return [...this]; });

// Chrome 110.
provide(Array.prototype, "toSorted", function (compare) { return [...this].sort(compare); });

// The flag v of a pattern: Chrome 112, Safari 17. The older flag u reads Streamlit's patterns
// alike, except for the two that subtract one set from another.
const SUBTRACTIONS = new Map([
  [String.raw`[[\p{Diacritic}--\p{ASCII}]--\u{338}]`, String.raw`(?![\p{ASCII}\u{338}])\p{Diacritic}`],
  [String.raw`[\p{Dash_Punctuation}--\-]`, String.raw`(?!-)\p{Dash_Punctuation}`],
]);
const withFlagU = ([pattern, flags]) =>
  flags?.includes("v") ? [SUBTRACTIONS.get(pattern) ?? pattern, flags.replace("v", "u")] : [pattern, flags];

if (!("unicodeSets" in RegExp.prototype)) {
  window.RegExp = new Proxy(RegExp, {
    apply: (native, _, given) => native(...withFlagU(given)),
    construct: (native, given, kind) => Reflect.construct(native, withFlagU(given), kind),
  });
}
