// Small conveniences. Every form works without them.

function step(input, by) {
  const [, whole = "0"] = (input.value || input.placeholder).match(/^\s*([-−–]?\d+)(?![\d/])/) ?? [];
  const value = Number(whole.replace(/[−–]/, "-")) + by;
  input.value = Math.min(Math.max(value, input.dataset.low), input.dataset.high);
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (button) step(button.parentElement.querySelector("input"), Number(button.dataset.step));

  if (target.matches("input[readonly]")) target.select();

  const fold = target.closest("summary.btn")?.parentElement;
  if (fold && !fold.open) setTimeout(() => fold.querySelector("input[type=text]")?.focus());
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!by || !event.target.matches(".stepper input")) return;
  event.preventDefault();
  step(event.target, by);
});

// A form that replaces the whole page takes the focus with it. Go on from its answer, or the heading.
document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (!detail.boosted || document.activeElement !== document.body) return;
  const start = document.querySelector("#messages .notice, h1");
  start?.setAttribute("tabindex", "-1");
  start?.focus({ preventScroll: true });
});
