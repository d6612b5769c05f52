"""A newcomer who plays by taps alone, and knows only what his panel says."""

import re
from typing import NamedTuple

from tests.support.fake_discord.limits import COMPONENTS_V2, SECTION, buttons, menus, message_text
from tests.support.fake_discord.payloads import CHANNEL
from tests.support.fake_discord.process import until

ORDERS = re.compile(r"[0-9]+\. Go to|Fire at|Push")
WORTH_A_SHOT = 10  # He fires if a shot has this many hundredths of a chance of some effect.


class Offered(NamedTuple):
    label: str
    note: str
    id: str
    menu: str = ""


def offered(message):
    sections = [each for box in message["components"] for each in box["components"] if each["type"] == SECTION]
    notes = {each["accessory"]["custom_id"]: each["components"][0]["content"] for each in sections}
    listed = [
        Offered(option["label"], option.get("description", ""), option["value"], menu["custom_id"])
        for menu in menus(message)
        for option in menu["options"]
    ]
    return [*(Offered(b["label"], notes.get(b["custom_id"], ""), b["custom_id"]) for b in buttons(message)), *listed]


class Tapper:
    def __init__(self, fake, user, channel=CHANNEL):
        self.fake, self.user, self.channel = fake, user, channel
        self.panel = None
        self.inputs = self.orders = 0

    @property
    def text(self):
        return message_text(self.panel)

    @property
    def is_over(self):
        return "You have won" in self.text or "You have lost" in self.text

    @property
    def is_waiting(self):
        return "Waiting for" in self.text

    def choice(self, start):
        return next((each for each in offered(self.panel) if each.label.startswith(start)), None)

    async def open(self, under=None):
        """Opens the panel with the button under that message, or else with the slash command."""
        if under:
            (button,) = [each for each in buttons(under) if each["label"] == "Open my panel"]
            call = await self.fake.click(under, button["custom_id"], user=self.user)
        else:
            call = await self.fake.slash("panel", ctx={"user": self.user, "channel": self.channel})
        await until(lambda: call.message["flags"] & COMPONENTS_V2, 30)
        assert call.ephemeral
        self.panel, self.inputs = call.message, self.inputs + 1
        return call

    async def tap(self, *wanted):
        """Taps each of these choices, or the first whose label begins so."""
        for each in wanted:
            choice = self.choice(each) if isinstance(each, str) else each
            assert choice, f"no {each} in {self.text}"
            if choice.menu:
                call = await self.fake.choose(self.panel, choice.menu, choice.id, user=self.user)
            else:
                call = await self.fake.click(self.panel, choice.id, user=self.user)
            await until(lambda call=call: call.edits, 30)
            assert call.updates
            assert "went wrong" not in self.text
            self.inputs += 1
            self.orders += bool(ORDERS.match(choice.label))
        return call

    async def play(self):
        """Plays until the battle is over, or the panel says that it waits for the other side.

        He opens each unit that has yet to move, and takes a fair shot, or else a push, or else the first destination.
        """
        while not (self.is_over or self.is_waiting):
            units = [each for each in offered(self.panel) if _is_worth_opening(each)]
            if units:
                await self.tap(units[0])
                await self.tap(self._fair_shot() or self.choice("Push") or self.choice("1. ") or "Fire at")
            else:
                await self.tap(self._fair_shot() or self.choice("Hold fire") or self.choice("Done") or self._way_on())

    def _fair_shot(self):
        shots = (each for each in offered(self.panel) if each.label.startswith("Fire at"))
        return next((each for each in shots if _chance(each.note) >= WORTH_A_SHOT), None)

    def _way_on(self):
        return self.choice("End my turn") or self.choice("On to") or self.choice("Skip my turn")


async def play_a_friend(host, guest, title):
    """Offers, joins, starts and plays a battle. Both stay at their panels, and each plays when his says so."""
    await begin_with_a_friend(host, guest, title)
    players = host, guest
    while not (host.is_over or guest.is_over):
        await until(lambda: not all(each.is_waiting for each in players), 20)
        await next(each for each in players if not each.is_waiting).play()


async def begin_with_a_friend(host, guest, title):
    fake = host.fake
    await host.open()
    await host.tap("Play a friend", title)
    await guest.open(under=fake.channel_messages[-1])
    await guest.tap("Play the Allied side")
    await until(lambda: host.choice("Agree"), 20)
    await host.tap("Agree", "Start the battle")
    await until(lambda: "asked to join" not in guest.text, 20)


def _is_worth_opening(unit):
    return bool(re.search(r"; can .*move(?! further)", unit.note)) or (
        "; can " in unit.note and _chance(unit.note) >= WORTH_A_SHOT
    )


def _chance(note):
    return max(map(int, re.findall(r"([0-9]+)%", note)), default=0)
