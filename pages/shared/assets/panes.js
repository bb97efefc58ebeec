// Put what Python drew on the page, touching only what changed. See panes.py.

const loadPlotly = (src) =>
  (window.id3Plotly ??= new Promise((loaded, failed) => {
    const onerror = () => { window.id3Plotly = null; failed(); };
    document.head.append(Object.assign(document.createElement("script"), { src, onload: loaded, onerror }));
  }));

// Call back whenever the element's size changes. Only the first call for an element counts.
function watchSize(element, changed) {
  if (element.id3Watched) return;
  element.id3Watched = true;
  new ResizeObserver(changed).observe(element);
}

function fill(pane, html) {
  if (pane.id3Html === html) return false;
  const pick = pane.contains(document.activeElement) && document.activeElement.closest("[data-pick]")?.dataset.pick;
  pane.innerHTML = pane.id3Html = html;
  const again = pick && pane.querySelector(`[data-pick="${pick}"] button, [data-pick="${pick}"][tabindex]`);
  if (again) again.focus({ preventScroll: true });
  return true;
}

// Scroll a pane only if what the step is about is out of sight.
function reveal(pane) {
  const targets = [...pane.querySelectorAll(".current, .fresh, th.in-hand")];
  if (!targets.length) targets.push(pane.querySelector(".node"));
  if (!targets[0]) return;
  const boxes = targets.map((each) => each.getBoundingClientRect());
  const outer = pane.getBoundingClientRect();
  // The class column is pinned.
  const right = outer.right - (pane.querySelector(".rows th:last-child")?.offsetWidth ?? 0);
  const [x0, y0] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [x1, y1] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])));
  if (x0 < outer.left || x1 > right) pane.scrollLeft += (x0 + x1 - outer.left - right) / 2;
  if (y0 < outer.top || y1 > outer.bottom) pane.scrollTop += (y0 + y1 - outer.top - outer.bottom) / 2;
}

// A clicker cannot scroll, so the projector's styles give a long working the chart's room as well.
function arrange(root, panes) {
  const working = document.querySelector(":--key(projector_bar)") && root.querySelector(".working");
  working?.classList.remove("crowded");
  working?.classList.toggle("crowded", working.scrollHeight > working.clientHeight + 1);
  panes.forEach(reveal);
}

// Draw a chart, unless the same figure is already there at the same size.
function paint(box) {
  const { clientWidth: width, clientHeight: height, id3Json: json } = box;
  const wanted = `${width} ${height} ${json}`;
  if (!width || box.id3Painted === wanted) return;
  box.id3Painted = wanted;
  // Charts are designed for 16 px type, and grow with it in projector mode.
  const zoom = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  const { data, layout } = JSON.parse(json);
  for (const font of [layout.font, layout.xaxis?.title?.font, layout.yaxis?.title?.font]) {
    if (font) font.size *= zoom;
  }
  for (const side in layout.margin) layout.margin[side] *= zoom;
  Plotly.react(box, data, { ...layout, width, height }, { staticPlot: true });
}

function plot(box, figure, src) {
  box.hidden = !figure;
  if (!figure) return;
  box.id3Json = JSON.stringify(figure);
  box.style.height = `${figure.layout.height / 16}rem`;
  const repaint = () => (window.Plotly ? paint(box) : loadPlotly(src).then(() => paint(box), () => {}));
  watchSize(box, repaint);
  repaint();
}

export default function ({ data, parentElement, setTriggerValue }) {
  const find = () => parentElement.querySelector(":scope > .id3");
  if (!find()) parentElement.insertAdjacentHTML("beforeend", '<div class="id3"></div>');
  const root = find();
  const panes = () => [...root.querySelectorAll("[data-pane]")];
  fill(root, data.skeleton);
  const changed = panes().filter((pane) => fill(pane, data.panes[pane.dataset.pane] ?? ""));
  for (const box of root.querySelectorAll("[data-chart]")) plot(box, data.charts[box.dataset.chart], data.plotly);
  arrange(root, changed);
  watchSize(root, () => arrange(root, panes()));

  root.onclick = root.onkeydown = (event) => {
    const picked = event.target.closest("[data-pick]");
    if (!picked || (event.type === "keydown" && event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    setTriggerValue("pick", [picked.closest("[data-pane]").dataset.pane, Number(picked.dataset.pick)]);
  };
  if (data.position) dispatchEvent(new CustomEvent("id3-step", { detail: data.position }));
}
