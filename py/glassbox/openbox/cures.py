"""A sim that takes classes or numbers, as a menu decides, says which entry would fit a table."""

from collections.abc import Callable, Iterator, Mapping

from glassbox.data.dataset import DataError
from glassbox.data.words import paragraph
from glassbox.kit.settings import Form, Settings
from glassbox.kit.specs import Choice, SettingError, resolve


def read_or_advise(
    form: Form,
    given: Mapping[str, str],
    before: Settings | None,
    advice: Callable[[str, str], str],
) -> Settings:
    """A refusal ends with the `advice` for each menu and option that would take the columns."""
    try:
        return form.read(given, before=before)
    except DataError as refusal:
        cures = (advice(*cure) for cure in _cures(form, given, before))
        raise DataError(paragraph([str(refusal), *cures])) from None


def _cures(
    form: Form, given: Mapping[str, str], before: Settings | None
) -> Iterator[tuple[str, str]]:
    if form.rows is None:
        return
    values = {**(before or form.read({})).values, **given}
    needs = resolve(form.rows.needs, values)
    for menu in (spec for spec in form.own if isinstance(spec, Choice)):
        for option in resolve(menu.options, values):
            if resolve(form.rows.needs, {**values, menu.name: option}) == needs:
                continue
            try:
                form.read({**given, menu.name: option}, before=before)
            except (DataError, SettingError):
                continue
            yield menu.name, option
