"""The page's own labels, by the names that its scripts use."""

from typing import get_args

from lanhearts.i18n import N_, _
from lanhearts.rules import Card, Suit
from lanhearts.ui import cast, words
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
    "download": N_("Download"),
    "otherDownload": N_("For another kind of computer"),
    "cutLink": N_("That link was cut short. Scan the QR code, or type the code."),
    "portrait": N_("Your portrait"),
    "trust": N_("The laptop can see your cards, and so could someone who spies on this Wi-Fi."),
}
_LINK = {
    "connecting": N_("Connecting…"),
    "lost": N_("Looking for the laptop…"),
    "lostMidMatch": N_("Looking for the laptop… If the match goes on, you get your seat back."),
    "stopped": N_(
        "The laptop has closed the game. This page comes back when it lets phones in again."
    ),
    "stoppedMidMatch": N_(
        "The laptop has closed the game. If it resumes this match, you get your seat back."
    ),
    "leftTable": N_(
        "The laptop has left the table. This page will follow it back, or to the next."
    ),
    "notSent": N_("That was not sent: the table cannot be reached."),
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
    "endOfDeal": N_("The last trick of deal {number}"),
    "gave": N_("You passed to {name}"),
    "got": N_("{name} passed to you"),
    "gift": N_("{name} passed you {cards}."),
    "led": N_("Suit led"),
    "winning": N_("winning so far"),
    "tookQueen": N_("{name} took the queen."),
    "sit": N_("Take a seat"),
    "sitHere": N_("Sit here"),
    "watching": N_("You are watching."),
    "queued": N_("You take your seat after this deal."),
    "replace": N_("Choose a bot to replace. You take over its score."),
    "start": N_("Start the match"),
    "botsFill": N_("Bots take the empty chairs."),
    "spectators": N_("Watching: {names}"),
    "score": N_("Score"),
    "points": N_("Points this deal"),
    "you": N_("You"),
    "partner": N_("Partner"),
    "bot": N_("Bot"),
    "botLevel": N_("Bot level"),
    "standIn": N_("A bot is playing for them"),
    "away": N_("Away"),
    "phone": N_("Plays in a browser"),
    "passed": N_("Has passed"),
    "toPlay": N_("To play"),
    "keeper": N_("The computer of {name} can see this hand."),
    "claimed": N_("{name} takes this seat after this deal."),
    "nudge": N_("Nudge"),
    "swapWith": N_("Swap seats with"),
    "bePartner": N_("Play as my partner"),
    "sendAwaySure": N_("{name} will lose their seat."),
    "sendAway": N_("Send away"),
    "teaBreak": N_("Tea break"),
    "resume": N_("Resume the match"),
    "keepWaiting": N_("Keep waiting"),
    "stopWaiting": N_("Stop waiting"),
    "goOnAsk": N_("Go on without them…"),
    "goOn": N_("Go on without them"),
    "wait": N_("Wait"),
    "joinThem": N_("Join them"),
    "autopilot": N_("Let a bot play for me"),
    "takeBack": N_("Play myself"),
    "claim": N_("The rest are mine"),
    "allWinners": N_("Every card that you hold wins."),
    "proceed": N_("Continue"),
    "checked": N_("What was checked"),
    "unseated": N_("You no longer have a seat: it was given up for you."),
}
_EVENING = {
    "match": N_("Match {number}"),
    "ready": N_("Ready"),
    "notReady": N_("Not ready"),
    "sitOut": N_("Sit out"),
    "moveOn": N_("Rules and seats"),
    "readyAre": N_("Ready for the next match: {names}"),
    "nextRules": N_("Next match: {rules}"),
    "nextStarted": N_("The next match has begun."),
    "toTheTable": N_("Go to the table"),
    "startNow": N_("Start now"),
    "startWithout": N_("The match will start without {names}."),
    "houseRules": N_("House rules"),
    "tonight": N_("Tonight"),
    "winsTonight": N_("Wins tonight: {wins}"),
    "matches": N_("Matches"),
    "wins": N_("Wins"),
    "standings": N_("Standings"),
    "counting": N_("Counting…"),
    "noStandings": N_("No match has been finished on this laptop yet."),
}
_IDENTITY = {
    "beenHere": N_("I have played here before"),
    "whoAreYou": N_("Who are you?"),
    "whoHelp": N_("Choose yourself to get your seat, score and statistics back."),
    "hasSeat": N_("has a seat"),
    "someoneNew": N_("I am someone else"),
    "moveOwn": N_("Another browser says that it is you. Move your seat there?"),
    "moveOther": N_("A new browser says that it is {name}. Is that right?"),
    "moveLater": N_("It gets the seat from the next deal."),
    "moveAsked": N_("Ask someone to confirm that you are {name}, on the laptop or on a phone."),
    "moveConfirmed": N_("Confirmed. You play as {name} from the next deal."),
    "moveDeclined": N_("The answer was that you are not {name}."),
    "displaced": N_("{name} now plays in another browser."),
    "yes": N_("Yes"),
    "no": N_("No"),
    "cancel": N_("Cancel"),
}
_COACH = {
    "howToPlay": N_("How to play"),
    "learn": N_("Learn to play"),
    "newToHearts": N_("New to Hearts?"),
    "teachMe": N_("Teach me"),
    "howToTap": N_("Tap a bright card, then Play."),
    "matchBegan": N_("Your match has begun: these are your real cards."),
    "noMoreTips": N_("No more tips"),
    "stillOut": N_("Still out"),
    "review": N_("Review"),
    "reviewing": N_("The coach is looking through your deal…"),
    "noMistakes": N_("The coach found no clearly better move."),
    "trickNumber": N_("Trick {number}"),
    "thePass": N_("The pass"),
    "onTheTable": N_("On the table"),
    "yourChoice": N_("Your choice"),
    "better": N_("Better"),
    "tryAgain": N_("Try it again from here"),
}
_SHEETS = {
    "menu": N_("Menu"),
    "close": N_("Close"),
    "scores": N_("Score sheet"),
    "noScores": N_("No deal has been scored yet."),
    "dealColumn": N_("Deal"),
    "total": N_("Total"),
    "tapDeal": N_("Tap a deal for its review, its hands and what was checked."),
    "chart": N_("The scores, deal by deal"),
    "chat": N_("Chat"),
    "noChat": N_("Nobody has said anything yet."),
    "message": N_("Message"),
    "send": N_("Send"),
    "rules": N_("Rules"),
    "profile": N_("My name and portrait"),
    "done": N_("Done"),
    "back": N_("Back"),
    "look": N_("Look and sound"),
    "felts": N_("Table"),
    "backs": N_("Card back"),
    "volume": N_("Volume"),
    "tips": N_("Tips for beginners"),
    "buzz": N_("Buzz on my turn"),
    "sound": N_("Chime on my turn"),
    "fourColours": N_("Four-colour deck"),
    "leave": N_("Give up my seat"),
    "leaveSure": N_("A bot will take your seat. To step away and keep it, just close this page."),
    "underlined": N_("Passed cards are underlined."),
    "stay": N_("Stay"),
}


def labels() -> dict[str, str]:
    """In the current language."""
    own = _ENTRANCE | _LINK | _TABLE | _EVENING | _IDENTITY | _COACH | _SHEETS
    return (
        {name: _(text) for name, text in own.items()}
        | {f"card.{card}": words.card_name(card) for card in Card}
        | {f"emote.{emote}": words.emote_name(emote) for emote in get_args(Emote)}
        | {f"level.{level}": words.level_name(level) for level in get_args(Level)}
        | {f"suit.{suit}": words.suit_name(suit) for suit in Suit}
        | {f"back.{back}": _(name) for back, name in cast.BACKS.items()}
        | {f"felt.{felt}": _(name) for felt, name in cast.FELTS.items()}
        | {
            f"portrait.{picture}": _("Portrait {number}").format(number=number)
            for number, picture in enumerate(cast.PORTRAITS, 1)
        }
    )
