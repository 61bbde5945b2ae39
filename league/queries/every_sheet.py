from collections.abc import Iterable, Iterator
from itertools import islice

from league.models import Series
from league.queries.sheet import Sheet, load_sheets

SERIES_A_BATCH = 300


def sheets_of(series_ids: Iterable[int]) -> Iterator[Sheet]:
    """Any number of sheets, in the order of the ids, with only a few in memory at a time."""
    ids = iter(series_ids)
    while batch := list(islice(ids, SERIES_A_BATCH)):
        found = Series.objects.in_bulk(batch)
        for sheet in load_sheets(found[pk] for pk in batch if pk in found):
            # An undo between two of the queries can leave a rack without its seat.
            sheet.rounds = [one for one in sheet.rounds if one.racks.keys() <= sheet.seats.keys()]
            yield sheet
