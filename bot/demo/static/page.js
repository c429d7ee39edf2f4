// The demo's page: it draws what one person sees in one place, and sends what they do.

import { element, fileAddress, markdown, server } from "./markdown.js";

// Discord's numbers for its components.
const ROW = 1, BUTTON = 2, MENU = 3, TEXT_INPUT = 4, PEOPLE_MENU = 5, SECTION = 9, TEXT = 10;
const THUMBNAIL = 11, GALLERY = 12, SEPARATOR = 14, FRAME = 17, UPLOAD = 19;
const BUTTON_STYLES = { 1: "primary", 3: "success", 4: "danger" };
const PARAGRAPH = 2;
const UNREACHABLE = "La demo no responde. Si la cerraste, ábrela otra vez y usa su nuevo enlace.";

const byId = (id) => document.getElementById(id);
const box = byId("line");
const sheet = byId("sheet");

// Who is looking, and where. It is kept in the address, so that a reload stays there.
const seat = new URLSearchParams(location.hash.slice(1));
// By person and place, the newest message that they have seen there.
const seen = new Map();
// By message id, its element and the JSON that it was drawn from.
let drawn = new Map();
let view;
let refreshes = 0;
let draft = { files: [], answers: null };

// ---- Talking to the demo

async function send(action) {
  try {
    const response = await fetch(`act?${seat}`, { method: "POST", body: JSON.stringify(action) });
    if (response.status === 413) return { problem: "Ese archivo es demasiado grande." };
    return await response.json();
  } catch {
    return { problem: UNREACHABLE };
  }
}

/** Run a task while the page says that it is busy, unless another is running. */
async function whileBusy(task) {
  if (document.body.ariaBusy === "true") return undefined;
  document.body.ariaBusy = "true";
  try {
    return await task();
  } finally {
    document.body.ariaBusy = "false";
  }
}

/** Carry out an action, show what came of it, and return the demo's answer. */
function act(action) {
  return whileBusy(async () => {
    const newest = view.messages.at(-1)?.id;
    const answer = await send(action);
    byId("notice").textContent = answer.problem ?? "";
    if ("line" in action && !answer.problem) resetComposer(answer.line);
    if (!("form" in action && answer.problem)) sheet.close();
    await refresh();
    // A tap may have turned the newest card into another, such as the next scene.
    if (view.messages.at(-1)?.id !== newest || action.message === newest) showNewest();
    if (answer.form) openForm(answer.form);
    return answer;
  });
}

async function refresh() {
  const turn = ++refreshes;
  const fetched = await fetch(`view?${seat}`).then((response) => response.json()).catch(() => null);
  if (turn !== refreshes) return;
  if (!fetched) {
    byId("notice").textContent = UNREACHABLE;
    return;
  }
  if (JSON.stringify(fetched) === JSON.stringify(view)) return;

  view = fetched;
  Object.assign(server, { now: view.now, mentions: view.mentions });
  drawHeader();
  drawMessages();
}

function move(change, messageId) {
  return whileBusy(async () => {
    for (const [key, value] of Object.entries(change)) seat.set(key, value);
    history.replaceState(null, "", `#${seat}`);
    byId("notice").textContent = "";
    setDraft({ answers: null });
    await refresh();
    offerHints(); // Another person is offered other things.
    if (messageId) drawn.get(messageId)?.node.scrollIntoView({ block: "center" });
    else showNewest();
  });
}

function showNewest() {
  const newest = byId("messages").lastElementChild;
  if (newest?.offsetHeight > byId("scroller").clientHeight) newest.scrollIntoView();
  else byId("scroller").scrollTop = 0; // It is laid out in reverse, so this is its end.
}

// ---- Drawing

function button(label, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, label);
}

function drawHeader() {
  byId("people").replaceChildren(
    ...view.people.map((name) => new Option(name, name, false, name === view.name)),
  );
  byId("places").replaceChildren(...view.places.map(drawPlace));
}

function drawPlace({ place, newest }) {
  const key = `${view.name} ${place}`;
  if (place === view.place) seen.set(key, newest);
  const [channel, thread] = place.split("/");
  let label = thread ? `🧵 ${thread}` : `# ${channel}`;
  if (place === "dm") label = "✉️ MD";
  return button(label, () => move({ place }), {
    ariaCurrent: String(place === view.place),
    className: newest && seen.get(key) !== newest ? "unread" : "",
    title: place === "dm" ? "Mensajes directos" : place,
  });
}

/** Draw again only the messages that changed, so that the rest keep their focus and spoilers. */
function drawMessages() {
  const before = drawn;
  drawn = new Map();
  for (const message of view.messages) {
    const json = JSON.stringify(message);
    const old = before.get(message.id);
    drawn.set(message.id, old?.json === json ? old : { json, node: drawMessage(message) });
  }
  for (const [id, old] of before) if (drawn.get(id) !== old) old.node.remove();

  const list = byId("messages");
  [...drawn.values()].forEach(({ node }, index) => {
    if (list.children[index] !== node) list.insertBefore(node, list.children[index] ?? null);
  });
}

function drawMessage(message) {
  const time = new Date(message.time).toLocaleTimeString("es", { timeStyle: "short" });
  const shownInside = JSON.stringify([message.embeds, message.components]);
  const initial = message.author === "Cubilete" ? "🎲" : [...message.author][0];
  return element("article", { className: message.isPrivate ? "private" : "" },
    drawOrigin(message),
    element("div", { className: "avatar", ariaHidden: "true" },
      initial, message.portrait && drawPicture(message.portrait, "portrait")),
    element("div", { className: "body" },
      element("div", { className: "byline" },
        element("b", {}, message.author),
        message.isApp && element("span", { className: "tag" }, "APP"),
        element("time", {}, message.isEdited ? `${time} (editado)` : time),
        button("⋯", () => openMessageMenu(message), { ariaLabel: "Menú del mensaje" })),
      drawText(message.content),
      message.embeds.map(drawEmbed),
      message.attachments.filter((file) => !shownInside.includes(file.url)).map(drawFile),
      message.components.map((component) => drawComponent(component, message)),
      message.isPrivate && element("small", {}, "🔒 Solo tú puedes verlo")));
}

/** Return the line above a message that says which command or message it answers, if any. */
function drawOrigin(message) {
  const answered = view.messages.find(({ id }) => id === message.answers);
  if (message.command) {
    return element("small", { className: "origin" }, `${message.askedBy} usó /${message.command}`);
  }
  return answered && element("small", { className: "origin" }, `↱ Responde a ${answered.author}`);
}

function drawText(text) {
  return text && element("div", { className: "text" }, markdown(text));
}

/** Return a picture, which removes itself if it is not one that the simulation keeps. */
function drawPicture(link, className) {
  const picture = element("img", { className, alt: "", src: fileAddress(link) });
  picture.onerror = () => picture.remove();
  return picture;
}

function drawFile({ url, filename, content_type: type }) {
  const shown = type.startsWith("image/") ? drawPicture(url, "picture") : `📎 ${filename}`;
  const properties = { href: fileAddress(url), download: filename, ariaLabel: filename };
  const file = element("a", { className: "file", ...properties }, shown);
  return filename.startsWith("SPOILER_") ? element("div", { className: "spoiler" }, file) : file;
}

function drawCard(colour, ...parts) {
  const card = element("div", { className: "card" }, parts);
  if (colour) card.style.borderLeftColor = `#${colour.toString(16).padStart(6, "0")}`;
  return card;
}

function drawEmbed(embed) {
  return drawCard(embed.color,
    embed.thumbnail && drawPicture(embed.thumbnail.url, "thumbnail"),
    embed.title && element("b", {}, drawText(embed.title)),
    drawText(embed.description),
    (embed.fields ?? []).map(({ name, value }) => drawText(`**${name}**\n${value}`)),
    embed.image && drawPicture(embed.image.url, "picture"),
    embed.footer && element("small", {}, embed.footer.text));
}

function drawComponent(component, message) {
  const draw = (inner) => drawComponent(inner, message);
  switch (component.type) {
    case ROW: return element("div", { className: "row" }, component.components.map(draw));
    case FRAME: return drawCard(component.accent_color, component.components.map(draw));
    case SECTION: return [draw(component.accessory), component.components.map(draw)];
    case TEXT: return drawText(component.content);
    case THUMBNAIL: return drawPicture(component.media.url, "thumbnail");
    case GALLERY: return component.items.map(({ media }) => drawPicture(media.url, "picture"));
    case SEPARATOR: return element("hr", {});
    case BUTTON: return drawButton(component, message);
    case MENU: case PEOPLE_MENU: return drawMenu(component, message);
    default: return null;
  }
}

function labelOf({ emoji, label }) {
  return [emoji?.name, label].filter(Boolean).join(" ");
}

function drawButton(control, message) {
  if (control.url) {
    const properties = { href: control.url, target: "_blank", rel: "noreferrer" };
    return element("a", { className: "button", ...properties }, labelOf(control));
  }
  return button(labelOf(control), () => act({ message: message.id, button: control }), {
    className: BUTTON_STYLES[control.style] ?? "",
    disabled: control.disabled,
  });
}

function optionsOf(menu) {
  return menu.options ?? view.people.map((name) => ({ label: name, value: name }));
}

function drawMenu(menu, message) {
  const ticked = optionsOf(menu).filter((option) => option.default).map(labelOf).join(", ");
  const label = element("span", {}, ticked || menu.placeholder || "Elige");
  return button(label, () => openMenu(menu, message), {
    className: ticked ? "menu" : "menu empty",
    role: "combobox",
    ariaLabel: menu.placeholder,
    disabled: menu.disabled,
  });
}

// ---- The sheet that slides over the page: menus and forms

/** Show a sheet. With `submit`, it has a button of that label, which calls `submit.run`. */
function openSheet(title, parts, submit) {
  const problem = element("p", { className: "problem", role: "alert" });
  const form = element("form", {},
    element("h2", {}, title),
    element("div", { className: "fields" }, parts),
    problem,
    element("div", { className: "row" },
      button("Cancelar", () => sheet.close()),
      submit && element("button", { className: "primary" }, submit.label)));
  form.onsubmit = async (event) => {
    event.preventDefault();
    problem.textContent = (await submit.run())?.problem ?? "";
  };
  sheet.replaceChildren(form);
  sheet.showModal();
}

function drawOption(option) {
  return element("span", {}, labelOf(option),
    option.description && element("small", {}, option.description));
}

/** Return a list of boxes to tick, and a function that reads it. It holds to the menu's limits. */
function drawChecklist(menu) {
  const least = menu.required === false ? 0 : menu.min_values ?? 1;
  const options = optionsOf(menu);
  const boxes = options.map(({ value, default: checked }) =>
    element("input", { type: "checkbox", value, checked }));
  const read = () => boxes.filter((each) => each.checked).map((each) => each.value);
  const check = () => {
    const fits = read().length >= least && read().length <= menu.max_values;
    boxes[0].setCustomValidity(fits ? "" : `Elige de ${least} a ${menu.max_values}.`);
  };
  check();
  const rows = options.map((option, index) =>
    element("label", { className: "option" }, boxes[index], drawOption(option)));
  return { node: element("div", { onchange: check }, rows), read };
}

function openMenu(menu, message) {
  const choose = (values) => act({ message: message.id, menu, values });
  const title = menu.placeholder ?? "Elige";
  if (menu.max_values > 1) {
    const { node, read } = drawChecklist(menu);
    openSheet(title, node, { label: "Listo", run: () => choose(read()) });
    return;
  }
  openSheet(title, optionsOf(menu).map((option) => {
    const clears = option.default && menu.min_values === 0;
    return button(drawOption(option), () => choose(clears ? [] : [option.value]), {
      className: "option",
      role: "option",
      ariaSelected: String(Boolean(option.default)),
    });
  }));
}

function openMessageMenu(message) {
  const reply = () => {
    sheet.close();
    setDraft({ answers: message });
    box.focus();
  };
  const option = (label, onclick) => button(label, onclick, { className: "option", role: "option" });
  openSheet(`Mensaje de ${message.author}`, [
    !message.isPrivate && option("Responder", reply),
    view.menu.map((entry) => option(entry, () => act({ message: message.id, entry }))),
  ]);
}

/** Return a form's field, and a function that reads it. */
function drawField(field, ariaLabel) {
  const common = { ariaLabel, required: field.required ?? true };
  if (field.type === UPLOAD) {
    const node = element("input", { ...common, type: "file", multiple: field.max_values > 1 });
    return { node, read: () => encodeFiles(node.files) };
  }
  if (field.type === TEXT_INPUT) {
    const node = element(field.style === PARAGRAPH ? "textarea" : "input", {
      ...common,
      value: field.value ?? "",
      placeholder: field.placeholder ?? "",
      maxLength: field.max_length ?? 4000,
    });
    return { node, read: () => node.value };
  }
  if (field.max_values > 1) return drawChecklist(field);

  const node = element("select", common,
    new Option(field.placeholder ?? "", ""),
    optionsOf(field).map((each) => new Option(labelOf(each), each.value, false, each.default)));
  return { node, read: () => (node.value ? [node.value] : []) };
}

function openForm(form) {
  const readers = new Map();
  const parts = form.components.map(({ label, description, component, content }) => {
    if (!component) return drawText(content);
    const { node, read } = drawField(component, label);
    readers.set(component.custom_id, read);
    return element("div", { className: "field" },
      element("b", {}, label), description && element("small", {}, description), node);
  });
  const run = async () => {
    const values = {};
    for (const [id, read] of readers) values[id] = await read();
    return act({ form: form.custom_id, values });
  };
  openSheet(form.title, parts, { label: "Enviar", run });
}

// ---- Writing

function encodeFiles(files) {
  const encode = (file) => new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
  return Promise.all([...files].map(encode));
}

/** Change what goes with the next message, and show it as chips that a tap removes. */
function setDraft(change) {
  draft = { ...draft, ...change };
  const chips = draft.files.map((file) => button(`📎 ${file.name} ✕`,
    () => setDraft({ files: draft.files.filter((other) => other !== file) })));
  if (draft.answers) {
    chips.push(button(`Respondes a ${draft.answers.author} ✕`, () => setDraft({ answers: null })));
  }
  byId("extras").replaceChildren(...chips);
}

function resetComposer(completedLine) {
  if (!completedLine) setDraft({ files: [], answers: null });
  write(completedLine ?? "");
}

function write(line) {
  box.value = line;
  if (line) box.focus();
  byId("hints").replaceChildren();
  offerHints();
}

function drawHint({ label, detail, line, asks_for_file: asksForFile }, className) {
  const pick = () => (asksForFile ? byId("files").click() : write(line));
  const shown = className ? drawOption({ label, description: detail }) : label;
  return button(shown, pick, { className, role: "option", title: detail });
}

let hintTimer;
function offerHints() {
  clearTimeout(hintTimer);
  const line = box.value;
  if (!line.startsWith("/")) {
    byId("hints").replaceChildren();
    return;
  }
  // Until they are replaced, a tap on the old ones would bring back an older line.
  byId("hints").inert = true;
  hintTimer = setTimeout(async () => {
    const { about, values = [], options = [] } = await send({ typing: line });
    if (box.value !== line) return;
    byId("hints").inert = false;
    byId("hints").replaceChildren(
      element("div", { className: "values" }, values.map((hint) => drawHint(hint, "option"))),
      element("small", {}, about),
      element("div", { className: "chips" }, options.map((hint) => drawHint(hint, ""))));
  }, 150);
}

box.oninput = offerHints;
box.onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  byId("composer").requestSubmit();
};
byId("composer").onsubmit = (event) => {
  event.preventDefault();
  const line = box.value.trim();
  if (line || draft.files.length) act({ line, files: draft.files, message: draft.answers?.id });
};
byId("attach").onclick = () => byId("files").click();
byId("files").onchange = async ({ target }) => {
  setDraft({ files: [...draft.files, ...(await encodeFiles(target.files))] });
  target.value = "";
};
byId("people").onchange = ({ target }) => move({ name: target.value });
sheet.onclick = ({ target }) => {
  // Outside a menu, a tap closes it. A form stays, since it may hold a long text.
  if (target === sheet && !sheet.querySelector(".field")) sheet.close();
};

// A tap uncovers a spoiler, copies a command to the box, or goes to a channel or a message.
byId("messages").onclick = (event) => {
  const { target } = event;
  const spoiler = target.closest(".spoiler");
  const address = target.closest("a")?.href ?? "";
  if (spoiler) {
    event.preventDefault();
    spoiler.classList.remove("spoiler");
  } else if (target.matches("code") && target.textContent.startsWith("/")) {
    write(target.textContent.replaceAll("\u00a0", " "));
  } else if (target.matches(".mention") && target.textContent.startsWith("#")) {
    move({ place: target.textContent.slice(1) });
  } else if (address.startsWith("https://discord.com/channels/")) {
    event.preventDefault();
    const [, channelId, messageId] = new URL(address).pathname.split("/").slice(2);
    const place = view.mentions[`<#${channelId}>`]?.slice(1);
    if (place) move({ place }, messageId);
  }
};

await refresh();
document.body.ariaBusy = "false";
// Someone else may be playing in another tab.
setInterval(() => document.hidden || document.body.ariaBusy === "true" || refresh(), 1000);
