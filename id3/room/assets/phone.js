// A phone follows a live class. It shows the frames that the server sends, and judges nothing. See phone.py.
import { ballot } from "id3.room/ballot.js";
import { listen } from "id3.room/listening.js";
import { player } from "id3.stage/player.js";
import { stored } from "id3.stage/stored.js";

const byId = (id) => document.getElementById(id);
const address = location.pathname;
const wordings = JSON.parse(byId("words").textContent);
const now = { news: null };
const words = () => wordings[now.news?.language ?? document.documentElement.lang.slice(0, 2)];

// A random name, which is all that the server knows of this phone.
const random = () => [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0")).join("");
const phone = stored("localStorage", "phone") ?? stored("localStorage", "phone", random());

const screen = player(byId("player"), { shown: refresh, placed: refreshHeader });
const answers = ballot(byId("player"), address, phone, now, refresh);
const isFollowing = () => screen.place().step === now.news.step;

function notice(text) {
  Object.assign(byId("notice"), { textContent: text, hidden: !text });
}

function refreshHeader() {
  const { news } = now;
  for (const id of ["following", "come_back", "own_copy"]) byId(id).textContent = words()[id];
  if (news.ended) byId("following").textContent = words().over;
  byId("following").hidden = !isFollowing();
  byId("come_back").hidden = isFollowing();
  document.querySelector('[name="next_step"]').disabled = isFollowing();
  byId("own_copy").hidden = ["open", "closed"].includes(news.phase);
  byId("own_copy").href = `${address}/copy/${screen.place().step}?seal=${news.seal}`;
}

function refresh() {
  if (!now.news) return;
  answers.show(words());
  const verdict = now.news.phase ? [] : answers.lastVerdict(words());
  const [summary, body] = byId("last").children;
  byId("last").hidden = !verdict.length;
  body.textContent = "";
  body.append(...verdict);
  summary.textContent = words().last_question + (body.querySelector(".good, .bad, .warning")?.textContent.split(/[。.](?!\d)/)[0] ?? "");
}

async function fetchStep(film, step) {
  const response = await fetch(`${address}/steps/${film}/${step}?phone=${phone}`);
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

function follow(news) {
  const before = now.news;
  const asked = news.poll && news.poll + news.phase !== before?.poll + before?.phase;
  const lookingBack = before?.film.id === news.film.id && !isFollowing() && !asked;
  const step = lookingBack ? screen.place().step : news.step;
  now.news = news;
  notice("");
  document.body.classList.remove("away");
  document.documentElement.lang = news.language === "zh" ? "zh-CN" : "en";
  byId("door").hidden = true;
  byId("player").hidden = document.querySelector("header").hidden = false;
  screen.follow({ ...news.film, fetch: (earlier) => fetchStep(news.film.id, earlier) }, news.step, news.frame, step);
  if (news.poll !== before?.poll) for (const form of byId("player").querySelectorAll("form")) form.reset();
  if (asked) scrollTo(0, 0);
  refresh();
}

function refused({ refused: kind, why }) {
  if (now.news && kind === "no_class") return; // The lecturer's tab will bring it back.
  notice(why);
  byId("door").hidden = Boolean(now.news);
}

function lost(failures) {
  if (now.news?.ended) return failures > 1;
  if (failures < 2 || !(now.news || byId("door").hidden)) return false; // Most are over before they are noticed.
  document.body.classList.add("away");
  notice(words().reconnecting);
}

byId("too_old").remove();
byId("come_back").onclick = () => screen.go(now.news.step);
if (address.endsWith("/")) byId("door").hidden = false;
else {
  notice(words().joining);
  listen(() => `${address}/news?phone=${phone}&seal=${now.news?.seal ?? ""}`, {
    news: follow,
    own(own) {
      answers.heard(own);
      answers.send();
    },
    refusal: refused,
    lost,
  });
}
