// Starts the page, and redraws it whenever the state changes.

import { readAddress } from "./address.js";
import { dropToastOutside, toast } from "./alerts.js";
import { keepAwake } from "./awake.js";
import { bannerView } from "./banner.js";
import { byId, patch } from "./dom.js";
import { drawEntrance } from "./entrance.js";
import { drawGame, forgetGame } from "./game.js";
import { language, loadLabels, t } from "./labels.js";
import { connect } from "./link.js";
import { applyLook } from "./look.js";
import { recall } from "./memory.js";
import { drawSheet, shownSheet } from "./sheet.js";
import { change, isMyTurn, isOnline, on, ownSeat, state } from "./state.js";
import { noteControls } from "./taps.js";

function draw() {
  const { screen, table } = state;
  const inside = screen === "table";
  dropToastOutside([screen, shownSheet(), table?.id, table?.phase].join());
  document.documentElement.lang = language();
  document.title = isMyTurn() ? `● ${t("yourTurn")}` : t("title");
  applyLook();
  byId("entrance").hidden = inside;
  byId("vacant").hidden = !inside || Boolean(table);
  byId("game").hidden = !inside || !table;
  patch(byId("vacant"), inside && !table && bannerView());
  if (!table) forgetGame();
  if (!inside) drawEntrance();
  else if (table) drawGame();
  drawSheet();
  noteControls();
  const hasPlace = Boolean(ownSeat() || table?.queued);
  keepAwake(hasPlace && table.phase !== "over" && (isOnline() || !state.lostLong));
}

async function start() {
  const { invited, cut } = readAddress();
  await loadLabels();
  on("change", draw);
  addEventListener("resize", () => change());
  if (invited && recall("name")) {
    connect();
    change({ screen: "table" });
  } else {
    change({ screen: invited ? "name" : "code" });
    if (cut && !invited) toast(t("cutLink"));
  }
}

start();
