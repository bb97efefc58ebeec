// A column of choices drops any pasted value that it does not already offer. So while the grid has such columns,
// a paste goes to Python instead. See editor.py, and grid.js in pages/host.

export default function ({ setTriggerValue }) {
  const paste = (pasted) => setTriggerValue("paste", pasted);
  window.id3Paste = paste;
  return () => window.id3Paste === paste && delete window.id3Paste;
}
