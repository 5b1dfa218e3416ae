"""The page's own labels, by the names that its scripts use."""

from typing import get_args

from lanhearts.i18n import N_, _
from lanhearts.rules import Card
from lanhearts.ui import words
from lanhearts.views.table import Emote, Level

_ENTRANCE = {
    "title": N_("Hearts"),
    "language": N_("Language"),
    "code": N_("Type the code that the laptop shows"),
    "enter": N_("Come in"),
    "wrongCode": N_("That is not the code. Look at the laptop and try again."),
    "tooManyTries": N_("Too many wrong codes. Wait a minute, or scan the QR code."),
    "staleKey": N_("This laptop does not know you yet. Scan its QR code, or type its code."),
    "unreachable": N_("The laptop does not answer. Check that you are on the same Wi-Fi."),
    "name": N_("Your name"),
    "needName": N_("Type a name first."),
    "playHere": N_("Play in this browser"),
    "getGame": N_("Get the game"),
    "gameFor": N_("The same version as on this laptop, for Windows, macOS and Linux."),
    "download": N_("Download the zip"),
    "unzip": N_("Unzip it and open its “scripts” folder."),
    "launch": N_("Start play.bat on Windows, play.command on a Mac, or play.sh on Linux."),
    "internet": N_("The first start needs the internet, to fetch what the game is built on."),
    "trust": N_(
        "This page trusts the laptop that serves it, which can see your cards. "
        "It uses plain HTTP, so it is only as private as this Wi-Fi."
    ),
}
_LINK = {
    "connecting": N_("Connecting…"),
    "reconnecting": N_("Looking for the laptop… Your seat is kept."),
    "crowded": N_("This laptop has no room for another guest. Trying again…"),
    "replaced": N_("The game is open in another tab."),
    "otherVersion": N_("The laptop runs another version now. Reload this page."),
    "useHere": N_("Play here"),
    "reload": N_("Reload"),
    "follow": N_("Go on at {address}"),
    "otherAddress": N_("Another laptop or address"),
    "addressHelp": N_("If a laptop at this table shows another address, your seat can follow you."),
    "address": N_("Address"),
    "badAddress": N_("Type it as the laptop shows it, such as 192.168.1.20:8052."),
    "go": N_("Go"),
    "noTable": N_("The laptop is not at a table yet. This page will follow when it is."),
}
_TABLE = {
    "deal": N_("Deal {number}"),
    "waitingRoom": N_("Waiting room"),
    "broken": N_("Hearts are broken"),
    "unbroken": N_("Hearts not broken"),
    "hand": N_("Your hand"),
    "trick": N_("The trick"),
    "play": N_("Play"),
    "playCard": N_("Play {card}"),
    "pass": N_("Pass"),
    "passing": N_("Passing: {direction}"),
    "received": N_("just received"),
    "refused": N_("cannot be played now"),
    "hinted": N_("suggested"),
    "hint": N_("Hint"),
    "hintIs": N_("The expert would choose {cards}."),
    "played": N_("{name}: {card}"),
    "takes": N_("{name} takes the trick"),
    "yourTurn": N_("Your turn"),
    "lastTrick": N_("Last trick"),
    "noTrick": N_("No trick has been taken in this deal yet."),
    "gave": N_("You passed"),
    "got": N_("You received"),
    "sit": N_("Take a seat"),
    "sitHere": N_("Sit here"),
    "watch": N_("Just watch"),
    "watching": N_("You are watching."),
    "queued": N_("You take your seat at the next deal."),
    "replace": N_("Choose a bot to replace. You take over its score."),
    "start": N_("Start the match"),
    "botsFill": N_("Bots take the empty chairs."),
    "spectators": N_("Watching: {names}"),
    "score": N_("Score"),
    "points": N_("Points this deal"),
    "you": N_("You"),
    "partner": N_("Your partner"),
    "bot": N_("Bot"),
    "botLevel": N_("Bot level"),
    "standIn": N_("A bot is playing for them"),
    "away": N_("Away"),
    "phone": N_("Plays in a browser"),
    "passed": N_("Has passed"),
    "toPlay": N_("To play"),
    "keeper": N_("The computer of {name} can see this hand."),
    "claimed": N_("{name} takes this seat at the next deal."),
    "nudge": N_("Nudge"),
    "swap": N_("Swap seats"),
    "sendAway": N_("Send away"),
    "teaBreak": N_("Tea break"),
    "resume": N_("Resume the match"),
    "keepWaiting": N_("Keep waiting"),
    "stopWaiting": N_("Stop waiting"),
    "withBots": N_("Continue with bots"),
    "joinThem": N_("Join them"),
    "autopilot": N_("Let a bot play for me"),
    "takeBack": N_("Play myself"),
    "rematch": N_("Rematch"),
    "wantRematch": N_("Ready for a rematch: {names}"),
}
_SHEETS = {
    "menu": N_("Menu"),
    "close": N_("Close"),
    "scores": N_("Score sheet"),
    "noScores": N_("No deal has been scored yet."),
    "dealColumn": N_("Deal"),
    "total": N_("Total"),
    "verified": N_("Verified"),
    "unverified": N_("Not verified"),
    "tapDeal": N_("Tap a deal to see its hands. Passed cards are underlined."),
    "chart": N_("The scores, deal by deal"),
    "chat": N_("Chat"),
    "noChat": N_("Nobody has said anything yet."),
    "message": N_("Message"),
    "send": N_("Send"),
    "rules": N_("Rules"),
    "rename": N_("Change my name"),
    "buzz": N_("Buzz on my turn"),
    "sound": N_("Chime on my turn"),
    "fourColours": N_("Four-colour deck"),
    "leave": N_("Give up my seat"),
    "leaveSure": N_("A bot will take your seat. To step away and keep it, just close this page."),
    "stay": N_("Stay"),
}


def labels() -> dict[str, str]:
    """In the current language."""
    return (
        {name: _(text) for name, text in (_ENTRANCE | _LINK | _TABLE | _SHEETS).items()}
        | {f"card.{card}": words.card_name(card) for card in Card}
        | {f"emote.{emote}": words.emote_name(emote) for emote in get_args(Emote)}
        | {f"level.{level}": words.level_name(level) for level in get_args(Level)}
    )
