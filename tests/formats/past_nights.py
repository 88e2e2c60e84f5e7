from referee.formats.spreadsheets import read_past_nights
from referee.formats.spreadsheets.column_meanings import read_meanings
from referee.formats.spreadsheets.options import Options


def found_in(data, name="nights.csv", columns="", **options):
    data = data if isinstance(data, bytes) else data.encode()
    return read_past_nights(data, name, Options(columns=read_meanings([columns] if columns else []), **options))


def nights_in(data, name, **options):
    return found_in(data, name, **options).nights
