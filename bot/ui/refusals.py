"""Each refusal in words: what stood in the way, and what to do instead."""

from collections.abc import Iterable

from bot.i18n import Language, mark
from bot.model.refusal import Refusal, RefusedError
from bot.ui.components import countdown
from engine.moves import Illegal
from engine.rules import Unplayable

PERMISSIONS = {
    "view_channel": mark("View Channel"),
    "send_messages": mark("Send Messages"),
    "send_messages_in_threads": mark("Send Messages in Threads"),
    "create_public_threads": mark("Create Public Threads"),
}
WORDING: dict[Refusal | Illegal | Unplayable, str] = {
    Refusal.UNKNOWN_BUTTON: mark(
        "That button does not belong to anything here. `/crazy8 start` opens a table."
    ),
    Refusal.UNKNOWN_COMMAND: mark("That command has changed. Reload Discord, then try again."),
    Refusal.NO_TABLE: mark("There is no table in this channel. `/crazy8 start` opens one."),
    Refusal.TABLE_GONE: mark("That table is no longer kept. `/crazy8 start` opens a new one."),
    Refusal.TABLE_DAMAGED: mark("That table's saved game is damaged. `/crazy8 start` opens a new one."),
    Refusal.TABLE_TOO_NEW: mark(
        "That table was saved by a newer version of the bot. It is unharmed: ask whoever runs the bot to upgrade."
    ),
    Refusal.LOBBY_CLOSED: mark("This lobby has closed. `/crazy8 start` opens a new one."),
    Refusal.RESUME_FIRST: mark("This table is parked. Press Resume to go on."),
    Refusal.TABLE_RATED: mark("A rated match takes no newcomers. `/crazy8 start` offers another table."),
    Refusal.NO_DEAL_TO_JOIN: mark("This table's last deal has begun. `/crazy8 start` offers another table."),
    Refusal.TURNED_AWAY: mark("Your request to join was not accepted. You can ask again in the next deal."),
    Refusal.NOT_SEATED_YET: mark("You get your cards at the next deal."),
    Refusal.PUT_OUT: mark("A moderator removed you from this match, so you are out."),
    Refusal.NOT_YOUR_REMATCH: mark("You had no seat in that match. `/crazy8 start` opens a table."),
    Refusal.BACK_BUT_CHANNEL_BUSY: mark(
        "You count as back. Another table is in play here, so press Resume again when it has stopped."
    ),
    Refusal.OUT: mark("You are out of this match."),
    Refusal.NO_REMOVING_IN_RATED: mark("This match is rated, so its host removes nobody."),
    Refusal.NOT_MODERATOR: mark(
        "Only a rated match's players, or a moderator with no seat in it, can end it."
    ),
    Refusal.VOTE_LAPSED: mark(
        "The match has moved on, so that vote has lapsed. `/crazy8 end` starts another."
    ),
    Refusal.PLAYED_ON: mark("You have already played on from this match."),
    Refusal.NOTHING_TO_PAUSE: mark("No clock is running, because nobody else is playing."),
    Refusal.NOT_YOUR_PAUSE: mark(
        "In a rated match only whoever paused can end the pause early. It ends {when}."
    ),
    Refusal.MAY_NOT_CREATE_THREADS: mark(
        "You need **Create Public Threads** here to start a table in a thread."
    ),
    Refusal.NOT_POSTED: mark("Discord did not let me post that. Press the button again to retry."),
    Refusal.TOO_MANY_THREADS: mark(
        "You have started {limit} threads just now, which is the limit. Try again {when}."
    ),
    Refusal.TOO_MANY_OPENED: mark(
        "You have opened {limit} tables here just now, which is the limit. Try again {when}."
    ),
    Refusal.DAILY_EXPIRED: mark("That daily deal's day is over. `/crazy8 daily` starts today's."),
    Refusal.DAILY_CANNOT_END: mark("The daily deal cannot be ended. It waits for you until 00:00 UTC."),
    Refusal.NOT_YOUR_RECORD: mark("Here you can see only your own record. Ask in a server that you share."),
    Refusal.ERASURE_UNFINISHED: mark(
        "The erasure is not finished, because the bot's database is busy or its disk is full. Please try again."
    ),
    Refusal.TABLE_ENDED: mark("This table has ended. `/crazy8 start` opens a new one."),
    Refusal.TABLE_PARKED: mark("This table is parked, and only its players can resume it."),
    Refusal.MATCH_OVER: mark("This match is over. Press Rematch to play again."),
    Refusal.CHANNEL_BUSY: mark("Another table is in play in this channel. Try again when it has stopped."),
    Refusal.NOTHING_TO_RESUME: mark("You have no parked table here. `/crazy8 start` opens a new one."),
    Refusal.NOT_SEATED: mark("You have no seat at this table. If it shows Join, you can take one."),
    Refusal.TABLE_FULL: mark("Every seat at this table is taken. `/crazy8 start` offers another table."),
    Refusal.TABLE_CLOSED: mark("The host has closed this table to newcomers."),
    Refusal.REMOVED: mark("The host or a moderator removed you from this table."),
    Refusal.NOT_HOST: mark("Only the host can do that."),
    Refusal.NOT_HOST_OR_MODERATOR: mark(
        "Only the host or a moderator can end this table. Its players can use `/crazy8 leave`."
    ),
    Refusal.NOT_MANAGER: mark(
        "Defaults and rule sets can be changed only in a server, by someone with Manage Server."
    ),
    Refusal.HOST_DEALS: mark("The host deals. If they do not, you can {when}."),
    Refusal.OPTIONS_CHANGED: mark("The options have just changed. Check them, then press Deal again."),
    Refusal.OPTIONS_FIXED: mark(
        "The cards are dealt, so the rules stay as they are until the match is over."
    ),
    Refusal.POWER_CARDS_NEED_CLASSIC: mark(
        "Only Classic has power cards. Choose Classic, or leave them off."
    ),
    Refusal.NOT_A_RULE_HERE: mark("These rules have no such choice. Press Options to see what they offer."),
    Refusal.ONLY_NUMBERS_ARE_WILD: mark(
        "In Countdown only a seat's own number is wild. Turn Countdown off first."
    ),
    Refusal.COUNTDOWN_HAS_NO_LENGTH: mark(
        "Countdown goes on until someone has counted down, so it takes no length. Its first number sets how long it is."
    ),
    Refusal.NO_SUCH_RULE_SET: mark("There are no such rules here. Pick from the list."),
    Refusal.CODE_FOR_A_NAME: mark(
        "That is a rule set's code. Someone with Manage Server can save it under `/crazy8 settings`."
    ),
    Refusal.SET_GONE: mark("That rule set has been deleted."),
    Refusal.BAD_SET_NAME: mark("Nothing was saved: a name needs 1 to {limit} characters that can be seen."),
    Refusal.SET_NAME_TAKEN: mark("Nothing was saved: another rule set already has that name."),
    Refusal.BAD_SET_CODE: mark(
        "Nothing was saved: that is not a rule set's code. Copy all three groups of seven characters."
    ),
    Refusal.TOO_MANY_SETS: mark(
        "This server has {limit} saved rule sets, which is the limit. Delete one first."
    ),
    Refusal.FORM_TOO_LATE: mark("The form could not be opened in time. Press the button again."),
    Unplayable.NO_PLAIN_RANK: mark("That cannot be played: at least one rank in the pack must do nothing."),
    Unplayable.COUNTDOWN_NEEDS_FULL_PACK: mark("That cannot be played: Countdown needs the pack of 52."),
    Unplayable.OUT_OF_RANGE: mark("These rules have no such choice. Press Options to see what they offer."),
    Refusal.NOT_DEALT: mark("The cards have not been dealt yet."),
    Refusal.NOT_YOUR_TURN: mark("It is not your turn."),
    Refusal.AI_HAS_SEAT: mark("Nothing was played, because the AI has your seat."),
    Refusal.STALE: mark("That button was out of date, so nothing was played. This is your hand now."),
    Refusal.ALREADY_DEALT: mark("That deal has already started."),
    Refusal.PAUSE_USED: mark("You have already paused once in this deal."),
    Refusal.ALREADY_GONE: mark("That player has already gone."),
    Refusal.MISSING_PERMISSIONS: mark(
        "I am missing a permission here: **{permissions}**. "
        "Someone with Manage Permissions can grant it in this channel's settings."
    ),
    Refusal.NO_ROOM_FOR_THREADS: mark(
        "This server has as many active threads as Discord allows. Try `/crazy8 start` in a free channel or thread."
    ),
    Refusal.NO_THREAD_HERE: mark("I could not open a thread here. Try `/crazy8 start` in another channel."),
    Refusal.TOO_MANY_LIVE: mark("You already sit at {limit} live tables, which is the limit. End one first."),
    Refusal.TOO_MANY_PARKED: mark(
        "You have {limit} parked tables, which is the limit. Finish one, or end one with `/crazy8 end`."
    ),
    Refusal.TOO_BUSY: mark("The bot is too busy to open a new table just now. Please try again in a minute."),
    Refusal.SERVER_FULL: mark("This server is at its limit of {live} live or {parked} parked tables."),
    Refusal.NO_HINTS_LEFT: mark("You have used your hints. A rated match gives each person {limit}."),
    Refusal.NO_HINTS_IN_DAILY: mark("The daily deal has no hints. You can review it when it is over."),
    Refusal.NOTHING_TO_REVIEW: mark("A deal can be reviewed once it is over."),
    Refusal.DAILY_PLAYED: mark("You have had today's deal. A new one starts at 00:00 UTC."),
    Refusal.ALREADY_SHARED: mark("You have already shared this result."),
    Refusal.NO_LEADERBOARD_HERE: mark("Ratings belong to a server. Use this command in one."),
    Refusal.TOO_MANY_SHARED: mark(
        "You have shared {limit} times just now, which is the limit. Try again {when}."
    ),
    Refusal.REACTIONS_OFF: mark("This server has turned reactions off."),
    Refusal.NOBODY_TO_REACT_TO: mark("Reactions are for tables with company."),
    Refusal.NOTHING_TO_SUM: mark("A deal has details once it is over."),
    Refusal.NO_SLOW_HERE: mark(
        "A slow game needs a thread of its own, and I cannot make one here. "
        "Start it in a text channel of a server that has added the bot."
    ),
    Refusal.TOO_MANY_SLOW: mark(
        "You already sit at {limit} slow games, which is the limit. `/crazy8 games` lists them."
    ),
    Refusal.SERVER_FULL_OF_SLOW: mark("This server is at its limit of {limit} slow games."),
    Refusal.NOT_INVITED: mark("This table is invitation-only, and its host has not invited you."),
    Refusal.CHALLENGE_WAITS: mark("This challenge has not been answered yet. Leave withdraws it."),
    Refusal.NOT_YOUR_CHALLENGE: mark("Only the person who was challenged can answer."),
    Refusal.CHALLENGE_CHANGED: mark("The options have changed. Check them, then press Accept again."),
    Refusal.NOBODY_TO_CHALLENGE: mark("Challenge another person who is here, or me to play the expert."),
    Refusal.TAKES_NO_CHALLENGES: mark("That person cannot be challenged."),
    Refusal.CHALLENGED_ALREADY: mark(
        "They have not accepted your last challenge. "
        "You can challenge them again {when}, and they can challenge you at any time."
    ),
    Refusal.TOO_MANY_CHALLENGES: mark(
        "You have sent {limit} challenges that were not accepted, which is the limit. Try again {when}."
    ),
    Refusal.MUCH_CHALLENGED: mark("That person has had enough challenges for now. Try again {when}."),
    Refusal.CHALLENGE_UNSEEN: mark(
        "Nobody else could see a challenge here, because you lack **Use External Apps**."
    ),
    Refusal.BARRED: mark("A moderator has barred you from this server's tables."),
    Refusal.NOT_IN_THIS_CHANNEL: mark("This server keeps its tables to {channels}."),
    Refusal.TOURNAMENT_THREAD: mark(
        "This thread belongs to a tournament. Try `/crazy8 start` in another channel."
    ),
    Refusal.TOURNAMENT_TABLE: mark(
        "A tournament's table has no newcomers, no pause and no vote. Its players can use `/crazy8 leave`."
    ),
    Refusal.NOT_ORGANISER: mark(
        "Only someone whose role has Manage Events or Manage Server can run a tournament."
    ),
    Refusal.NO_TOURNAMENT_HERE: mark(
        "A tournament needs threads. Start it in a text channel of a server that has added the bot."
    ),
    Refusal.TOURNAMENT_GONE: mark("That tournament is no longer kept."),
    Refusal.TOURNAMENT_OVER: mark("That tournament is over."),
    Refusal.TOURNAMENT_FULL: mark("This tournament has {limit} players, which is the limit."),
    Refusal.ENTRY_CLOSED: mark("It is too late to join this tournament."),
    Refusal.EXPELLED: mark("You were removed from this tournament or forgotten, and cannot join it again."),
    Refusal.NOT_ENTERED: mark("That player is not in this tournament."),
    Refusal.TOO_FEW_ENTRANTS: mark("A tournament needs at least {limit} players."),
    Refusal.TOO_MANY_TOURNAMENTS: mark(
        "You have opened {limit} tournaments in a day, which is the limit. Try again {when}."
    ),
    Refusal.SERVER_FULL_OF_TOURNAMENTS: mark(
        "This server has {limit} unfinished tournaments, which is the limit."
    ),
    Refusal.NO_TABLE_THIS_ROUND: mark(
        "You have no table in this tournament just now. My place tells you more."
    ),
    Refusal.MODERATORS_ONLY: mark(
        "Only someone whose role makes them a moderator of this server can do that."
    ),
    Refusal.MANAGERS_ONLY: mark("Only someone with Manage Server can do that."),
    Refusal.NOT_ON_YOURSELF: mark("You cannot do that to yourself. Ask another moderator."),
    Refusal.OWN_MATCH: mark("You played in that match, so only another moderator can void it."),
    Refusal.NOTHING_TO_VOID: mark("That match has no rating changes to void."),
    Refusal.TOO_MANY_CHANNELS: mark("Tables can be kept to {limit} channels at most."),
    Refusal.TOO_MANY_ACTS: mark(
        "You have moderated {limit} times just now, which is the limit. Try again {when}."
    ),
    Refusal.DISK_FULL: mark(
        "Nothing changed, because the bot's disk is full or cannot be written. Tell whoever runs the bot."
    ),
    Refusal.DATABASE_BUSY: mark(
        "Nothing changed, because the bot's database is locked. Try again in a moment."
    ),
    Illegal.DEAL_OVER: mark("This deal is over."),
    Illegal.DEAL_NOT_OVER: mark("This deal is still being played."),
    Illegal.MATCH_OVER: mark("This match is over. Press Rematch to play again."),
    Illegal.NOT_HELD: mark("You do not hold that card."),
    Illegal.DOES_NOT_FIT: mark("That card does not fit."),
    Illegal.CALL_NEEDED: mark("A wild card must call a suit."),
    Illegal.CALLS_NOTHING: mark("That card calls no suit: just play it."),
    Illegal.DRAW_OWED: mark("You owe a draw: answer it, or draw."),
    Illegal.SAME_RANK_OR_DONE: mark("Add a card of the same rank, or press Done."),
    Illegal.NOTHING_PLAYED: mark("Done ends a turn in which you have played a card."),
    Illegal.NOTHING_TO_CALL: mark("You have no last card to announce now."),
    Illegal.NOBODY_TO_CATCH: mark("Too late: there is nobody to catch."),
    Illegal.NOTHING_TO_DRAW: mark("There is nothing to draw."),
    Illegal.NO_MORE_DRAWS: mark("You cannot draw again this turn. Play or pass."),
    Illegal.MUST_PLAY_OR_DRAW: mark("You cannot pass now: play or draw."),
}


def explain(error: RefusedError, say: Language) -> str:
    details = dict(error.details)
    if isinstance(when := details.get("when"), int | float):
        details["when"] = countdown(when)
    if isinstance(missing := details.get("permissions"), Iterable):
        details["permissions"] = say.listing([say(PERMISSIONS[name]) for name in missing])
    if isinstance(channels := details.get("channels"), Iterable):
        details["channels"] = say.listing([f"<#{channel}>" for channel in channels])
    return say(WORDING[error.reason], **details)


def apology(say: Language) -> str:
    return say("Something went wrong on my side. Your game is saved: press My hand to see where it stands.")
