// Every form that htmx would post comes through here. A tap is noted as it stood, with a key of its
// own, and sent in its turn until it is answered. The server acts on each key once.

const FIRST_PAUSE = 500;
const LONGEST_PAUSE = 8000;
const UPLOAD_TIMEOUT = 600_000;
const NO_ANSWER_YET = [409, 502, 503, 504];
const INHERITED = ["hx-boost", "hx-swap", "hx-target"];

const taps = []; // The first is on its way.
let retry;
let onward; // A link that was followed meanwhile.
let unread = []; // What the last answer said, if the next will replace it at once.

// `randomUUID` is missing over plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const showTrouble = (kind) => htmx.trigger(document.body, "trouble", { kind });
const textOf = (value) => value.name ?? value;

// The form may be gone from the page by its turn, so a hidden copy sends for it.
function courierFor(form, path, isUpload) {
  const courier = Object.assign(document.createElement("form"), {
    method: "post",
    action: path,
    enctype: form.enctype,
    className: "courier",
    hidden: true,
  });
  for (const name of INHERITED) {
    const value = form.closest(`[${name}]`)?.getAttribute(name);
    if (value) courier.setAttribute(name, value);
  }
  if (form.hasAttribute("hx-post")) {
    courier.removeAttribute("hx-boost");
    courier.setAttribute("hx-post", path);
  }
  if (isUpload) courier.setAttribute("hx-request", JSON.stringify({ timeout: UPLOAD_TIMEOUT }));
  document.documentElement.append(courier);
  htmx.process(courier);
  return courier;
}

// Real dice and the like count for one tap. `data-spent` may name the buttons that use them up.
function spend(form, button) {
  const used = [...form.elements].filter(
    ({ dataset: { spent }, value }) => spent !== undefined && value && (!spent || button?.matches(spent)),
  );
  const typed = used.map((input) => [input, input.value]);
  for (const input of used) input.value = "";
  return () => typed.forEach(([input, value]) => (input.value ||= value));
}

// Whatever the first tap spent is empty in the second.
function repeats(tap, path, data) {
  const said = (name) => tap.data.getAll(name).map(textOf);
  return tap.path === path && [...data].every(([name, value]) => !textOf(value) || said(name).includes(textOf(value)));
}

function add(form, button, path) {
  const data = new FormData(form);
  data.delete("csrfmiddlewaretoken");
  if (button?.name) data.append(button.name, button.value);
  const stuck = taps[0]?.failures > 0;
  const mayRepeat = form.hasAttribute("data-repeatable") && !stuck;
  const oneChoice = form.hasAttribute("data-one-choice"); // Its other buttons are dimmed meanwhile.
  if (!mayRepeat && taps.some((tap) => tap.form === form && (oneChoice || repeats(tap, path, data)))) {
    if (stuck) showTrouble("waiting");
    return;
  }
  const isUpload = [...data.values()].some((value) => value.size);
  const courier = courierFor(form, path, isUpload);
  taps.push({ form, button, path, data, courier, key: newKey(), failures: 0, giveBack: spend(form, button) });
  button?.classList.add("sending");
  form.dispatchEvent(new CustomEvent("tapped", { bubbles: true, detail: { button } }));
  if (taps.length === 1) send();
}

function send() {
  clearTimeout(retry);
  retry = null;
  htmx.trigger(taps[0].courier, "submit");
}

function finish(xhr) {
  const tap = taps.shift();
  const unused = xhr.status >= 400 || /refused|unspent/.test(xhr.getResponseHeader("HX-Trigger"));
  if (unused) {
    tap.giveBack();
    onward = null;
  }
  if (!taps.some(({ button }) => button === tap.button)) tap.button?.classList.remove("sending");
  showTrouble(null);
  // By then htmx has swapped the answer in.
  setTimeout(() => {
    tap.courier.remove();
    const messages = document.getElementById("messages");
    messages?.prepend(...unread.filter((notice) => !notice.isConnected));
    unread = taps.length ? [...document.querySelectorAll("#messages .error")] : [];
    if (!taps.length && onward) location.assign(onward);
  }, htmx.config.defaultSettleDelay + 10);
  if (taps.length) retry = setTimeout(send, htmx.config.defaultSettleDelay + 20);
}

function tryAgainLater(status) {
  const failures = ++taps[0].failures;
  if (status !== 409) showTrouble(status === 503 ? "database" : "unanswered");
  retry = setTimeout(send, Math.min(FIRST_PAUSE * 2 ** (failures - 1), LONGEST_PAUSE));
}

const isCourier = (element) => element === taps[0]?.courier;

document.addEventListener("htmx:confirm", (event) => {
  const { elt, verb, path, triggeringEvent } = event.detail;
  if (verb !== "post" || triggeringEvent?.type !== "submit" || isCourier(elt)) return;
  event.preventDefault();
  const button = triggeringEvent.submitter;
  add(elt, button, button?.getAttribute("formaction") || path || location.pathname + location.search);
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!isCourier(detail.elt)) return;
  for (const [name, value] of taps[0].data) detail.formData.append(name, value);
  detail.headers["Idempotency-Key"] = taps[0].key;
});

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { elt, xhr } = event.detail;
  if (!isCourier(elt)) return;
  if (!NO_ANSWER_YET.includes(xhr.status)) return finish(xhr);
  event.preventDefault();
  tryAgainLater(xhr.status);
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => (isCourier(detail.elt) ? tryAgainLater() : showTrouble("offline")));
}

window.addEventListener("online", () => retry && send());

// Leaving the page would lose what is still to be sent.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target], [download], [href^='#'])");
  if (!link || !taps.length || taps[0].failures || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  onward = link.href;
});
window.addEventListener("beforeunload", (event) => taps.length && event.preventDefault());
