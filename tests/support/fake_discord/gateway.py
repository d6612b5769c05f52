"""The stand-in's gateway, over which the bot hears of events."""

import json
import zlib

from aiohttp import WSMsgType, web

from tests.support.fake_discord.payloads import APP, user_json


class Gateway:
    def __init__(self, compress):
        self.compress = compress
        self.port = self.identify = self.ws = None
        self.seq = self.resumes = 0
        self.identified = []
        self.ready = False

    async def send(self, frame):
        text = json.dumps(frame)
        if self._zlib:
            await self.ws.send_bytes(self._zlib.compress(text.encode()) + self._zlib.flush(zlib.Z_SYNC_FLUSH))
        else:  # discord.py takes text frames whatever compression it asked for
            await self.ws.send_str(text)

    async def dispatch(self, event, data):
        self.seq += 1
        await self.send({"op": 0, "t": event, "s": self.seq, "d": data})

    async def _gateway(self, request):
        ws = web.WebSocketResponse(compress=False)
        await ws.prepare(request)
        self.ws, self.asked_compression = ws, request.query.get("compress")
        self._zlib = zlib.compressobj() if self.compress and self.asked_compression == "zlib-stream" else None
        await self.send({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for message in ws:
            if message.type is not WSMsgType.TEXT:
                break
            frame = json.loads(message.data)
            if frame["op"] == 1:
                await self.send({"op": 11})
            elif frame["op"] == 2:
                self.identify, self.seq = frame["d"], 0
                self.identified.append(self.identify.get("shard"))
                await self.dispatch(
                    "READY",
                    {
                        "v": 10,
                        "user": user_json(APP, True),
                        "guilds": [],
                        "session_id": "s",
                        "shard": self.identify.get("shard", [0, 1]),
                        "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
                        "application": {"id": str(APP), "flags": 0},
                    },
                )
                self.ready = True
            elif frame["op"] == 6:
                await self.dispatch("RESUMED", {})
                self.resumes += 1
        return ws
