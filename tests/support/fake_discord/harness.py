"""A loopback fake of Discord's REST API and gateway, for an unmodified discord.py process.

    async with FakeDiscord() as fake, fake.run_bot("scrounger", "run", "--db", path) as bot:
        call = await fake.slash("roll", note="rally")
        await call.settled()
        assert "rally" in call.text and not call.ephemeral

It models Discord from its documentation and has never been compared with the real thing. It leaves out
guild and thread events, token expiry, the expiry of nonces, rate-limit buckets, and all permissions but that to post.
"""

import asyncio
import email.utils
import fnmatch
import itertools
import json
import time

from aiohttp import web

from tests.support.fake_discord.call import Call
from tests.support.fake_discord.gateway import Gateway
from tests.support.fake_discord.limits import (
    EPHEMERAL,
    LOADING,
    layout_problems,
    message_problems,
    tree_problems,
    usable_names,
)
from tests.support.fake_discord.payloads import (
    APP,
    CHANNEL,
    DM,
    GUILD,
    USER,
    edited,
    interaction_json,
    message_json,
    user_json,
)
from tests.support.fake_discord.process import run_bot

GUILD_MESSAGES, DIRECT_MESSAGES, MESSAGE_CONTENT = 1 << 9, 1 << 12, 1 << 15  # These are intents.


def reply(data, status=200):
    # discord.py parses JSON only if Content-Type is exactly this; web.json_response adds a charset.
    # Without Via, it takes a 429 for a Cloudflare ban and does not retry.
    return web.Response(
        body=json.dumps(data).encode(),
        status=status,
        headers={"Content-Type": "application/json", "Via": "1.1 fake"},
    )


def error(status, code, message):
    return reply({"code": code, "message": message, "retry_after": 0.05, "global": False}, status)


class FakeDiscord(Gateway):
    def __init__(self, compress=False):
        super().__init__(compress)
        self.commands, self.calls, self.cdn = {}, {}, {}  # commands: guild id or None -> payload
        self.faults, self.unhandled, self.channel_messages, self.sync_problems = [], [], [], []
        self.deleted = set()  # These are messages' ids.
        self.launches, self.syncs, self.shards = 0, 0, 1
        self.clock_offset = 0  # Discord's time is this many seconds ahead of the host's.
        self.size_limit = 10 << 20
        self.barred = set()  # The bot cannot post in these channels, or has not joined these private threads.
        self.limited_until, self.limited = 0.0, 0  # A global rate limit ends then, and has refused this many.
        self.sync_errors = None  # Discord rejects the commands with these.
        self._counter, self._nonces = itertools.count(), {}

    def snowflake(self, age=0):
        milliseconds = int((time.time() + self.clock_offset - age) * 1000)
        return str((milliseconds - 1420070400000) << 22 | next(self._counter) % (1 << 22))

    def new_messages(self):
        """Every message that the bot has made, whether as a response, a follow-up or a post. An edit makes none."""
        responses = [call.message for call in self.calls.values() if call.message and not call.updates]
        return [*responses, *(each for call in self.calls.values() for each in call.followups), *self.channel_messages]

    def public_messages(self):
        """Everything that the channels' readers have seen."""
        return [message for message in self.new_messages() if not message["flags"] & (EPHEMERAL | LOADING)]

    async def __aenter__(self):
        app = web.Application(middlewares=[self._faults], client_max_size=26 << 20)
        api = "/api/v10"
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/cdn/{key}", self._cdn),
                web.get(api + "/users/@me", self._me),
                web.get(api + "/oauth2/applications/@me", self._application),
                web.get(api + "/gateway/bot", self._shards),
                web.get(api + "/applications/{app}/commands", self._registered),
                web.get(api + "/applications/{app}/guilds/{guild}/commands", self._registered),
                web.put(api + "/applications/{app}/commands", self._sync),
                web.put(api + "/applications/{app}/guilds/{guild}/commands", self._sync),
                web.post(api + "/interactions/{id}/{token}/callback", self._callback),
                web.post(api + "/webhooks/{app}/{token}", self._webhook),
                web.get(api + "/webhooks/{app}/{token}/messages/@original", self._original),
                web.patch(api + "/webhooks/{app}/{token}/messages/@original", self._webhook),
                web.delete(api + "/webhooks/{app}/{token}/messages/@original", self._delete),
                web.post(api + "/channels/{channel}/messages", self._post),
                web.patch(api + "/channels/{channel}/messages/{id}", self._edit_post),
                web.route("*", "/{rest:.*}", self._unknown),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *exc):
        await self._runner.cleanup()

    def run_bot(self, entry, *args, **options):
        return run_bot(self, entry, *args, **options)

    # ---- acting as users
    async def slash(self, name, /, *, ctx=None, focus=None, **options):
        """Run a registered command, or autocomplete its option `focus`.

        A subcommand may go by its last word alone. An attachment is (filename, bytes); ctx goes to interact().
        """
        usable = [each for scope in self.commands.values() for each in usable_names(scope)]
        (name,) = [name] if name in usable else [each for each in usable if each.endswith(f" {name}")]
        root, *path = name.split()
        node = next(c for scope in self.commands.values() for c in scope if c["name"] == root)
        data = {"id": node["id"], "name": root, "type": 1, "options": [], "resolved": {}}
        if "guild_id" in node:
            data["guild_id"] = node["guild_id"]
        level = data["options"]
        for part in path:
            node = next(o for o in node["options"] if o["name"] == part)
            level.append({"name": part, "type": node["type"], "options": []})
            level = level[0]["options"]
        types = {o["name"]: o["type"] for o in node.get("options", [])}
        for key, value in options.items():
            if types[key] == 11:
                (filename, blob), value = value, self.snowflake()
                self.cdn[value], url = blob, f"http://127.0.0.1:{self.port}/cdn/{value}"
                data["resolved"].setdefault("attachments", {})[value] = {
                    "id": value,
                    "filename": filename,
                    "size": len(blob),
                    "url": url,
                    "proxy_url": url,
                }
            elif types[key] == 6:
                value = str(value)
                data["resolved"].setdefault("users", {})[value] = user_json(int(value))
            level.append(
                {
                    "name": key,
                    "type": types[key],
                    "value": value,
                    **({"focused": True} if key == focus else {}),
                }
            )
        return await self.interact(4 if focus else 2, data, **(ctx or {}))

    async def click(self, message, custom_id, **ctx):
        return await self.interact(
            3,
            {"custom_id": custom_id, "component_type": 2},
            message=message,
            channel=int(message["channel_id"]),
            **ctx,
        )

    async def choose(self, message, custom_id, value, **ctx):
        data = {"custom_id": custom_id, "component_type": 3, "values": [value]}
        return await self.interact(3, data, message=message, channel=int(message["channel_id"]), **ctx)

    async def interact(self, type, data, *, wait=True, age=0, **where):
        """`age` is how many seconds ago the user sent it. The rest goes to `interaction_json`."""
        iid = self.snowflake(age)
        barred = where.get("channel", CHANNEL) in self.barred
        call = self.calls[f"t{iid}"] = Call(interaction_json(iid, type, data, self.size_limit, barred, **where))
        call.sent_at = time.perf_counter() - age
        await self.dispatch("INTERACTION_CREATE", call.payload)
        if wait:
            async with asyncio.timeout(3):
                await call.acked.wait()
        return call

    async def say(self, text, *, user=USER, channel=DM, in_server=False, bot=False):
        """Types a message. The bot hears of it only with the intent for that kind of channel."""
        message = message_json(self.snowflake(), channel, {"content": text}) | {"author": user_json(user, bot)}
        message |= {"guild_id": str(GUILD), "channel_type": 0} if in_server else {"channel_type": 1}
        if in_server and not self.identify["intents"] & MESSAGE_CONTENT:
            message["content"] = ""
        if self.identify["intents"] & (GUILD_MESSAGES if in_server else DIRECT_MESSAGES):
            await self.dispatch("MESSAGE_CREATE", message)
        return message

    async def redeliver(self, call):
        await self.dispatch("INTERACTION_CREATE", call.payload)

    def fail_next(self, method, pattern, status, code=0, *, landed=False):
        """With a status of None, the connection is cut with no answer. If it `landed`, it takes effect anyway."""
        self.faults.append((method, pattern, status, code, landed))

    def limit_globally(self, seconds):
        """For that long, every request that bears the bot's token gets a 429. Interactions' own are exempt."""
        self.limited_until = time.monotonic() + seconds

    # ---- REST
    @web.middleware
    async def _faults(self, request, handler):
        if "Authorization" in request.headers and (left := self.limited_until - time.monotonic()) > 0:
            self.limited += 1
            return reply({"message": "You are being rate limited.", "retry_after": left, "global": True}, 429)
        for fault in self.faults:
            method, pattern, status, code, landed = fault
            if request.method == method and fnmatch.fnmatch(request.path, "/api/v10" + pattern):
                self.faults.remove(fault)
                if landed:
                    await handler(request)
                if status is None:
                    request.transport.abort()
                return error(status or 500, code, "injected")
        response = await handler(request)
        if self.clock_offset:
            response.headers["Date"] = email.utils.formatdate(time.time() + self.clock_offset, usegmt=True)
        return response

    async def _unknown(self, request):
        self.unhandled.append(f"{request.method} {request.path}")
        return error(404, 0, "route not faked")

    async def _cdn(self, request):
        return web.Response(body=self.cdn[request.match_info["key"]])

    async def _me(self, request):
        return reply(user_json(APP, True))

    async def _application(self, request):
        return reply(
            {
                "id": str(APP),
                "name": "fake",
                "description": "",
                "icon": None,
                "bot_public": False,
                "bot_require_code_grant": False,
                "owner": user_json(USER),
                "verify_key": "",
                "flags": 0,
            }
        )

    async def _shards(self, request):
        return reply(
            {
                "url": f"ws://127.0.0.1:{self.port}/gateway",
                "shards": self.shards,
                "session_start_limit": {
                    "total": 1000,
                    "remaining": 1000,
                    "reset_after": 0,
                    "max_concurrency": 1,
                },
            }
        )

    async def _registered(self, request):
        return reply(self.commands.get(request.match_info.get("guild"), []))

    async def _sync(self, request):
        commands, guild = await request.json(), request.match_info.get("guild")
        self.sync_problems, self.syncs = tree_problems(commands), self.syncs + 1
        if self.sync_errors:
            return reply({"code": 50035, "message": "Invalid Form Body", "errors": self.sync_errors}, 400)
        if self.sync_problems:
            return error(400, 50035, "Invalid Form Body")
        scope = {"guild_id": guild} if guild else {}
        self.commands[guild] = [
            {"description": "", **c, **scope, "id": self.snowflake(), "application_id": str(APP)} for c in commands
        ]
        return reply(self.commands[guild])

    async def _body(self, request):
        if request.content_type.startswith("multipart/"):
            form = await request.post()
            body = json.loads(form["payload_json"])
            files = {f.filename: f.file.read() for f in form.values() if isinstance(f, web.FileField)}
        else:
            body, files = await request.json(), {}
        problems = message_problems(body.get("data") or body)
        if sum(map(len, files.values())) > self.size_limit:
            problems.append("the files are too large")
        if len(str(body.get("nonce", ""))) > 25:
            problems.append("the nonce is too long")
        self._reject(problems)
        return body, files

    def _reject(self, problems):
        if problems:
            self.unhandled += problems
            raise web.HTTPBadRequest(text="Invalid Form Body")

    def _new_message(self, channel, body, files):
        message = message_json(self.snowflake(), channel, body, files)
        self._reject(layout_problems(message))
        return message

    def _edit(self, message, body, files):
        self._reject(layout_problems(after := edited(message, body, files)))
        message.update(after)

    async def _callback(self, request):
        body, files = await self._body(request)
        call = self.calls[request.match_info["token"]]
        elapsed = time.perf_counter() - call.sent_at
        if call.callback or elapsed > 3:
            status, code = (400, 40060) if call.callback else (404, 10062)
            call.rejected.append(code)
            return error(status, code, "already acknowledged" if call.callback else "Unknown interaction")
        data = body.get("data") or {}
        if body["type"] == 5 and (data.get("flags") or 0) & ~EPHEMERAL:
            self._reject(["a deferral takes no flag but EPHEMERAL"])
        if body["type"] in (6, 7) and "message" not in call.payload:
            self._reject(["only a component's interaction can update a message"])
        answer = {"interaction": {"id": call.payload["id"], "type": call.payload["type"]}}
        if body["type"] in (4, 5):
            call.message = self._new_message(call.payload["channel_id"], data, files)
            call.message["flags"] |= LOADING if body["type"] == 5 else 0
        elif body["type"] in (6, 7):
            call.message = call.payload["message"]
            if body["type"] == 7:
                self._edit(call.message, data, files)
                call.edits += 1
        call.callback, call.latency, call.files = body, elapsed, files
        if body["type"] in (4, 5, 7):
            answer["interaction"]["response_message_id"] = call.message["id"]
        if body["type"] in (4, 7):
            answer["resource"] = {"type": body["type"], "message": call.message}
        call.acked.set()
        return reply(answer)

    async def _original(self, request):
        call = self.calls[request.match_info["token"]]
        return reply(call.message) if call.message and not call.deleted else error(404, 10015, "Unknown Webhook")

    async def _delete(self, request):
        call = self.calls[request.match_info["token"]]
        call.deleted = True
        if call.message:
            self.deleted.add(call.message["id"])
        return web.Response(status=204)

    async def _webhook(self, request):
        body, files = await self._body(request)
        call = self.calls[request.match_info["token"]]
        if not call.message:
            return error(404, 10015, "Unknown Webhook")
        call.files.update(files)
        if request.method == "PATCH" or call.message["flags"] & 128:
            self._edit(call.message, body, files)
            call.edits += 1
            return reply(call.message)
        call.followups.append(self._new_message(call.payload["channel_id"], body, files))
        return reply(call.followups[-1])

    async def _post(self, request):
        body, files = await self._body(request)
        if int(request.match_info["channel"]) in self.barred:
            return error(403, 50001, "Missing Access")
        if not (body.get("enforce_nonce") and body["nonce"] in self._nonces):
            self.channel_messages.append(
                self._new_message(request.match_info["channel"], body, files) | {"files": list(files)}
            )
            self._nonces[body.get("nonce")] = self.channel_messages[-1]
            if int(request.match_info["channel"]) == DM and self.identify["intents"] & DIRECT_MESSAGES:
                await self.dispatch("MESSAGE_CREATE", self.channel_messages[-1])  # A bot hears its own messages too.
        return reply(self._nonces[body.get("nonce")])

    async def _edit_post(self, request):
        body, files = await self._body(request)
        standing = (each for each in self.public_messages() if each["id"] not in self.deleted)
        if not (message := next((each for each in standing if each["id"] == request.match_info["id"]), None)):
            return error(404, 10008, "Unknown Message")
        self._edit(message, body, files)
        return reply(message)
