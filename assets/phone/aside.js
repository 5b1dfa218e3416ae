// The strips at the dock: what the guest should know or answer, and the coach's word.

import { printed, sorted } from "./cards.js";
import { button, iconButton, strip } from "./controls.js";
import { tallyLine } from "./evening.js";
import { justReceived } from "./hand.js";
import { identityNotice } from "./identity.js";
import { t } from "./labels.js";
import { coachStrip, learn, wasInterrupted } from "./learning.js";
import { isOn, recall, remember } from "./memory.js";
import { may, offer } from "./offers.js";
import { change, isMyTurn, isOnline, state } from "./state.js";

let dismissed = []; // the notices that were closed, for as long as they hold
let tipped = { turn: "", show: false };

const listed = (cards) => sorted(cards).map(printed).join(" ");

const closer = (act, label = "close") => iconButton("close", t(label), () => {
  act();
  change();
});

function notice({ unseated, hold }) {
  const { other_table, dealt_again } = state.words;
  const notices = [
    ["laptop", other_table !== (hold && state.words.hold) && other_table, offer("rejoin", "primary")],
    ["warning", unseated && t("unseated")],
    ["warning", !hold && dealt_again],
    ["bell", wasInterrupted() && t("matchBegan")],
  ].filter(([, text]) => text);
  dismissed = dismissed.filter((closed) => notices.some(([, text]) => text === closed));
  const [sign, text, buttons] = notices.find(([, text]) => !dismissed.includes(text)) ?? [];
  return identityNotice() || (text && strip(sign, text, buttons || closer(() => dismissed.push(text))));
}

function tip({ turn_id }) {
  const { tip } = state.words;
  if (!tip || !isOn("tips") || !isMyTurn()) return null;
  if (tipped.turn !== turn_id) {
    const times = Number(recall(tip.code));
    tipped = { turn: turn_id, show: times < tip.times };
    if (tipped.show) remember(tip.code, times + 1);
  }
  return tipped.show && strip(null, tip.text, closer(() => remember("tips", "off"), "noMoreTips"), { "data-kind": "tip" });
}

function gift({ deal, you, seats }, how) {
  if (!justReceived().length) return null;
  const giver = state.words.names[(you - deal.pass_offset + seats.length) % seats.length];
  return strip("gift", `${t("gift", { name: giver, cards: listed(deal.received) })} ${how || ""}`);
}

const howToTap = ({ deal }) => isMyTurn() && !deal.passing && !recall("hasPlayed") && t("howToTap");

function advice(table, crowded) {
  const how = howToTap(table);
  if (state.coaching) return coachStrip(how);
  if (may("claim")) return strip("crown", t("allWinners"), offer("claim", "primary"));
  return !crowded && (gift(table, how) || (how && strip("book", how)));
}

/** A hint or a tip. It takes the status's place, so that the table does not move to make room. */
export function counselView(table) {
  if (!isMyTurn()) return null;
  if (table.hint.length) {
    return strip(null, state.words.why || t("hintIs", { cards: listed(table.hint) }), null, { "data-kind": "hint" });
  }
  return !state.coaching && !may("claim") && !howToTap(table) && !justReceived().length && tip(table);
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
