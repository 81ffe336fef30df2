"""A run to take away: a notebook or a script that needs only numpy and matplotlib."""

from glassbox.engine.host import Host
from glassbox.openbox.export.cells import cells_of
from glassbox.openbox.export.formats import as_notebook, as_script


def notebook(host: Host) -> dict[str, str]:
    cells = cells_of(host.run, host.sources)
    return {"name": f"{host.sim.slug}.ipynb", "text": as_notebook(cells)}


def script(host: Host) -> dict[str, str]:
    cells = cells_of(host.run, host.sources)
    return {"name": f"{host.sim.slug.replace('-', '_')}.py", "text": as_script(cells)}
