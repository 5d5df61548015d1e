"""Types for flags. Click has the like, but its messages are outside our catalogue."""

from contextlib import suppress

import click

from pisti_fast._base.language import _

FILE_OR_DASH = click.Path(readable=False, allow_dash=True)


class Whole(click.ParamType[int]):
    """A whole number from `low` to `high`."""

    name = "n"

    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> int:
        with suppress(ValueError):
            if self.low <= (number := int(value)) <= self.high:
                return number
        problem = _('"{value}" is not a whole number from {low} to {high}.')
        raise click.BadParameter(problem.format(value=value, low=self.low, high=self.high))


class Number(click.ParamType[float]):
    """Any number; a decimal comma is read as a point."""

    name = "number"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        try:
            return float(str(value).replace(",", "."))
        except ValueError:
            self.fail(_('"{value}" is not a number.').format(value=value), param, ctx)


class OneOf(click.Choice[str]):
    def __init__(self, *choices: str) -> None:
        super().__init__(choices, case_sensitive=False)

    def get_invalid_choice_message(self, value: object, ctx: click.Context | None) -> str:
        problem = _('"{value}" is not one of: {choices}.')
        return problem.format(value=value, choices=", ".join(self.choices))
