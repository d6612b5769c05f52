"""Discord users at the stand-in."""

import sqlite3
from contextlib import closing

from bot.discord.groups import slash_name
from bot.discord.tree import packed_options, packing_option
from rules.engine.language import parse
from tests.support.fake_discord.limits import buttons, menus
from tests.support.fake_discord.payloads import CHANNEL


class Player:
    def __init__(self, fake, user, channel=CHANNEL, **context):
        self.fake, self.user, self.context = fake, user, {"user": user, "channel": channel, **context}

    async def __call__(self, text, **more):
        """Sends a command's text form as the slash command that a player would fill in."""
        call = parse(text)
        options = {**call.words, **({"dice": call.dice} if call.dice else {})}
        for name, option in call.command.options().items():
            if name in options and option.kind.typed_as in ("flag", "integer", "number"):
                options[name] = {"flag": "yes".__eq__, "integer": int, "number": float}[option.kind.typed_as](
                    options[name]
                )
        if packed := [f'{name}:"{call.words[name]}"' for name in packed_options(call.command) if name in options]:
            options = {name: value for name, value in options.items() if name not in packed_options(call.command)}
            options[packing_option(call.command).name] = " ".join(packed)
        return await (await self.fake.slash(slash_name(call.command), ctx=self.context, **options, **more)).settled()

    async def press(self, message, label):
        """Taps the button, or the choice in a menu, that has this label."""
        for menu in menus(message):
            for option in (option for option in menu["options"] if option["label"] == label):
                return await (
                    await self.fake.choose(message, menu["custom_id"], option["value"], user=self.user)
                ).settled()
        (button,) = [button for button in buttons(message) if button["label"] == label]
        return await (await self.fake.click(message, button["custom_id"], user=self.user)).settled()

    async def choices(self, verb, focus, **options):
        call = await self.fake.slash(verb, ctx=self.context, focus=focus, **{focus: ""} | options)
        return [choice["value"] for choice in call.callback["data"]["choices"]]


def labels(message):
    return [each["label"] for each in (*buttons(message), *(o for menu in menus(message) for o in menu["options"]))]


def pinged(message):
    assert message["allowed_mentions"]["parse"] == []
    return message["notified"]


def outbox(db):
    with closing(sqlite3.connect(db)) as reader:
        return reader.execute("SELECT post FROM outbox").fetchall()
