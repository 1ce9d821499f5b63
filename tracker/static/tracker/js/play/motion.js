// Showing one play: the card comes up, its capture lights, and both go where they end.

import { element } from "./drawing.js";
import { frame, isFromStock, pointsOf, seatOf } from "./frames.js";

const FLIGHT_MS = 260;
const LOOK_MS = 420;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

function offsetTo(card, box) {
  const own = card.getBoundingClientRect();
  const x = box.left + box.width / 2 - own.left - own.width / 2;
  const y = box.top + box.height / 2 - own.top - own.height / 2;
  return `translate(${x}px, ${y}px)`;
}

// With reduced motion the steps keep their timing, so a turn can be followed, but nothing moves.
function move(cards, keyframesOf, duration) {
  for (const card of reducedMotion.matches ? [] : cards) {
    card.animate(keyframesOf(card), { duration, easing: "ease-in-out", fill: "forwards" });
  }
  return pause(duration);
}

const arrive = (card, box, duration, flip = "") =>
  move([card], () => [{ transform: `${offsetTo(card, box)} ${flip}` }, { transform: "none" }], duration);

export async function showPlay(drawing, scene, index, speed) {
  const [code, ...captures] = scene.plays[index];
  const seat = drawing.seats[seatOf(scene, index)];
  const flight = FLIGHT_MS / speed;

  const isUp = drawing.find("spot", code);
  const source = isFromStock(index) ? drawing.parts.stock : (drawing.find("hand", code) ?? seat);
  const from = source.getBoundingClientRect();
  drawing.draw(scene, frame(scene, index, true));
  const card = drawing.find("spot", code);
  if (!isUp) await arrive(card, from, flight, isFromStock(index) ? "scaleX(0.1)" : "");

  const taken = captures.map((captured) => drawing.find("table", captured));
  for (const match of taken) match.classList.add("lit");
  const gain = taken.length && pointsOf(scene, [code, ...captures]);
  if (gain) seat.append(element("span", "gain", `+${gain}`)); // until the score has it
  await pause(LOOK_MS / speed);

  if (taken.length) {
    const pile = seat.getBoundingClientRect();
    const away = (each) => [{ transform: `${offsetTo(each, pile)} scale(0.4)`, opacity: 0.3 }];
    await move([card, ...taken], away, flight);
  }
  const spot = card.getBoundingClientRect();
  drawing.draw(scene, frame(scene, index + 1));
  if (!taken.length) await arrive(drawing.find("table", code), spot, flight);
}
