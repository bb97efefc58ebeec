// Turn today's Chromium into a browser at the floor, by removing what Chrome 108 or Safari 16.4 lacks.
// The list follows MDN's compatibility data.

const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
for (const [owner, names] of [
  [iterators, "toArray map filter take drop flatMap reduce forEach some every find"],
  [Array, "fromAsync"],
  [Array.prototype, "toSorted toReversed toSpliced with"],
  [Object.getPrototypeOf(Uint8Array.prototype), "toSorted toReversed with"],
  [Uint8Array, "fromBase64 fromHex"],
  [Uint8Array.prototype, "toBase64 toHex setFromBase64 setFromHex"],
  [ArrayBuffer.prototype, "transfer transferToFixedLength resize"],
  [Object, "groupBy"],
  [Map, "groupBy"],
  [Map.prototype, "getOrInsert getOrInsertComputed"],
  [WeakMap.prototype, "getOrInsert getOrInsertComputed"],
  [Set.prototype, "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom"],
  [String.prototype, "isWellFormed toWellFormed"],
  [Promise, "withResolvers try"],
  [Error, "isError captureStackTrace"],
  [Math, "sumPrecise f16round"],
  [JSON, "rawJSON isRawJSON"],
  [Intl, "DurationFormat"],
  [RegExp, "escape"],
  [RegExp.prototype, "unicodeSets"],
  [URL, "parse canParse"],
  [URLSearchParams.prototype, "size"],
  [AbortSignal, "any"],
  [Blob.prototype, "bytes"],
  [Response.prototype, "bytes"],
  [ReadableStream.prototype, "values"],
  [Element.prototype, "checkVisibility setHTMLUnsafe moveBefore"],
  [HTMLElement.prototype, "popover showPopover hidePopover togglePopover"],
  [Document.prototype, "startViewTransition"],
  [CanvasRenderingContext2D.prototype, "reset"],
  [window, "Iterator Temporal Float16Array URLPattern navigation scheduler cookieStore requestIdleCallback"],
]) {
  for (const name of names.split(" ")) delete owner[name];
}

window.TodaysRegExp = RegExp;
function refuseFlagV(given) {
  if (given[1]?.includes("v")) throw new SyntaxError("Invalid flags");
  return given;
}
window.RegExp = new Proxy(RegExp, {
  apply: (native, _, given) => native(...refuseFlagV(given)),
  construct: (native, given, kind) => Reflect.construct(native, refuseFlagV(given), kind),
});
