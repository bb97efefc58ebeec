// A value that outlasts a reload, where the browser allows it. `where` is "localStorage" or "sessionStorage".

export function stored(where, name, value) {
  try {
    if (value !== undefined) window[where].setItem(`id3-${name}`, JSON.stringify(value));
    return JSON.parse(window[where].getItem(`id3-${name}`));
  } catch {
    return value;
  }
}
