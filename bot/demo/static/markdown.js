// Discord's Markdown as DOM nodes. Nothing is ever parsed as HTML, so people's text stays text.

/** Return a new element with these properties, and those of the children that are not empty. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

/** Return the address at which the demo serves a file that the simulation keeps. */
export function fileAddress(link) {
  return `file?${new URLSearchParams({ link })}`;
}

/** The simulation's time, and the name that each mention, such as `<@1>`, is shown with. */
export const server = { now: "", mentions: {} };

const wrapIn = (tag, className = "") => (found) => element(tag, { className }, inline(found[1]));

function link(href, label) {
  return element("a", { href, target: "_blank", rel: "noreferrer" }, label);
}

function emoji([, name, id]) {
  const src = fileAddress(`https://cdn.simcord.invalid/emojis/${id}.png`);
  return element("img", { className: "emoji", alt: name, src });
}

function mention([typed]) {
  return element("span", { className: "mention" }, server.mentions[typed] ?? typed);
}

function moment([, seconds, style]) {
  const date = new Date(seconds * 1000);
  if (style !== "R") return date.toLocaleString("es", { dateStyle: "medium", timeStyle: "short" });

  const minutes = (date - new Date(server.now)) / 60_000;
  const units = [["day", 1440], ["hour", 60], ["minute", 1]];
  const [unit, size] = units.find(([, size]) => Math.abs(minutes) >= size) ?? units.at(-1);
  return new Intl.RelativeTimeFormat("es").format(Math.round(minutes / size), unit);
}

// At each position, the first of these that fits is drawn.
const INLINE = [
  [/\\([^\p{L}\p{N}\s])/uy, (found) => found[1]],
  [/```(?:\w*\n)?(.+?)```/sy, (found) => element("pre", {}, found[1])],
  [/`([^`]+)`/y, (found) => element("code", {}, found[1])],
  [/\|\|((?:\\.|[^\\])+?)\|\|/sy, wrapIn("span", "spoiler")],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/sy, wrapIn("strong")],
  [/__((?:\\.|[^\\])+?)__(?!_)/sy, wrapIn("u")],
  [/~~((?:\\.|[^\\])+?)~~/sy, wrapIn("s")],
  [/\*(?!\s)((?:\*\*|\\.|[^\\*])+?)(?<!\s)\*(?!\*)/sy, wrapIn("em")],
  [/\b_((?:\\.|[^\\_])+?)_\b/sy, wrapIn("em")],
  [/<a?:(\w+):(\d+)>/y, emoji],
  [/<t:(-?\d+)(?::(\w))?>/y, moment],
  [/<[@#]\d+>/y, mention],
  [/\[([^\]\n]+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y, (found) => link(found[2], inline(found[1]))],
  [/<(https?:\/\/[^\s>]+)>/y, (found) => link(found[1], found[1])],
  [/https?:\/\/[^\s<]*[^\s<.,:;)]/y, ([address]) => link(address, address)],
  [/[\p{L}\p{N}]+|./suy, ([text]) => text],
];

function inline(text) {
  const nodes = [];
  for (let position = 0; position < text.length; ) {
    for (const [pattern, draw] of INLINE) {
      pattern.lastIndex = position;
      const found = pattern.exec(text);
      if (found) {
        position += found[0].length;
        nodes.push(draw(found));
        break;
      }
    }
  }
  return nodes;
}

// A line with a mark of its own, a run of quoted lines, or a fenced block, which hides marks.
const BLOCK = /(```.+?```\n?|^>>> .+|(?:^> [^\n]*\n?)+|^(?:-#|#{1,3}| *[-*]) [^\n]+\n?)/ms;
const LINE_TAGS = { "-#": "small", "#": "h2", "##": "h3", "###": "h4", "-": "li", "*": "li" };

function block(text) {
  if (text.startsWith("```")) return inline(text.trimEnd());
  if (text.startsWith(">>> ")) return element("blockquote", {}, markdown(text.slice(4)));
  if (text.startsWith("> ")) return element("blockquote", {}, markdown(text.replace(/^> /gm, "")));
  const [mark, ...words] = text.trim().split(" ");
  return element(LINE_TAGS[mark], {}, inline(words.join(" ")));
}

/** Return the nodes that show a text. */
export function markdown(text) {
  // Splitting leaves the blocks at the odd places.
  return (text ?? "").split(BLOCK).map((part, index) => (index % 2 ? block(part) : inline(part)));
}
