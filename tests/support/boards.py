"""Laying a described board on a table, as our own or in VASL's form."""

from pathlib import Path

from tests.support.archives import members, zipped


def described(t, description):
    Path("board.toml").write_text(f'name = "A test"\n{description}')
    t("new dice:table date:7/1944; import board.toml")
    return t


def recoded(t, description, recode):
    """Board 4, with some of VASL's terrain codes in place of others. The last reply is that to its import."""
    Path("bd04").write_bytes(zipped(members("04", description, recode=recode)))
    t("new boards:4 dice:table date:7/1944; import bd04")
    return t
