import numpy as np
import pytest

from glassbox import kit


@pytest.fixture
def table(tmp_path):
    def read(content, name="t.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return kit.csv_table(str(tmp_path / "sim.py"), name)

    return read


def test_a_file_is_found_beside_the_sim_or_in_its_folder_from_any_of_its_modules(tmp_path):
    (tmp_path / "on_demand").mkdir()
    for name in ("sim.py", "near.txt", "on_demand/far.npz"):
        (tmp_path / name).touch()
    for module in (str(tmp_path / "sim.py"), str(tmp_path / "views/plots.py")):
        assert kit.data_file(module, "near.txt") == tmp_path / "near.txt"
        assert kit.data_file(module, "far.npz") == tmp_path / "on_demand/far.npz"
    with pytest.raises(FileNotFoundError, match=r"no lost\.npz .* on_demand"):
        kit.data_file(module, "lost.npz")
    with pytest.raises(FileNotFoundError, match=r"There are: .*penguins\.csv"):
        kit.packaged("lost.npz")


def test_a_bundled_table_gives_rows(table):
    lines = [
        "\ufeffhours,score,town",
        *(f'{x},{2 * x},"Ely, Cambs"' for x in range(6)),
        "9,NA,",
        "",
    ]
    source = kit.Tabled(table("\r\n".join(lines)), ("hours",), "score")
    assert source.table() is source.table()
    assert source.table().column("town").classes == ("Ely, Cambs",)
    rows = kit.Rows(kit.Needs("number", features=(1, 1)), {"scores": source})
    values = {"dataset": "scores", "features": "hours", "target": "score", "holdout": 0, "seed": 1}
    data = rows.load(values)
    np.testing.assert_array_equal(np.sort(data.y), 2 * np.arange(6))
    assert table("a\tb\n1\t2", "t.tsv")().column("b").values == [2]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "needs names and rows"),
        ("a;b\n1;2", "two or more columns"),
        ("a,A\n1,2", "name of its own"),
        ("a,b\n1,2\n\n1,5,2", r"t\.csv:4 has 3 cells for 2 columns"),
        ("a,b\n1,inf", "infinite"),
        (b"caf\xe9,b\n1,2", "UTF-8"),
    ],
)
def test_a_faulty_table_is_refused_with_the_cause(table, content, message):
    with pytest.raises(ValueError, match=message):
        table(content)()


@pytest.mark.parametrize("path", ["weights.npz", "on_demand/marks.xlsx"])
def test_a_file_that_no_browser_would_get_is_refused_here_too(tmp_path, path):
    (tmp_path / "on_demand").mkdir()
    (tmp_path / path).touch()
    with pytest.raises(FileNotFoundError, match=r"would not be published.* on_demand"):
        kit.data_file(str(tmp_path / "sim.py"), path.rpartition("/")[2])
