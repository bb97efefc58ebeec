// A column of choices drops any pasted value that it does not already offer. So while the grid has such columns,
// a paste goes to Python instead, with the cell that it starts in. See editor.py.

const SETTLE_MS = 250; // The grid's cells for screen readers, which say what is selected, lag by up to this.

export default function ({ setTriggerValue }) {
  function paste(event) {
    const grid = document.activeElement?.closest(".stDataFrame");
    const text = event.clipboardData.getData("text/plain");
    if (!grid || !text || document.activeElement.matches("input")) return;
    event.stopImmediatePropagation();
    setTimeout(() => {
      const cell = grid.querySelector('td[aria-selected="true"]');
      const header = cell && grid.querySelector(`th[aria-colindex="${cell.getAttribute("aria-colindex")}"]`);
      setTriggerValue("paste", { text, row: cell ? Number(cell.id.split("-").pop()) : 0, column: header?.textContent ?? "" });
    }, SETTLE_MS);
  }
  window.id3Paste = paste; // host/assets/clipboard.js calls it.
  return () => window.id3Paste === paste && delete window.id3Paste;
}
