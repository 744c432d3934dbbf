"""A tour of every screen, by routes and not by labels, so that it works in any language."""

import copy
from typing import NamedTuple

from bot.engine import squad_coach
from bot.engine.coach import autoplay
from bot.engine.records import replay
from bot.engine.rules import DEAL, Shift, Store
from bot.services.server import configuration
from cogs.play.guide import TOPICS
from cogs.play.tutorial import LESSONS, RESERVE_LESSONS
from cogs.server import settings
from tests.play.squad_scenes import a_win_that_one_press_can_throw_away, opened_at
from tests.puzzles import scenes as puzzles
from tests.squad import SQUAD, finish
from tests.strategies import best, casual

DAY = 86400
NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
TOURNAMENT, EVENT, TEAMS = "Winter Cup", "Relay", ("Red", "Blue")


class Shot(NamedTuple):
    name: str
    content: str
    embeds: list
    components: list


class Tour:
    def __init__(self, world, locale="en-US"):
        world.alter_interactions(lambda payload: payload.update(locale=locale, guild_locale=locale))
        self.world, self.shots = world, []
        self.ann = world.person(NAMES[0], manage_guild=True, manage_roles=True)
        self.prize = world.channel.guild.create_role("Prize")
        self.bob, *self.others = (world.person(name) for name in NAMES[1:])

    def keep(self, name, seen):
        stored = seen.stored
        parts = copy.deepcopy((stored.content, stored.embeds, stored.components))
        self.shots.append(Shot(name, *parts))
        return seen

    async def take(self):
        for part in (
            self.learning,
            self.playing,
            self.variants,
            self.daily,
            self.contests,
            self.event,
            self.last_moves,
            self.against_par,
            self.together,
            self.circle,
            self.managing,
            self.seasons_end,
        ):
            await part()
        return self.shots

    async def learning(self):
        ann, keep = self.ann, self.keep
        page = keep("help", await ann.slash("help"))
        for topic in list(TOPICS)[1:]:
            keep(f"help {topic}", await ann.pick(page, topic))
        lesson = keep("lesson 1", await ann.press(await ann.pick(page, "start"), "@learn"))
        keep("lesson strayed", await ann.press(lesson, 0))
        for number in range(1, len(LESSONS) + 1):
            await ann.press(lesson, _index_of(lesson, f"lesson:{number}:0"))
            if number in (2, 5, len(LESSONS)):
                keep(f"lesson {number + 1}", lesson)
        position = keep("strategy", await ann.press(await ann.pick(page, "strategy"), "@principle"))
        keep("strategy missed", await ann.press(position, 4))
        for press in (0, 5, 4):
            await ann.press(position, press)
        keep("strategy solved", position)
        lesson = keep(
            "squad lesson 1", await ann.press(await ann.pick(page, "squad"), "@learn-squad")
        )
        for number in range(1, len(RESERVE_LESSONS) + 1):
            await ann.press(lesson, _index_of(lesson, f"lesson-squad:{number}:0"))
            if number in (2, 3, len(RESERVE_LESSONS)):
                keep(f"squad lesson {number + 1}", lesson)
        keep("empty history", await ann.slash("history"))
        keep("empty stats", await ann.slash("stats"))

    async def playing(self):
        ann, keep = self.ann, self.keep
        board = keep("first board", await ann.slash("play"))
        self.first_game = board.game_id
        moves = casual(board.seed)
        at_a_gap = next(n for n, move in enumerate(moves) if isinstance(move, Shift))
        keep("board", await ann.make(board, moves[:at_a_gap]))
        keep("bystander", await self.bob.press(board, 0))
        keep("more", await ann.press(board, "@more"))
        keep("sealed proof", await ann.press(board, "@proof"))
        keep("switch?", await ann.press(board, "@hint"))
        await ann.press(board, "@look")
        keep("conflict", await ann.slash("play", deal="1"))
        keep("first ending", await ann.make(board, moves[at_a_gap:]))
        keep("preferences", await ann.slash("preferences"))
        keep("proof", await ann.press(board, "@proof"))

        board = await ann.make(await ann.slash("play", deal="1"), "2 d 4 3 2")
        keep("hint", await ann.press(board, "@hint"))
        keep("gap chosen", await ann.press(board, "@gap"))
        keep("undone", await ann.press(board, "@undo"))
        keep("stock gone", await ann.make(board, [DEAL] * 11))
        await ann.press(board, "@more")
        keep("give up?", await ann.press(board, "@quit?"))
        keep("given up", await ann.press(board, "@quit"))

        board = keep("practice ending", await ann.play_out(await ann.slash("play", deal="2")))
        review = keep("review", await ann.press(board, "@review"))
        keep("review summary", await _review_page(ann, board, "summary"))
        keep("review chart", await _review_page(ann, board, "chart"))
        keep("review chances", await _review_page(ann, board, "win"))
        win = f"line:{board.game_id}"  # this Review offers the puzzle in its place
        keep("the win", await ann.press_id(await ann.slash("preferences"), win))
        keep("ending unfolded", await ann.press(board, "@extras"))
        theirs = keep("onlooker's ending", await self.bob.press(board, "@extras"))
        keep("empty quiz", await self.bob.press_id(theirs, "quiz:0"))
        question = keep("question", await ann.press(review, "@ask"))
        keep("quiz missed", await ann.press(question, 0))
        keep("quiz solved", await ann.press(question, 2))
        keep("quiz", await ann.press(question, "@quiz"))
        keep("quiz answer", await ann.press(question, "@q-show"))
        keep("win", await ann.make(await ann.slash("play", deal="145"), best("145")))
        keep("pasted record", await ann.slash("verify", record="1 2 2"))
        keep("bad deal", await ann.slash("play", deal="0"))
        await self.bob.slash("preferences", text_board=True)
        keep("text board", await self.bob.make(await self.bob.slash("play", deal="1"), "2 d 4"))
        await self.bob.slash("preferences", text_board=False)
        given_up = await self.others[1].give_up(await self.others[1].slash("play", deal="1"))
        keep("ending answered", await self.others[1].press(given_up, -1))

    async def variants(self):
        ann, keep = self.ann, self.keep
        puzzles.stock_library(self.world)
        board = keep("puzzle", await ann.slash("puzzle"))
        keep("puzzle example", await ann.press(board, "@p-lesson"))
        keep("puzzle lost", await puzzles.lose(ann, await ann.press(board, "@p-look")))
        keep("solution", await ann.press(board, "@p-show"))
        await ann.press(board, "@puzzle")
        keep("puzzle hint", await ann.press(board, "@p-hint"))
        keep("solved", await puzzles.win(ann, board))

        board = await ann.slash("play", deal="1", rules="firing-squad")
        moves = squad_coach.autoplay("1")
        stored = next(n for n, move in enumerate(moves) if isinstance(move, Store))
        await ann.make(board, moves[:stored])
        keep("squad hint", await ann.press(board, "@hint"))
        keep("squad board", await ann.make(board, moves[stored : stored + 1]))
        keep("squad ending", await ann.make(board, moves[stored + 1 :]))
        keep("squad replay", await ann.press(await ann.press(board, "@replay"), -2))

    async def daily(self):
        world, ann, keep = self.world, self.ann, self.keep
        _skip_deals_without_a_choice(world)
        ctx, channel = world.env.bot.ctx, world.channel
        await configuration.queue_welcome(ctx, channel.guild.id, channel.id, "en")
        await world.wait()
        welcome = keep("welcome", world.posts()[-1])
        question = keep("when does the day begin?", await ann.press(welcome, "@post-here"))
        keep("first post", world.posts()[-1])
        keep("every zone", await ann.press(question, -1))
        await ann.pick(question, 0)
        keep("all set", await ann.pick(question, "UTC"))
        board = keep("new trick", await ann.press(await ann.slash("puzzle"), "@p-today"))
        keep("today's puzzle", await ann.press(board, "@p-look"))
        keep("today's puzzle lost", await puzzles.lose(ann, board))
        keep("today's puzzle solved", await puzzles.win(self.bob, await puzzles.todays(self.bob)))
        for _ in range(2):
            board = await ann.slash("daily")
            seed = board.seed
            for style, person in enumerate((self.bob, *self.others)):
                theirs = await person.slash("daily")
                await person.make(theirs, casual(seed, style) if style % 2 else autoplay(seed))
            moves = casual(board.seed, style=3)
            asked = next(n for n, move in enumerate(moves) if move != DEAL)
            await ann.make(board, moves[:asked])
            if not any(shot.name == "deal?" for shot in self.shots):
                keep("deal?", await ann.press(board, "@deal?"))
                keep("daily ending", await ann.make(board, moves[asked:]))
                keep("share", await ann.press(board, "@share"))
                keep("sealed review", await ann.press(board, "@review"))
            else:
                await ann.give_up(board)
            await world.wait(DAY)
            if not any(shot.name == "morning post" for shot in self.shots):
                post = keep("morning post", world.posts()[-1])
                question = keep("turning point", await ann.press(post, "@split"))
                keep("turning point's answer", await ann.press(question, "@split"))
                results = keep("day's results", await ann.press(post, "@see"))
                own = keep("my game", await ann.press(results, "@mine"))
                keep("better games", await ann.press(own, "@parting"))
                keep(
                    "yesterday's solution", await ann.press(await puzzles.todays(ann), "@p-answer")
                )
        page = keep("season", await ann.slash("leaderboard", board="season"))
        keep("streaks", await ann.pick(page, "streaks"))
        page = keep("stats", await ann.slash("stats"))
        for name in ("classic", "classic-practice", "difficulty", "honours"):
            keep(f"stats {name}", await ann.pick(page, name))
        history = keep("history", await ann.slash("history"))
        page = keep("game page", await ann.pick(await ann.press(history, -1), self.first_game))
        card = await ann.press(page, "@beat")
        await self.others[0].play_out(await self.others[0].press(card, "@attempt"))
        await self.others[1].press(card, "@attempt")
        keep("beat my score", await ann.press(card, "@refresh"))
        keep("reminders on", await ann.press(world.posts()[-1], "@remind"))
        await world.wait(until=world.now() // DAY * DAY + 20 * 3600)
        keep("reminder", world.posts()[-1])
        alone = world.in_dm(ann)
        board = keep("daily in DMs", await alone.play_out(await alone.slash("daily")))
        keep("scorecard", await alone.press(board, "@share"))

    async def contests(self):
        world, ann, bob, keep = self.world, self.ann, self.bob, self.keep
        duel = keep("challenge", await ann.slash("duel", opponent=bob))
        keep("challenge waiting", await bob.slash("duel"))
        theirs = await bob.press(duel, "@accept")
        keep("duel accepted", world.posts()[-1])
        await bob.play_out(theirs)
        keep("duel in progress", duel)
        keep("duel ending", await ann.play_out(await ann.press(duel, "@enter")))
        keep("duel notice", world.posts()[-1])
        keep("duel result", duel)

        news = await ann.slash("tournament create", name=TOURNAMENT, deals=2, start="in 1 hour")
        keep("announcement", news)
        await world.wait(3600)
        keep("tournament start", world.posts()[-1])
        keep("tournament ending", await ann.play_out(await ann.press(news, "@enter")))
        keep("tournaments", await ann.slash("tournament list"))
        asked = keep("end?", await ann.slash("tournament end", name=TOURNAMENT))
        await ann.press(asked, "@stop")
        podium = keep("podium", world.posts()[-1])
        keep("contest proof", await ann.press(podium, "@proofs"))
        keep("contest games", await ann.press(podium, "@games"))
        keep("hall of fame", await ann.slash("leaderboard", board="fame"))

    async def event(self):
        world, ann, keep, server = self.world, self.ann, self.keep, self.world.channel.guild
        cy, di, ed = self.others[:3]
        red, blue = (server.create_role(name) for name in TEAMS)
        for person, role in ((cy, red), (cy, blue), (di, blue), (ed, red)):
            world.env.backend.add_member_role(server.id, person.id, role.id)

        async def manage():
            return await ann.press(await ann.press(news, "@see"), "@manage")

        options = {"name": EVENT, "deals": 1, "start": "in 1 hour", "length": "2 hours"}
        news = await ann.slash("tournament create", teams=" ".join(TEAMS), **options)
        keep("team event", news)
        keep("signed up", await cy.press(news, "@sign-up"))
        page = keep("manage", await manage())
        await ann.submit(await ann.press(page, "@teams"), size="2")
        keep("refused form", await ann.submit(await ann.press(page, "@edit-event"), end="?"))
        earlier = f"<t:{int(world.now()) + 2 * 3600}>"
        keep("close earlier?", await ann.submit(await ann.press(page, "@edit-event"), end=earlier))
        await ann.press(page, "@move-event")
        await world.wait(3600)
        keep("team event's start", world.posts()[-1])
        choice = keep("which team?", await cy.press(news, "@enter"))
        board = await cy.pick(choice, red.id)
        keep("team ending", await cy.make(board, autoplay(board.seed)))
        await di.make(await di.press(news, "@enter"), autoplay(board.seed))
        await ed.make(await ed.press(news, "@enter"), "d")
        await world.wait(3000)
        keep("last call", world.posts()[-1])
        await world.wait(900)
        podium = keep("team podium", world.posts()[-1])
        keep("team standings", await ann.press(news, "@see"))
        page = keep("manage after the close", await manage())
        keep("event's spreadsheet", await ann.press(page, "@sheet"))
        keep("play-off", await ann.submit(await ann.press(page, "@next-round"), length="5m"))
        keep("entrants", await ann.press(page, "@entrants"))
        keep("entrant", await ann.pick(page, di.id))
        keep("disqualified", await ann.submit(await ann.press(page, "@disqualify"), reason="42"))
        keep("corrected podium", podium)
        keep("told why", await di.press(news, "@see"))
        await ann.press(page, "@reinstate")
        await world.wait(600)

    async def last_moves(self):
        cy = self.others[-1]
        seed, moves, fatal = a_win_that_one_press_can_throw_away()
        board = self.keep("first squad board", await opened_at(self.world, cy, moves, seed))
        self.keep("end the game?", await cy.press(board, fatal.column))
        await cy.press(board, "@end!")
        self.keep("behind the dots", await cy.press(board, "More"))

    async def against_par(self):
        ann, bob, keep = self.ann, self.bob, self.keep
        board = await ann.slash("play", deal="1", rules=SQUAD)
        ending = keep("squad loss", await ann.give_up(await ann.make(board, "2 1-r r-2 d d")))
        review = keep("squad review", await ann.press(ending, "@review"))
        keep(
            "squad review, next turn",
            await ann.press(review, _index_of(review, f"turns:{board.game_id}:1")),
        )
        keep("squad review, better way", await ann.press(review, "@better"))
        ending = await finish(ann, await ann.slash("play", rules=SQUAD), wasted=1)
        keep("squad proof", await ann.press(ending, "@proof"))
        keep("stats against par", await ann.pick(await ann.slash("stats"), SQUAD))
        keep("leaderboard against par", await ann.slash("leaderboard", board="squad-average"))

        duel = await ann.slash("duel", opponent=bob)
        await bob.give_up(await bob.press(duel, "@accept"))
        ending = await ann.give_up(await ann.press(duel, "@enter"))
        drawn = keep("drawn duel", await ann.press(ending, "@see"))
        duel = keep("squad challenge", await ann.press(drawn, "@rematch-as"))
        await finish(bob, await bob.press(duel, "@accept"))
        keep("squad duel ending", await finish(ann, await ann.press(duel, "@enter"), wasted=1))

    async def together(self):
        ann, bob, keep = self.ann, self.bob, self.keep
        board = keep("shared board", await ann.slash("play", together=True, deal="1"))
        keep("shared proposal", await bob.press(board, "@t-deal"))
        await ann.press(board, "@t-no")
        await ann.press(board, "@t-turns")
        keep("shared turns", await bob.make(board, "2 d 4 3 2 1-2"))
        keep("shared too late", await ann.press_id(board, f"t-deal:{board.game_id}:0"))
        await ann.press(board, "@t-quit?")
        keep("shared ending", await ann.press(board, "@t-yes"))
        board = await ann.slash("play", together=True, deal="1", rules="firing-squad")
        keep("shared squad", await bob.press(board, "@t-quit?"))

    async def circle(self):
        world, keep, chat = self.world, self.keep, self.world.group_dm()
        cy, di, ed = self.friends = [world.person(name, chat) for name in NAMES[2:5]]
        board = keep("daily among friends", await cy.play_out(await cy.slash("daily")))
        card = await cy.press(board, "@share")
        await di.give_up(await di.press(card, "@circle-play"))
        await ed.press(card, "@circle-play")
        keep("circle card", card)
        keep("circle season", await cy.press(card, "@circle-season"))
        keep("circle left", await ed.press(card, "@circle-leave"))
        duel = await cy.slash("duel", opponent=di)
        keep("own challenge", await cy.slash("duel"))
        await di.press(duel, "@accept")
        keep("duel in a DM", duel)
        keep("duel accepted in a DM", world.messages(chat)[-1])

    async def managing(self):
        ann, keep = self.ann, self.keep
        page = keep("settings", await ann.slash("server settings"))
        for topic in list(settings.TOPICS)[1:]:
            keep(f"settings {topic}", await ann.pick(page, topic))
        await ann.pick(page, "streak")
        keep("confirm a role", await ann.pick(page, self.prize, "role"))
        keep("hidden", await ann.slash("server hide", player=self.bob))
        page = keep("privacy", await ann.slash("privacy"))
        keep("privacy details", await ann.press(page, "@privacy-details"))
        keep("report", await ann.press(page, "@report"))
        keep("erase?", await ann.press(page, "@erase?"))

    async def seasons_end(self):
        world, ann, keep = self.world, self.ann, self.keep
        await world.wait(until="2026-01-31 12:00")
        keep("last day's post", world.posts()[-1])
        await world.wait(DAY)
        await world.wait()
        finale = keep("finale", next(post for post in world.posts() if "season" in post.routes))
        keep("past season", await ann.press(finale, "@season"))
        page = keep("rating", await ann.slash("leaderboard", board="rating"))
        keep("points", await ann.press(page, "@points"))
        for _ in range(2):
            await world.wait(DAY)
        keep("resting", world.posts()[-1])


def _skip_deals_without_a_choice(world):
    """So that the next deal of each grade parts its players, and the day has a turning point."""
    for grade in ("easy", "medium", "hard"):
        for (seed,) in world.sql("SELECT seed FROM pool WHERE grade = ?", grade):
            scores = [replay(seed, casual(seed, style)).score for style in (1, 3, 5)]
            if max(scores) - min(scores) >= 5:
                break
            world.sql("DELETE FROM pool WHERE seed = ?", seed)


async def _review_page(person, ending, topic):
    review = await person.press(ending, "@review")
    return await person.press_id(review, f"review-page:{ending.game_id}:{topic}|")


def _index_of(seen, custom_id):
    return [control["custom_id"].partition("|")[0] for control in seen.controls].index(custom_id)
