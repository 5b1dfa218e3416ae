// Starts the page, and redraws it whenever the state changes.

import { drawBanner } from "./banner.js";
import { byId } from "./dom.js";
import { drawEntrance } from "./entrance.js";
import { drawGame, forgetGame } from "./game.js";
import { language, loadLabels, t } from "./labels.js";
import { connect, readAddress } from "./link.js";
import { recall } from "./memory.js";
import { drawSheet } from "./sheet.js";
import { change, onChange, state } from "./state.js";

function draw() {
  const atTable = state.screen === "table";
  document.documentElement.lang = language();
  document.title = state.table?.must_move ? `● ${t("yourTurn")}` : t("title");
  byId("entrance").hidden = atTable;
  byId("game").hidden = !atTable;
  byId("game").classList.toggle("vacant", !state.table);
  if (!state.table) forgetGame();
  if (!atTable) drawEntrance();
  else if (state.table) drawGame();
  drawBanner();
  drawSheet();
}

async function start() {
  const { invited, following } = readAddress();
  await loadLabels();
  onChange(draw);
  addEventListener("resize", draw);
  if ((invited || following) && recall("name")) {
    connect();
    change({ screen: "table" });
  } else {
    change({ screen: invited ? "name" : "code" });
  }
}

start();
