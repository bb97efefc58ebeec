// The buttons and the box with which a question is answered. See id3/tutor/practice/posing.py.

export function onReply(root, hear) {
  root.addEventListener("click", ({ target }) => {
    const choice = target.closest("[data-answer]");
    if (choice) hear(choice.dataset.answer);
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = event.target.querySelector("input")?.value.trim();
    if (text) hear(text);
  });
}

// Show an answer that was given earlier, unless another is being typed.
export function showReply(root, answer) {
  for (const each of root.querySelectorAll("[data-answer]")) each.setAttribute("aria-pressed", each.dataset.answer === answer);
  const box = root.querySelector(".reply input");
  if (box && !box.value && box !== document.activeElement) box.value = answer ?? "";
}
