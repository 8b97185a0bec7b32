// The page's half of preview.py. It runs beside simcord's own script, and steers it through its controls.

const CONTROLS = "button.component-button, .select-trigger, .select-option, .select-apply";
const STILL_A_CLICK_PX = 6;
const STYLE = `
  #bar, #places, #shortcuts { display: flex; flex-wrap: wrap; gap: 4px; }
  #bar { padding: 4px 12px; }
  #shortcuts { margin-left: auto; }
  #apps option { background: var(--discord-bg); }
  #places [aria-current] { color: var(--discord-text); background: var(--workbench-control); }
  #places:not(:has(button + button)) { display: none; }
  #refresh, #capture-open, #back-activity, #view-action-output { display: none; }
  /* A status that wrapped would move the whole page under the pointer. */
  #action-status { flex: 1 1 0; min-width: 0; overflow: hidden; text-align: right; text-overflow: ellipsis; white-space: nowrap; }
  .channel-topic { white-space: normal; }
  .mention[role=link] { cursor: pointer; }
  .mention[role=link]:hover { text-decoration: underline; }`;

const byId = (id) => document.getElementById(id);
const status = () => window.simcordPreview;
const busy = ({ pendingAction, awaitingRevision } = status()) => Boolean(pendingAction || awaitingRevision);
const moment = () => new Promise((resolve) => setTimeout(resolve, 40));
const places = Object.assign(document.createElement("nav"), { id: "places", ariaLabel: "Channel and threads" });
const shortcuts = Object.assign(document.createElement("div"), { id: "shortcuts" });
const apps = Object.assign(document.createElement("select"), { id: "apps", className: "toolbar-button", ariaLabel: "A member's Apps menu" });
let latest = null;

// Clicks. simcord redraws a message whole, even between the press and the release, and ignores the page while it is busy.

function keyOf(control) {
  return control.closest("[data-control-key]:not(.select-options)").dataset.controlKey.replace(/:list$/, "");
}

function redrawn(control) {
  const key = `[data-control-key="${CSS.escape(keyOf(control))}"]`;
  if (control.matches(".select-apply")) return document.querySelector(`${key} .select-apply`);
  const option = control.dataset.value;
  return document.querySelector(option === undefined ? `button${key}` : `${key} [data-value="${CSS.escape(option)}"]`);
}

let press = null;
addEventListener("pointerdown", (event) => {
  const control = event.button === 0 && event.target.closest(CONTROLS);
  press = control ? { control, x: event.clientX, y: event.clientY } : null;
}, true);

addEventListener("pointerup", (event) => {
  if (!press) return;
  const { control, x, y } = press;
  const heldStill = Math.hypot(event.clientX - x, event.clientY - y) <= STILL_A_CLICK_PX;
  // The browser sends no click when the control is no longer under the pointer.
  if (heldStill && !control.contains(event.target)) setTimeout(() => press && redrawn(control)?.click());
}, true);

addEventListener("click", async (event) => {
  const control = event.target.closest(CONTROLS);
  if (!control) return;
  press = null;
  if (control.matches(".select-trigger") || !busy()) return;
  event.stopPropagation();
  const { kind, controlKey } = status().pendingAction ?? {};
  // A second click is dropped. A picker that is only fetching its list has not had the first.
  if (controlKey === keyOf(control) && kind !== "browse_candidates") return;
  while (busy()) await moment();
  redrawn(control)?.click();
}, true);

// Commands. Enter sends one, as in Discord. simcord would add its first option instead.

let lastKey = null;
addEventListener("keydown", (event) => {
  const choosing = ["ArrowDown", "ArrowUp"].includes(lastKey);
  lastKey = event.key;
  if (event.key !== "Enter" || choosing || !event.target.matches(".command-chip")) return;
  event.preventDefault();
  event.stopPropagation();
  byId("channel-composer").requestSubmit();
}, true);

// simcord drops the focus when a suggestion is clicked, and Enter would then do nothing.
addEventListener("click", (event) => {
  if (!event.target.closest(".command-suggestion")) return;
  setTimeout(() => document.activeElement === document.body && document.querySelector(".command-chip")?.focus());
}, true);

// Discord asks for suggestions as soon as an option is opened. simcord waits for the first letter.
addEventListener("focusin", ({ target }) => {
  const row = target.closest(".command-row");
  if (!row || target.dataset.option !== "rules" || target.value || row.dataset.asked) return;
  row.dataset.asked = "true";
  target.dispatchEvent(new Event("input"));
});

// Threads and shortcuts. Where the page expects a message's id, the server also takes a channel's, a member's or a skip.

async function goTo(id) {
  while (busy()) await moment();
  byId("message-exact-id").value = id;
  byId("message-exact-form").requestSubmit();
}

function buttonTo(id, label) {
  return Object.assign(document.createElement("button"), { className: "toolbar-button", textContent: label, onclick: () => goTo(id) });
}

function showMembers({ members }) {
  const wanted = JSON.stringify(members);
  if (apps.dataset.shown === wanted) return;
  apps.dataset.shown = wanted;
  apps.replaceChildren(new Option("Apps › Challenge…", ""), ...members.map(({ id, name }) => new Option(name, id)));
}

apps.onchange = () => {
  goTo(apps.value);
  apps.value = "";
};

function showPlaces(state) {
  const wanted = JSON.stringify([state.places, state.channelId]);
  if (places.dataset.shown === wanted) return;
  places.dataset.shown = wanted;
  let threads = 0;
  places.replaceChildren(...state.places.map(({ id, name, thread }) => {
    const button = buttonTo(id, thread ? `Thread ${++threads}: ${name}` : `# ${name}`);
    button.ariaCurrent = id === state.channelId ? "page" : null;
    return button;
  }));
}

function channelsNamed(value) {
  if (!value || typeof value !== "object") return [];
  return value.type === "mention" && value.kind === "channel" ? [value] : Object.values(value).flatMap(channelsNamed);
}

function linkMentions() {
  for (const mention of document.querySelectorAll(".channel-message .mention:not([role])")) {
    const message = latest?.messages[mention.closest(".channel-message").dataset.messageId];
    const channel = channelsNamed(message).find(({ label }) => label === mention.textContent);
    if (channel) Object.assign(mention, { role: "link", onclick: () => goTo(channel.id) });
  }
}

// The links in "started a thread" and in the list of games would lead to the real Discord.
addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="https://discord.com/channels/"]');
  if (!link) return;
  event.preventDefault();
  event.stopPropagation();
  goTo(link.pathname.split("/").findLast((id) => latest.places.some((place) => place.id === id)));
}, true);

// Scrolling. simcord scrolls only to a newly focused message, and can lose the end when a message grows.

const timeline = byId("channel-timeline");
const size = () => `${timeline.scrollHeight} ${timeline.clientHeight}`;
let atEnd = false;
let knownSize = null;
let scrolledFor = null;

function noteScroll() {
  if (size() === knownSize) atEnd = timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 2;
}

function keepToEnd() {
  knownSize = size();
  if (atEnd) timeline.scrollTop = timeline.scrollHeight;
}

async function showAnswer(state) {
  const occasion = `${state.context.generation} ${state.activity.findLast((receipt) => receipt.dispatched)?.requestId}`;
  if (occasion === scrolledFor) return;
  scrolledFor = occasion;
  do await moment(); while (!status().ready);
  const answer = timeline.querySelector(`[data-message-id="${status().targetId}"]`);
  atEnd = !answer?.nextElementSibling;
  keepToEnd();
  answer?.scrollIntoView({ block: answer.offsetHeight > timeline.clientHeight ? "start" : "nearest" });
  noteScroll();
}

function furnish() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  document.adoptedStyleSheets.push(sheet);
  document.title = "Crazy Eights demo";
  const bar = Object.assign(document.createElement("div"), { id: "bar" });
  document.querySelector(".channel-header").after(bar);
  bar.append(places, shortcuts);
  shortcuts.append(apps, buttonTo("skip:minute", "Skip a minute"), buttonTo("skip:hours", "Skip 6 hours"));
  if (byId("messages-toggle").ariaExpanded === "true") byId("messages-toggle").click();
  new MutationObserver(linkMentions).observe(byId("channel-message-list"), { childList: true, subtree: true });
  timeline.addEventListener("scroll", noteScroll);
  const resizes = new ResizeObserver(keepToEnd);
  resizes.observe(timeline);
  resizes.observe(byId("channel-message-list"));
}

// simcord keeps the server's state to itself, so it is read on the way in.
const plainFetch = window.fetch;
window.fetch = async (path, options) => {
  const response = await plainFetch(path, options);
  if (!response.ok || !["/api/state", "/api/pages"].includes(path)) return response;
  const state = await response.clone().json();
  if (state.layout === "channel" && state.places) {
    if (!latest) furnish();
    latest = state;
    showPlaces(state);
    showMembers(state);
    showAnswer(state);
  }
  return response;
};
