// Show a notice, rather than a blank page, in a browser that lacks what no polyfill can add.
// The oldest browsers must be able to run this file, so it is written as in 1999.

(function () {
  function meetsFloor() {
    try {
      RegExp("(?<=a)b"); // Streamlit looks behind in patterns: Safari 16.4.
      // Its layout and ours need these: Chrome 108, Firefox 121.
      return CSS.supports("height", "1dvh") && CSS.supports("selector(:has(a))");
    } catch (_) {
      return false;
    }
  }
  if (!meetsFloor()) document.documentElement.className = "below-floor";
})();
