// The print page's conveniences. It works without them.

const MOST_RETRIES = 10;

for (const list of document.querySelectorAll(".ticks")) {
  const boxes = [...list.querySelectorAll("input")];
  list.querySelector(".all-or-none")?.removeAttribute("hidden");
  list.addEventListener("change", () => {
    const ticked = boxes.filter((box) => box.checked).length;
    list.querySelector("[data-count]").textContent = `${ticked} of ${boxes.length}`;
  });
  list.addEventListener("click", ({ target }) => {
    if (!target.dataset.tick) return;
    for (const box of boxes) box.checked = target.dataset.tick === "all";
    list.dispatchEvent(new Event("change", { bubbles: true }));
  });
}

for (const date of document.querySelectorAll("[data-today]")) {
  const now = new Date();
  const today = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
  date.value = today.toISOString().slice(0, 10);
}

// The server turns a preview away while it is busy with other people's.
function retry(image) {
  image.dataset.tries = Number(image.dataset.tries ?? 0) + 1;
  if (image.dataset.tries > MOST_RETRIES) return;
  setTimeout(() => image.isConnected && image.setAttribute("src", image.src), 1000);
}

const preview = document.getElementById("preview");
preview.addEventListener("error", ({ target }) => retry(target), true);
const first = preview.querySelector("img");
if (first?.complete && !first.naturalWidth) retry(first);
