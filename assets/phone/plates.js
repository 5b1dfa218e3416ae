// A name plate for each seat.

import { signed } from "./cards.js";
import { icon } from "./controls.js";
import { byId, classes, el, patch } from "./dom.js";
import { avatar, fitted, isAwaited, shortName } from "./faces.js";
import { t } from "./labels.js";
import { send } from "./link.js";
import { may } from "./offers.js";
import { facts, isPartner, openSeat } from "./seat.js";
import { state } from "./state.js";

export function drawPlates(camera) {
  patch(byId("plates"), state.table.seats.map((_, index) => plate(index, camera)));
}

function plate(index, camera) {
  const { seats, you, deal, phase } = state.table;
  const seat = seats[index];
  const { x, y } = camera.plateAt(index);
  const inviting = !seat && may("sit", index);
  const points = phase === "play" || phase === "audit" ? deal?.points[index] : 0; // Later the score has them.
  return el("button", {
    id: `${inviting ? "sit" : "seat"}-${index}`,
    type: "button",
    class: classes({
      plate: true, wide: camera.sideways || index === camera.bottom, tight: camera.tight, own: index === you,
      empty: !seat, inviting, away: seat?.away, awaited: phase === "play" && isAwaited(index),
    }),
    style: `left:${x}px;top:${y}px`,
    "aria-label": [inviting ? t("sitHere") : state.words.names[index], ...facts(index)].join(", "),
    onclick: inviting ? () => send("Sit", { seat: index }) : () => openSeat(index),
  },
  el("span", { class: "portrait" },
    fan(index === you ? 0 : (deal?.counts[index] ?? 0)), avatar(index), badge(index)),
  el("span", { class: "tag" },
    inviting ? fitted(t("sitHere")) : shortName(index),
    el("span", { class: "figures" },
      phase === "waiting" ? el("small", {}, chairNote(index)) : el("b", {}, seat?.score ?? 0),
      points ? el("span", { class: points > 0 ? "cost" : "gain" }, signed(points)) : null)),
  isPartner(index) && el("span", { class: "partner" }, t("partner")));
}

function chairNote(index) {
  const { seats, you, chair_levels } = state.table;
  if (seats[index]?.away) return t("away");
  if (seats[index]?.ready) return t("ready");
  if (index === you) return t("you");
  return !seats[index]?.person && !may("sit", index) && t(`level.${chair_levels[index] ?? "normal"}`);
}

function fan(count) {
  const step = Math.min(13, 130 / count);
  return el("span", { class: "fan" }, Array.from({ length: count }, (_, index) =>
    el("i", { style: `transform:rotate(${(index - (count - 1) / 2) * step}deg)` })));
}

function badge(index) {
  const { seats, deal, phase, winners } = state.table;
  const seat = seats[index];
  const sign = (winners.includes(index) && "crown") || (seat?.away && "away") ||
    ((phase === "pass" ? deal?.passed[index] : phase === "waiting" && seat?.ready) && "check") || (seat?.bot && "bot");
  return sign && el("span", { class: `badge ${sign}` }, icon(sign));
}
