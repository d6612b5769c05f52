import pytest
from hypothesis import HealthCheck, Phase, settings

from bot.service.desk import Desk
from tests.support.fake_discord.harness import FakeDiscord
from tests.support.self_play import seeded_dice
from tests.support.tables import Table


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="more random games, and 100 kills of the bot")


def pytest_configure(config):
    """Hypothesis takes no seed from the clock. Each example lays a table of its own, so they can share a desk."""
    long = config.getoption("--long")
    # Shrinking a failure can take minutes, so only a long run does it.
    phases = [Phase.explicit, Phase.generate, *[Phase.shrink] * long]
    settings.register_profile(
        "seeded",
        max_examples=1000 if long else 100,
        phases=phases,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("seeded")


@pytest.fixture
def long(request):
    return request.config.getoption("--long")


@pytest.fixture
def db(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # maps and exports are written here
    return tmp_path / "games.db"


@pytest.fixture
def desk(db, request):
    desk = Desk(db)
    desk.store.database.take_over_checkpoints()
    desk.store.database.writer.execute("PRAGMA synchronous=OFF")  # the tests of durability use a desk of their own
    with seeded_dice(request.node.name):
        yield desk
    desk.close()


@pytest.fixture
def bare(desk):
    return Table(desk)


@pytest.fixture
def t(bare):
    bare("new dice:table date:7/1944")
    return bare


@pytest.fixture
def plain(bare):
    """A battle on Open Ground."""
    bare("new ground:plain dice:table date:7/1944")
    return bare


@pytest.fixture
def panther(t):
    """A squad with a dead Panther."""
    t("place Panther K5 id:pz wreck; place squad K5 id:sq nation:german")
    return t


@pytest.fixture
def battery(bare):
    """A CE gun with a circled B10, next to its Ammo Vehicle. Their side moves first."""
    bare("new dice:table first:allied date:7/1944; place SU-152 K5 id:su; place ZIS-5 K6 id:truck")
    bare("supply truck su; expose su")
    return bare


@pytest.fixture
async def fake():
    async with FakeDiscord() as fake:
        yield fake


@pytest.fixture
def running(fake, db):
    """`async with running() as bot` starts the installed `scrounger run` against the stand-in."""
    return lambda path=db: fake.run_bot("scrounger", "run", "--db", str(path))
