"""The formats that are not read: what each is called, and how to get a table out of it."""

from pathlib import Path
from typing import NamedTuple

from adaviz.language import N_, _, sentences

_WITH_PANDAS = N_("Save it as CSV, as with pandas: {code}")
_IN_R = N_("Load it in R, and save its table as CSV: {code}")
_EXPORT = N_("Save or export its table as CSV, and open that.")
_COPY = N_("If it shows a table, copy the cells into a spreadsheet, and save that as CSV.")
_UNPACK = N_("Unpack it, and open the table inside.")
_ARRAYS = N_("Save its table as CSV, or its arrays as X and y in an .npz file.")


class ForeignFormat(NamedTuple):
    name: str
    suffixes: str
    way_out: str
    code: str = ""


def _pandas(reader: str) -> str:
    return f'pandas.{reader}(FILE).to_csv("table.csv", index=False)'


_FORMATS = (
    ForeignFormat("Parquet", "parquet parq pq", _WITH_PANDAS, _pandas("read_parquet")),
    ForeignFormat("Feather/Arrow", "feather arrow ipc", _WITH_PANDAS, _pandas("read_feather")),
    ForeignFormat("ORC", "orc", _WITH_PANDAS, _pandas("read_orc")),
    ForeignFormat("Stata", "dta", _WITH_PANDAS, _pandas("read_stata")),
    ForeignFormat("SAS", "sas7bdat xpt", _WITH_PANDAS, _pandas("read_sas")),
    ForeignFormat("SPSS", "sav zsav por", _EXPORT),
    ForeignFormat("R", "rds rda rdata", _IN_R, 'write.csv(TABLE, "table.csv", row.names = FALSE)'),
    ForeignFormat("HDF5", "h5 hdf5 hdf", _ARRAYS),
    ForeignFormat("NumPy .npy", "npy", _ARRAYS),
    ForeignFormat("Python pickle", "pkl pickle joblib", _EXPORT),
    ForeignFormat("SQLite", "sqlite sqlite3", _EXPORT),
    ForeignFormat(N_("database"), "db duckdb mdb accdb dbf", _EXPORT),
    ForeignFormat("JSON", "json jsonl ndjson", _EXPORT),
    ForeignFormat("XML", "xml", _EXPORT),
    ForeignFormat("Apple Numbers", "numbers", _EXPORT),
    ForeignFormat("HTML", "html htm", _COPY),
    ForeignFormat("PDF", "pdf", _COPY),
    ForeignFormat("Word", "docx doc", _COPY),
    ForeignFormat("PowerPoint", "pptx ppt", _COPY),
    ForeignFormat("OpenDocument Text", "odt", _COPY),
    ForeignFormat("RTF", "rtf", _COPY),
    ForeignFormat(N_("image"), "png jpg jpeg gif bmp tif tiff webp heic svg", _COPY),
    ForeignFormat("ZIP", "zip", _UNPACK),
    ForeignFormat(N_("archive"), "7z rar tar tgz bz2 xz zst", _UNPACK),
)


def refusal_by_suffix(path: Path) -> str:
    """What to say of this file if it turns out to be no table. Empty where its name tells nothing."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix.removeprefix(".")
    for kind in _FORMATS:
        if suffix in kind.suffixes.split():
            problem = _("adaviz does not read {format} files.", format=_(kind.name))
            return sentences(problem, _(kind.way_out, code=kind.code))
    return ""
