"""The JSON that Discord sends for a user, a message and an interaction."""

import itertools

from tests.support.fake_discord.limits import COMPONENTS_V2, LOADING

APP, GUILD, CHANNEL, USER = (10**17 + n for n in range(1, 5))
DM = 10**17 + 900
STAMP = "2026-01-01T00:00:00+00:00"
EVERYDAY_PERMISSIONS = 277025508352
MANAGER_PERMISSIONS = EVERYDAY_PERMISSIONS | 16
BOTS_PERMISSIONS = 274877959168  # The invite link asks for these.
_attachment_ids = itertools.count(10**17)
THREAD = {
    "type": 11,
    "parent_id": str(CHANNEL),
    "owner_id": str(USER),
    "message_count": 0,
    "member_count": 1,
    "thread_metadata": {"archived": False, "auto_archive_duration": 60, "archive_timestamp": STAMP},
}


def user_json(uid, bot=False):
    return {"id": str(uid), "username": f"u{uid % 1000}", "discriminator": "0", "avatar": None, "bot": bot}


def edited(message, body, files=()):
    """The message after an edit. The V2 flag can be set but never cleared, and `attachments` lists all that stay."""
    changes = {key: body[key] for key in ("content", "embeds", "components", "allowed_mentions") if key in body}
    kept = message["attachments"]
    if "attachments" in body:
        kept = [each for each in kept if each["id"] in {str(listed["id"]) for listed in body["attachments"]}]
    flags = message["flags"] & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2
    return message | changes | {"flags": flags, "attachments": [*kept, *map(_attachment_json, files)]}


def _attachment_json(name):
    url = f"http://127.0.0.1/{name}"
    return {"id": str(next(_attachment_ids)), "filename": name, "size": 1, "url": url, "proxy_url": url}


def message_json(id, channel, body, files=()):
    """`notified` is the stand-in's own. It is settled as the message is made, for an edit notifies nobody."""
    allowed = (body.get("allowed_mentions") or {}).get("users", [])
    return {
        "id": id,
        "channel_id": str(channel),
        "type": 0,
        "author": user_json(APP, True),
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
        "attachments": [*map(_attachment_json, files)],
        "allowed_mentions": body.get("allowed_mentions"),
        "notified": [int(user) for user in allowed if f"<@{user}>" in (body.get("content") or "")],
        "timestamp": STAMP,
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
    }


def interaction_json(
    iid,
    type,
    data,
    size_limit,
    barred,
    *,
    user=USER,
    channel=CHANNEL,
    permissions=EVERYDAY_PERMISSIONS,
    message=None,
    thread=False,
    context=0,
):
    """A `context` of 1 is the bot's DM, and 2 any other. A `thread` is True, or "private"."""
    in_thread = THREAD | {"type": 12 if thread == "private" else 11} if thread else {}
    payload = {
        "id": iid,
        "token": f"t{iid}",
        "application_id": str(APP),
        "type": type,
        "version": 1,
        "data": data,
        "guild_id": str(GUILD),
        "guild": {"id": str(GUILD), "locale": "en-US", "features": []},
        "channel_id": str(channel),
        "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0} | in_thread,
        "member": {
            "user": user_json(user),
            "roles": [],
            "joined_at": STAMP,
            "flags": 0,
            "permissions": str(permissions),
        },
        "app_permissions": str(0 if barred else BOTS_PERMISSIONS),
        "attachment_size_limit": size_limit,
        "context": context,
        "locale": "en-US",
        "entitlements": [],
        "authorizing_integration_owners": {"0": str(GUILD)},
        **({"message": message} if message else {}),
    }
    if context:
        payload |= {"user": user_json(user), "channel": {"id": str(channel), "type": 1}}
        for key in ("guild", "guild_id", "member"):
            del payload[key]
    return payload
