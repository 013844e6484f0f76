// Follows the table: asks what has happened since the last line seen, and works it into the page.

const INTERVAL = 1500;
const PATIENCE = 10_000;

// A boosted form swaps the whole body, so the log is looked up afresh each time.
const liveLog = () => document.querySelector("#log[data-poll]");
const roundOf = (page) => page.getElementById("board")?.dataset.round;
let timer;
let asking = false;
let again = false;
let underThumb; // The form last tapped, which must not slide away as the news above it changes.

function morph(old, fresh) {
  Idiomorph.morph(old, fresh, {
    callbacks: {
      // What the reader has opened, typed or chosen is theirs.
      beforeAttributeUpdated: (name, element) =>
        !(name === "open" || name === "selected" || (name === "value" && element.matches("input:not([type=hidden])"))),
    },
  });
}

function take(log, html) {
  const news = new DOMParser().parseFromString(html, "text/html");
  const focused = document.activeElement;
  const top = underThumb?.getBoundingClientRect().top;
  const fresh = news.getElementById("fresh");
  // Dice thrown for one round must not count in the next.
  if (roundOf(news) && roundOf(news) !== roundOf(document)) {
    for (const input of document.querySelectorAll("#board [name=faces]")) input.value = "";
  }
  for (const line of [...fresh.children]) log.prepend(line);
  for (const part of news.querySelectorAll("#struck > li, #fight-name, #board, #fights")) {
    const old = document.getElementById(part.id);
    if (old) morph(old, part);
  }
  if (underThumb?.isConnected) scrollBy({ top: underThumb.getBoundingClientRect().top - top, behavior: "instant" });
  underThumb = null;
  // The button of a turn that was just taken is gone, and the keyboard's place with it.
  if (!focused.isConnected) document.getElementById("now")?.focus({ preventScroll: true });
  htmx.process(document.getElementById("main"));
  log.dataset.cursor = fresh.dataset.cursor;
}

async function poll() {
  // One question at a time, or two answers could bring the same lines.
  if (asking) return void (again = true);
  clearTimeout(timer);
  const log = liveLog();
  if (document.hidden || !log) return;
  asking = true;
  let status = 0;
  try {
    const { cursor: after, fight, poll: address } = log.dataset;
    const response = await fetch(`${address}?${new URLSearchParams({ after, fight })}`, {
      headers: { "HX-Request": "true" },
      signal: AbortSignal.timeout(PATIENCE),
    });
    if (response.status === 200) take(log, await response.text());
    status = response.status;
  } catch (error) {
    console.warn(error);
  }
  const shutOut = [401, 403, 404].includes(status);
  document.getElementById("shut-out").hidden = !shutOut;
  document.getElementById("out-of-touch").hidden = shutOut || status === 200 || status === 204;
  timer = setTimeout(poll, again ? 0 : shutOut ? PATIENCE : INTERVAL);
  asking = again = false;
}

timer = setTimeout(poll, INTERVAL);
document.addEventListener("visibilitychange", poll);
window.addEventListener("online", poll);
document.addEventListener("refused", poll);

document.addEventListener("moved", poll);
document.addEventListener("tapped", ({ target }) => {
  document.getElementById("refusal").replaceChildren();
  // Whatever rolled dice shows them at the top of the board.
  if (target.matches(".turn, .prompt, #onward") || target.querySelector("[value=as-declared]")) {
    document.getElementById("now").scrollIntoView({ block: "nearest" });
  } else if (target.closest("#cards")) {
    underThumb = target;
  }
});

document.addEventListener("click", ({ target }) => {
  if (target.id === "refusal") target.replaceChildren();
});
