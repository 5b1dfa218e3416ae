// The strips above the dock: what the guest should know or answer, and the coach's word.

import { printed, sorted } from "./cards.js";
import { button, iconButton, strip } from "./controls.js";
import { tallyLine } from "./evening.js";
import { justReceived } from "./hand.js";
import { identityNotice } from "./identity.js";
import { t } from "./labels.js";
import { coachStrip, learn } from "./learning.js";
import { isOn, recall, remember } from "./memory.js";
import { may, offer } from "./offers.js";
import { change, isMyTurn, isOnline, state } from "./state.js";

const dismissed = new Set();
let tipped = { turn: "", show: false };

const listed = (cards) => sorted(cards).map(printed).join(" ");

const closer = (act, label = "close") => iconButton("close", t(label), () => {
  act();
  change();
});

function passing(sign, text, buttons) {
  return !dismissed.has(text) && strip(sign, text, buttons || closer(() => dismissed.add(text)));
}

function notice({ unseated, hold }) {
  const { other_table } = state.words;
  if (!unseated) dismissed.delete(t("unseated"));
  return identityNotice() ||
    (other_table && other_table !== (hold && state.words.hold) && passing("laptop", other_table, offer("rejoin", "primary"))) ||
    (unseated && passing("warning", t("unseated")));
}

function tip({ turn_id }) {
  const { tip } = state.words;
  if (!tip || !isOn("tips") || !isMyTurn()) return null;
  if (tipped.turn !== turn_id) {
    const times = Number(recall(tip.code));
    tipped = { turn: turn_id, show: times < tip.times };
    if (tipped.show) remember(tip.code, times + 1);
  }
  return tipped.show && strip("book", tip.text, closer(() => remember("tips", "off"), "noMoreTips"), { "data-kind": "tip" });
}

function gift({ deal, you, seats }, how) {
  if (!justReceived().length) return null;
  const giver = state.words.names[(you - deal.pass_offset + seats.length) % seats.length];
  return strip("gift", `${t("gift", { name: giver, cards: listed(deal.received) })} ${how || ""}`);
}

function advice(table, crowded) {
  const hint = table.hint.length > 0 &&
    strip("hint", state.words.why || t("hintIs", { cards: listed(table.hint) }), null, { "data-kind": "hint" });
  const how = isMyTurn() && !table.deal.passing && !recall("hasPlayed") && t("howToTap");
  if (state.coaching) return coachStrip(hint, how);
  return hint || (may("claim") && strip("crown", t("allWinners"), offer("claim", "primary"))) || (!crowded && (gift(table, how) || (how ? strip("book", how) : tip(table))));
}

const invitationToLearn = () => state.may_learn && !recall("taught") &&
  strip("book", t("newToHearts"), [button(t("teachMe"), learn, "primary"), closer(() => remember("taught", "yes"))]);

export function asideView(playing, summing) {
  const { table } = state;
  if (!isOnline()) return null;
  if (table.must_move && !state.coaching && !recall("taught")) remember("taught", "yes");
  const news = notice(table);
  if (playing || state.coaching) return [news, !table.hold && advice(table, news)];
  return news || (!summing && (invitationToLearn() || (table.phase === "waiting" && tallyLine())));
}
