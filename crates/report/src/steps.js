
// A figure's story has one paragraph for the start and one for each step; step n shows the first n layers.
for (const controls of document.querySelectorAll(".controls")) {
  const figure = controls.closest("figure");
  const layers = figure.querySelectorAll(".step");
  const story = figure.querySelectorAll(".story p");
  const buttons = controls.querySelectorAll("button");
  let step = layers.length;
  const clamp = (n) => Math.max(0, Math.min(layers.length, n));
  const move = (by) => {
    step = clamp(step + by);
    layers.forEach((layer, index) => layer.classList.toggle("later", index >= step));
    story.forEach((paragraph, index) => (paragraph.hidden = index !== step));
    // Not `disabled`, which would drop the keyboard's focus.
    buttons.forEach((button) => button.setAttribute("aria-disabled", clamp(step + Number(button.dataset.by)) === step));
  };
  buttons.forEach((button) => button.addEventListener("click", () => move(Number(button.dataset.by))));
  controls.addEventListener("keydown", (event) => move({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0));
  controls.hidden = false;
  move(0);
}

// Print shows every table. The style sheet sees to that, but for browsers that cannot style a folded one.
let folded = [];
addEventListener("beforeprint", () => {
  folded = document.querySelectorAll("details:not([open])");
  folded.forEach((table) => (table.open = true));
});
addEventListener("afterprint", () => folded.forEach((table) => (table.open = false)));
