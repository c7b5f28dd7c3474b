// Shows each snapshot that the host sends, and sends back what the player does.
import { Board, animate, element } from "./board.js";

const REPLACED = 4000, FULL = 1013;
const SILENCE = 12000; // The host speaks at least every five seconds.
const find = (selector) => document.querySelector(selector);
const words = JSON.parse(document.body.dataset.words);
const board = new Board(find("#board"), words, {
  play: (step) => send({ do: "play", step }),
  tell: (text) => (find("#note").textContent = text),
  aimed: () => showButtons(),
});
let socket, shown, timer;

function send(message, { game, ply } = shown) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ ...message, game, ply }));
}

// A screen reader would repeat a text that is written again.
function write(selector, text) {
  if (find(selector).textContent !== text) find(selector).textContent = text;
}

function connect() {
  hangUp();
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  socket.onclose = ({ code }) => lose(code);
  socket.onmessage = ({ data }) => {
    wait(lose, SILENCE);
    const message = JSON.parse(data);
    if (message.refused) find("#note").textContent = message.refused;
    if (message.board) show(message);
  };
  wait(lose, SILENCE);
}

function hangUp() {
  clearTimeout(timer);
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = null;
}

function wait(action, milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(action, milliseconds);
}

async function lose(code) {
  hangUp();
  if (code === REPLACED) return showTrouble(words.replaced, true);
  // A page out of sight must not take the seat back from one that is in use.
  wait(() => document.hidden || connect(), code === FULL ? 10000 : 1000);
  if (find("#trouble").hidden || !shown) showTrouble(code === FULL ? words.full : words.lost);
  // A WebSocket does not say why it was refused, but a request does.
  const answer = await fetch("happy.svg").catch(() => null);
  if (socket || code === FULL) return;
  showTrouble(answer?.status === 404 ? words.void : words.lost);
}

function showTrouble(text, mayReturn = false) {
  find("#trouble").hidden = !text;
  write("#trouble span", text);
  find("#trouble button").hidden = !mayReturn;
  find("main").inert = find("#join").inert = Boolean(text);
}

function show(snapshot) {
  const before = shown;
  shown = snapshot;
  showTrouble("");
  find("#join").hidden = !shown.needs_name;
  find("main").hidden = shown.needs_name;
  if (shown.needs_name && !before?.needs_name) find("#name").focus();
  const colours = Object.keys(shown.board.colours);
  find("#join .row").replaceChildren(...[...colours, ...colours].map((each) => element("i", `piece ${each}`)));
  find("#note").classList.toggle("asks", shown.is_asked);
  const { title, welcome, rules, status, note } = shown;
  for (const [id, text] of Object.entries({ title, welcome, rules, status, note, played: shown.board.played })) {
    write(`#${id}`, text);
  }
  document.title = `${status} · Fourfall`;
  const hasWon = shown.winner !== null && (shown.seat ?? shown.winner) === shown.winner;
  document.body.className = shown.your_turn ? `your-turn ${shown.colour}` : hasWon ? "won" : "";
  find("#emoji").hidden = shown.seat === null;
  shown.players.forEach(showPlayer);
  board.show(shown, before?.game === shown.game && before.ply + 1 === shown.ply);
  showButtons();
  if (!before) return;
  if (shown.reaction && shown.reaction.number !== before.reaction?.number) react(shown.reaction);
  if (hasWon && before.winner === null) celebrate();
  if (!hasWon) document.querySelectorAll(".confetti").forEach((scrap) => scrap.remove());
}

function showPlayer(player, seat) {
  const card = find(`#player-${seat}`);
  card.classList.toggle("lit", player.is_to_move || shown.winner === seat);
  card.classList.toggle("absent", Boolean(player.absence));
  card.querySelector(".piece").className = `piece ${player.colour ?? "open"}`;
  write(`#${card.id} .name`, player.name);
  write(`#${card.id} .points`, player.points);
  write(`#${card.id} .detail`, player.absence || player.tally);
}

// Buttons are kept by their labels, so that a snapshot does not take the focus away.
function showButtons() {
  const row = find("#buttons"), aim = board.aim;
  const place = aim && { label: aim.label, message: { do: "play", step: aim.step }, primary: true };
  const wanted = place ? [place] : shown.buttons;
  if (wanted.map((each) => each.label).join() !== [...row.children].map((each) => each.textContent).join()) {
    row.replaceChildren(...wanted.map(({ label }) => element("button", "", { textContent: label })));
  }
  wanted.forEach((each, at) => {
    const button = row.children[at];
    button.className = each.primary ? "primary" : "";
    button.disabled = !each.message;
    button.onclick = () => (each.ask ? ask(each) : send(each.message));
  });
}

function ask(button) {
  const game = shown.game;
  find("#question").textContent = button.ask;
  find("#yes").textContent = button.label;
  find("#yes").onclick = () => send(button.message, { game, ply: shown.ply });
  find("dialog").showModal();
}

function picture(emoji, kind = "") {
  return element("img", kind, { src: `${emoji}.svg`, alt: words.emoji[emoji] });
}

function react({ seat, emoji }) {
  const card = find(`#player-${seat}`), image = picture(emoji, "reaction");
  card.querySelector(".reaction")?.remove();
  card.append(image);
  animate(image, { scale: [0, 1.25, 1] }, 350);
  setTimeout(() => image.remove(), 3000);
}

function celebrate() {
  for (let count = 0; count < 70; count++) {
    const scrap = element("i", `confetti tint-${count % 4}`), sway = Math.random() * 30 - 15;
    scrap.style.left = `${Math.random() * 100}%`;
    document.body.append(scrap);
    const path = { translate: ["0 0", `${sway}vw 110vh`], rotate: ["0deg", `${sway * 60}deg`] };
    const timing = { delay: 500 + Math.random() * 900, easing: "ease-in" };
    animate(scrap, path, 1600 + Math.random() * 1400, timing).then(() => scrap.remove());
  }
}

for (const emoji of Object.keys(words.emoji)) {
  const button = element("button", "", { onclick: () => send({ do: "react", emoji }) });
  button.append(picture(emoji));
  find("#emoji").append(button);
}
find("#join").onsubmit = (event) => {
  event.preventDefault();
  send({ do: "join", name: find("#name").value });
};
find("#trouble button").onclick = connect;
document.onvisibilitychange = () => {
  if (!document.hidden && !socket && find("#trouble button").hidden) connect();
};
connect();
