import os
from pathlib import Path
from zlib import crc32

# Thread pools only slow down arrays this small, and the suite already uses every core.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# For the workers: glibc would hand back and fetch again the memory of each large array.
os.environ.setdefault("MALLOC_TOP_PAD_", str(64 * 2**20))

import pytest
from filelock import FileLock
from hypothesis import settings
from pseudo import build_pseudo, write_pseudo

import glassbox.sims
from glassbox.engine.discovery import add_sims_folder, find_sims, load_sim
from glassbox.publish.project import Project
from glassbox.publish.site import build_site

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run the long matrices")
    parser.addoption(
        "--sim", action="append", help="limit the per-sim tests and builds to this sim"
    )
    parser.addoption("--part", help="run only the tests of this sim, or with rest all the others")


def pytest_configure(config):
    if config.getoption("--part") not in (None, "rest", *find_sims()):
        raise pytest.UsageError("--part takes a sim's slug, or rest.")
    config.addinivalue_line("markers", "full: runs only with --full")
    config.addinivalue_line("markers", "sampled: without --full or --sim, a fixed third of it runs")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if is_left_out(item, config)])
    items[:] = [item for item in items if not is_left_out(item, config)]
    items.sort(key=turn)
    # One process builds the site at once, while the other gets on with tests that do not need it.
    if items and turn(items[-1]) == 2:
        items.insert(0, items.pop())


def part_of(item):
    slug = item.callspec.params.get("slug") if hasattr(item, "callspec") else None
    return slug if item.get_closest_marker("xdist_group") and slug in find_sims() else "rest"


def is_left_out(item, config):
    if config.getoption("--part") and config.getoption("--part") != part_of(item):
        return True
    if config.getoption("--full"):
        return False
    is_sampled = item.get_closest_marker("sampled") and not config.getoption("--sim")
    return item.get_closest_marker("full") or (is_sampled and crc32(item.name.encode()) % 3)


def turn(item):
    """Each sim's tests go to one process, so short ones come last, to even out the two."""
    if item.get_closest_marker("xdist_group"):
        return 1
    return 2 if "dist" in item.fixturenames else 0


def pytest_generate_tests(metafunc):
    """A test that takes `slug` (or `sim`) runs for every sim, one sim after another."""
    named = (mark.args[0] for mark in metafunc.definition.iter_markers("parametrize"))
    if "slug" in metafunc.fixturenames and not any("slug" in names for names in named):
        slugs = metafunc.config.getoption("--sim") or find_sims()
        cases = [pytest.param(slug, marks=pytest.mark.xdist_group(slug)) for slug in slugs]
        metafunc.parametrize("slug", cases, scope="session")


@pytest.fixture
def sim(slug):
    return load_sim(slug)


@pytest.fixture(scope="module")
def sampler():
    """A sim that has strokes, text boxes, tokens and bars. Other modules do not find it."""
    folder = Path(__file__).with_name("sampler")
    add_sims_folder(folder)
    yield load_sim("sampler")
    glassbox.sims.__path__.remove(str(folder))


@pytest.fixture(scope="session")
def dist(request, tmp_path_factory):
    """The site in English, shared by the test processes. Copy it before you change it."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with FileLock(shared / "dist.lock"):
        if not (shared / "dist").exists():
            part = {request.config.getoption("--part")} - {None, "rest"}
            build_site(shared / "dist", request.config.getoption("--sim") or [*part])
    return shared / "dist"


@pytest.fixture(scope="session")
def in_pseudo(tmp_path_factory):
    """The environment of a process that speaks the pseudo-locale."""
    return write_pseudo(tmp_path_factory.mktemp("pseudo"))


@pytest.fixture(scope="session")
def pseudo_dist(slug, in_pseudo, tmp_path_factory):
    """A site of one sim, in the pseudo-locale."""
    return build_pseudo(tmp_path_factory.mktemp("pseudo-dist"), [slug], in_pseudo)


@pytest.fixture(scope="session")
def spanish_dist(slug, tmp_path_factory):
    """A site of one sim, in Spanish alone."""
    folder = tmp_path_factory.mktemp("spanish-dist")
    build_site(folder, [slug], project=Project(languages=("es",)))
    return folder
