// Copying and pasting in the grid, over plain http too, where there is no navigator.clipboard.
//
// The grid fails without that object. Given one that cannot read, it takes the cells from the paste event,
// which needs neither https nor the learner's permission. So every browser gets one that only writes.

async function writeByCommand(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation(); // Or the grid would copy its selected cells instead.
  };
  addEventListener("copy", fill, true);
  document.execCommand("copy");
  removeEventListener("copy", fill, true);
}

const writeText = navigator.clipboard?.writeText.bind(navigator.clipboard) ?? writeByCommand;
Object.defineProperty(navigator, "clipboard", { value: { writeText }, configurable: true });
